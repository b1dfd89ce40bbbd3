"""`spacy-mrl init` and `spacy-mrl report`: a project's start and its end."""

import shlex
from pathlib import Path
from typing import Annotated

import typer
from wasabi import msg

from ..formats.output import REPORT, check_output


def init(
    folder: Annotated[Path, typer.Argument(file_okay=False, help="It is made if it's missing.")],
    force: Annotated[bool, typer.Option("--force", help="Replace files that differ.")] = False,
) -> None:
    """Write a spaCy project with our workflows and configs."""
    from ..studies.workflow.new_project import write_project

    write_project(folder, force=force)
    msg.good(f"Wrote the project. Next: spacy project run evaluate {shlex.quote(str(folder))}")


def report(
    folder: Annotated[
        Path, typer.Argument(exists=True, file_okay=False, help="A folder of results.")
    ] = Path("metrics"),
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", file_okay=False, help="By default, the same folder."),
    ] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Every result there, not just the latest run's.")
    ] = False,
) -> None:
    """Write results as a page, as Markdown and LaTeX tables, and as figures."""
    from ..studies.report.writing import FILES, write_report

    for name in FILES:
        check_output((output or folder) / name, REPORT)
    msg.good(f"Saved {write_report(folder, output or folder, everything=everything)}")
