"""The command line: `spacy-mrl`, or `python -m spacy_mrl`."""

import os
import signal
import sys
import warnings
from typing import Annotated

import typer

from ..about import __version__
from ..errors import MrlError, describe_os_error
from ..extras import needing
from . import probe
from .annotate import annotate
from .benchmark import benchmark
from .corpora import convert, score
from .export import export
from .pretrain import pretrain
from .project import init, report
from .redact import redact
from .slip_guard import SlipGuard
from .step import PASSING_ON, step

app = typer.Typer(
    cls=SlipGuard, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
)
for command in (annotate, redact, convert, score, init):
    app.command()(command)
app.command()(needing("train", "export")(export))
for study in (benchmark, pretrain, report):
    app.command()(needing("evaluate", study.__name__)(study))
app.command(context_settings=PASSING_ON)(needing("evaluate", "The project")(step))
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
    # Leave by an exception, so that unfinished files are removed.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    try:
        try:
            app(prog_name="spacy-mrl")
        finally:
            sys.stdout.flush()
    except MrlError as error:
        sys.exit(f"Error: {error}")
    except MemoryError:
        sys.exit("Error: Out of memory. Try smaller documents, or a smaller size.")
    except OSError as error:
        # Python would try standard output once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1 if isinstance(error, BrokenPipeError) else f"Error: {describe_os_error(error)}")
