"""`spacy-mrl redact`: hide the personal details in files."""

from pathlib import Path
from typing import Annotated

import typer

from .options import Encoding, GivenFormat, GpuId, Inputs, Pipeline, choose_hardware


def redact(
    model: Pipeline,
    inputs: Inputs = None,
    output: Annotated[
        str | None,
        typer.Option("--output", "-o", help="A file or a folder. By default, standard output."),
    ] = None,
    labels: Annotated[
        str | None,
        typer.Option(help="Divided by commas. By default, PER,LOC,EMAIL,HANDLE,PHONE,ID."),
    ] = None,
    pseudonyms: Annotated[
        bool, typer.Option("--pseudonyms", help="Give people and places other names, not tags.")
    ] = False,
    key: Annotated[
        Path | None, typer.Option(help="Write what was hidden here, for its owner alone to read.")
    ] = None,
    input_format: GivenFormat = None,
    column: Annotated[
        list[str] | None,
        typer.Option(help="A CSV column or JSON key to redact. By default, text. Repeatable."),
    ] = None,
    encoding: Encoding = None,
    gpu_id: GpuId = -1,
) -> None:
    """Hide people, places and contact details. Some names are missed: see the manual."""
    from ..annotate.redaction.run import redact_files
    from ..formats.documents import TextReader

    choose_hardware(gpu_id)
    columns = list(dict.fromkeys(column or []))
    reader = TextReader(input_format, next(iter(columns), None), encoding, sniff=False)
    redact_files(
        model,
        inputs or ["-"],
        reader,
        columns,
        output,
        labels=labels,
        pseudonyms=pseudonyms,
        key=key,
    )
