"""Write a folder's results as one page, as tables for a paper, and as figures."""

import base64
import hashlib
from collections import defaultdict
from pathlib import Path
from typing import Any

from ..about import __version__
from ..files import write_text
from ..pages import load_template
from .browser import list_rows
from .figures import draw_figures
from .layouts import find_layout
from .probe_notes import probe_notes
from .provenance import list_provenance
from .results import read_tasks
from .tables import build_overview, build_tables
from .text_tables import to_latex, to_markdown

FILES = ("report.html", "report.md", "report.tex")
FIGURES = "figures"
_DATA = Path(__file__).with_name("data")


def write_report(folder: Path, output: Path, *, everything: bool = False) -> Path:
    """Returns the page's path."""
    tasks = read_tasks(folder, everything=everything)
    laid_out = [(task, find_layout(task.name, task.results)) for task in tasks]
    studies: dict[str, list[dict[str, Any]]] = defaultdict(list)
    tables = [build_overview(laid_out)]
    for task, layout in laid_out:
        own_tables = build_tables(task, layout)
        figures = list(draw_figures(task, layout))
        for figure in figures:
            write_text(output / FIGURES / f"{figure.name}.svg", figure.svg)
        probed = {r.system: r.record for r in task.results if "by_name" in r.record}
        section = {
            "task": task,
            "tables": own_tables,
            "tests": list(probe_notes(probed)),
            "figures": [(figure.caption, _base64(figure.svg.encode())) for figure in figures],
            "browser": list_rows(task),
        }
        studies[layout.study].append(section)
        if own_tables:
            own_notes = [f"{row['system']} was not run: {row['cause']}" for row in task.not_run]
            tables += [
                own_tables[0]._replace(notes=own_tables[0].notes + own_notes),
                *own_tables[1:],
            ]
    script = (_DATA / "report.js").read_text("utf-8")
    page = load_template(_DATA / "report.html").render(
        overview=tables[0],
        studies=studies,
        is_quick=any(r.record.get("size") == "quick" for task in tasks for r in task.results),
        provenance=list_provenance(tasks),
        script=script,
        script_hash=_base64(hashlib.sha256(script.encode()).digest()),
        version=__version__,
    )
    for name, text in zip(FILES, (page, to_markdown(tables), to_latex(tables)), strict=True):
        write_text(output / name, text)
    return output / FILES[0]


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
