"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from ..extras import needing
from ..formats.kinds import InputFormat, OutputFormat
from ..formats.lines import check_encoding


def existing_file(parameter: Callable[..., Any], description: str) -> Any:
    return parameter(exists=True, dir_okay=False, help=description)


Pipeline = Annotated[str, typer.Argument(help="A pipeline's folder or package name.")]
Inputs = Annotated[
    list[str] | None, typer.Argument(help="Files or folders. Standard input is - or nothing.")
]
GivenFormat = Annotated[
    InputFormat | None,
    typer.Option(help="lines and tokens have a sentence a line. By default, told from each file."),
]
Encoding = Annotated[
    str | None,
    typer.Option(
        help="Such as windows-1250, where a file's own can't be told.",
        callback=lambda name: name and check_encoding(name),
    ),
]
Format = Annotated[
    OutputFormat | None,
    typer.Option("--format", help="By default the output's suffix, or else conllu."),
]
NamesFile = Annotated[
    Path | None, existing_file(typer.Option, "Your own list of names: text, CSV or TSV.")
]
GpuId = Annotated[
    int, typer.Option(min=-1, help="A CUDA device, or -1 for the CPU. With --ray, 0 is every GPU.")
]
Ray = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run on this Ray cluster: HOST:PORT or auto.")
]


def choose_hardware(gpu_id: int, ray: str | None = None) -> None:
    """A cluster's workers choose their own."""
    if gpu_id >= 0 and not ray:
        with needing("train", "--gpu-id"):
            from ..training.encoder.devices import use_gpu

        use_gpu(gpu_id)
