"""Write a folder's results as one page, as tables for a paper, and as figures."""

import base64
import hashlib
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ...about import __version__
from ...files import write_text
from ...formats.tables import format_header, format_rows
from ...pages import load_template
from ..results.folder import TaskResults, read_tasks
from .browser import Browser, build_browser
from .figures import draw_figures
from .layouts import find_layout
from .probe_notes import probe_notes
from .scores import COLUMNS, list_score_rows, read_counts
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
    tables, scores = [build_overview(laid_out)], format_header(COLUMNS, ",")
    for task, layout in laid_out:
        counts = {s.system: read_counts(s, [row.key for row in layout.rows]) for s in task.scored}
        scores += format_rows(list_score_rows(task, layout, counts), ",")
        own, figures = build_tables(task, layout, counts), list(draw_figures(task, layout))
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
        provenance=_list_provenance(tasks),
        script=script,
        script_hash=_base64(hashlib.sha256(script.encode()).digest()),
        version=__version__,
    )
    texts = page, to_markdown(tables), to_latex(tables), scores
    for name, text in zip(FILES, texts, strict=True):
        write_text(output / name, text)
    return output / FILES[0]


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()


def _list_provenance(tasks: Sequence[TaskResults]) -> dict[tuple[str, ...], list[Any]]:
    """What each figure came from. A listing's title and header are the key to its rows."""
    runs = [run for task in tasks for system in task.scored for run in system.runs]
    results = [run.result for run in runs]
    models = [model for r in results for model in (r.encoder, r.model) if model]
    sources = [source for result in results for source in result.list_sources() if source.files]
    machines = [(r.hardware, _pairs(r.versions, ", ")) for r in results if r.hardware]
    listings: dict[tuple[str, ...], list[Any]] = {
        ("Models", "Model", "Revision", "SHA-256 of its weights"): [
            (model.name, model.revision or "", model.weights) for model in models
        ],
        ("Data", "Credit", "Licence", "Each file's SHA-256"): [
            (source.credit, source.licence, _pairs(source.files, "\n")) for source in sources
        ],
        ("Runs", "Result", "Seed", "Command"): [
            (path.name, "" if r.seed is None else str(r.seed), r.command) for path, r in runs
        ],
        ("Machines", "Hardware", "Versions"): [
            (f"{found.processor}, {found.cores} cores", versions) for found, versions in machines
        ],
    }
    return {heading: list(dict.fromkeys(rows)) for heading, rows in listings.items() if rows}


def _pairs(values: dict[str, str], separator: str) -> str:
    return separator.join(f"{name} {value}" for name, value in values.items())
