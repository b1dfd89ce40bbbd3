"""Write a folder's results as one page, as tables for a paper, and as figures."""

import base64
import hashlib
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from ...about import __version__
from ...files import write_text
from ...formats.tables import format_header, format_rows
from ...pages import load_template
from ..results.folder import TaskResults, read_tasks
from .browser import Browser, build_browser
from .figures import draw_figures
from .layouts import find_layout
from .probe_notes import probe_notes
from .provenance import list_provenance
from .score_rows import COLUMNS, list_score_rows
from .tables import Table, build_overview, build_tables
from .text_tables import to_latex, to_markdown

FILES = ("report.html", "report.md", "report.tex", "scores.csv")
FIGURES = "figures"
_DATA = Path(__file__).with_name("data")


class _Section(NamedTuple):
    task: TaskResults
    tables: list[Table]
    tests: list[str]
    figures: list[tuple[str, str]]
    browser: Browser | None


def write_report(folder: Path, output: Path, *, everything: bool = False) -> Path:
    """Returns the page's path."""
    tasks = read_tasks(folder, everything=everything)
    laid_out = [(task, find_layout(task)) for task in tasks]
    studies: dict[str, list[_Section]] = defaultdict(list)
    tables = [build_overview(laid_out)]
    for task, layout in laid_out:
        own, figures = build_tables(task, layout), list(draw_figures(task, layout))
        for figure in figures:
            write_text(output / FIGURES / f"{figure.name}.svg", figure.svg)
        images = [(figure.caption, _base64(figure.svg.encode())) for figure in figures]
        section = _Section(task, own, list(probe_notes(task)), images, build_browser(task))
        studies[layout.study].append(section)
        if own:
            missing = [f"{row.system} was not run: {row.cause}" for row in task.not_run]
            tables += [own[0]._replace(notes=own[0].notes + missing), *own[1:]]
    script = (_DATA / "report.js").read_text("utf-8")
    page = load_template(_DATA / "report.html").render(
        overview=tables[0],
        studies=studies,
        is_quick=any(s.result.size == "quick" for task in tasks for s in task.scored),
        provenance=list_provenance(tasks),
        script=script,
        script_hash=_base64(hashlib.sha256(script.encode()).digest()),
        version=__version__,
    )
    rows = (row for task, layout in laid_out for row in list_score_rows(task, layout))
    scores = format_header(COLUMNS, ",") + format_rows(rows, ",")
    for name, text in zip(
        FILES, (page, to_markdown(tables), to_latex(tables), scores), strict=True
    ):
        write_text(output / name, text)
    return output / FILES[0]


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
