"""The command line: `spacy-mrl`, or `python -m spacy_mrl`."""

import sys
import warnings
from typing import Annotated

import typer

from ..about import __version__
from ..errors import MrlError
from . import probe
from .step import step

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.command()(step)
app.add_typer(probe.app, name="probe")


def _show_version(wanted: bool) -> None:
    if wanted:
        print(__version__)
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True),
    ] = False,
) -> None:
    """spaCy components for morphologically rich languages."""


def main() -> None:
    warnings.formatwarning = lambda message, *_, **__: f"Warning: {message}\n"
    try:
        app(prog_name="spacy-mrl")
    except (MrlError, OSError) as error:
        sys.stdout.flush()
        sys.exit(f"Error: {error}")
