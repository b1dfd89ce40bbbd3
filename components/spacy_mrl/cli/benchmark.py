"""`spacy-mrl benchmark`: our speed beside each peer's."""

import os
import shlex
import sys
from contextlib import nullcontext
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from ..files import protect_inputs, replacing
from ..formats.output import TIMINGS, check_output
from .options import existing_file

_CORPUS = Path("corpus/he-ud")


class Part(StrEnum):
    PIPELINE = "pipeline"
    SMALL = "small"
    PROBE = "probe"
    MINING = "mining"
    STARTUP = "startup"


def _folder(description: str) -> Any:
    return typer.Option(exists=True, file_okay=False, help=description)


def benchmark(
    parts: Annotated[
        list[Part] | None, typer.Argument(help="By default, all whose inputs are there.")
    ] = None,
    model: Annotated[Path | None, _folder("A pipeline. By default, the project's mBERT.")] = None,
    small: Annotated[Path | None, _folder("A small one. By default, what `distil` made.")] = None,
    udpipe: Annotated[
        Path | None, typer.Option(dir_okay=False, help="Its model, trained here if it's missing.")
    ] = None,
    cnn: Annotated[
        Path | None,
        typer.Option(file_okay=False, help="spaCy's pipeline, trained in the same way."),
    ] = None,
    corpus: Annotated[Path, typer.Option(help="Has train, dev and test.spacy.")] = _CORPUS,
    scripts: Annotated[
        list[str] | None, typer.Option(help="What the export keeps: Hebrew for the default corpus.")
    ] = None,
    masked_lm: Annotated[str, typer.Option(help="A preset, hub name or folder.")] = "mbert",
    serbian: Annotated[list[Path] | None, existing_file(typer.Option, "Text to mine.")] = None,
    sentences: Annotated[int | None, typer.Option(min=1, help="Use fewer, to be quick.")] = None,
    megabytes: Annotated[float, typer.Option(min=0.1, help="How much to mine.")] = 300,
    threads: Annotated[int | None, typer.Option(min=1, help="By default, one a core.")] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="A JSON file.")] = None,
) -> None:
    """Time us and each peer in turn, on the same text and threads. Keep the machine quiet."""
    from ..studies.benchmark.figures import Inputs
    from ..studies.benchmark.run import run_benchmark
    from ..training.encoder.presets import resolve_model
    from ..training.encoder.scripts import check_scripts

    protect_inputs([model, small, udpipe, cnn, corpus, masked_lm, *(serbian or [])], output)
    check_output(output, TIMINGS)
    inputs = Inputs(
        model=model,
        small=small,
        udpipe=udpipe,
        cnn=cnn,
        corpus=corpus,
        scripts=check_scripts(scripts or ["Hebrew"] * (corpus == _CORPUS)),
        masked_lm=resolve_model(masked_lm, "masked-LM").source,
        serbian=serbian or [],
        limit=sentences,
        megabytes=megabytes,
        threads=threads or os.cpu_count() or 1,
    )
    command = shlex.join(["spacy-mrl", *sys.argv[1:]])
    # A new file is saved after each part, but only a whole run replaces an earlier one.
    with replacing(output) if output and output.exists() else nullcontext(output) as target:
        run_benchmark(list(dict.fromkeys(map(str, parts or []))), inputs, target, command)
