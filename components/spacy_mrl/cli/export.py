"""`spacy-mrl export`: make a pipeline smaller and faster."""

from pathlib import Path
from typing import Annotated

import typer
from wasabi import msg

from ..extras import needing
from .options import Pipeline


def export(
    model: Pipeline,
    output: Annotated[Path, typer.Argument(file_okay=False, help="The new pipeline's folder.")],
    int8: Annotated[bool, typer.Option("--int8", help="Quantize the weights to 8 bits.")] = False,
    scripts: Annotated[
        list[str] | None,
        typer.Option(help="Keep the wordpieces of these alone, and of Latin: Hebrew,Arabic."),
    ] = None,
) -> None:
    """Save a pipeline for prediction on a CPU. It can't be trained further."""
    with needing("train", "Exporting"):
        from ..training.export import export_pipeline

    for name, cause in export_pipeline(model, output, int8=int8, scripts=scripts or ()).items():
        if cause:
            msg.warn(f"Left {name} as it is: {cause}.")
        else:
            msg.good(f"Exported {name}{' in int8' * int8}")
    msg.good(f"Saved {output}")
