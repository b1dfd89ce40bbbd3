"""The probes' figures, as SVG."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import matplotlib.figure
import numpy

from ...formats.name_lists import TYPES
from ...lang.serbian.inflection import CASES
from ..probes.scatter import draw_scatter, to_svg
from ..results.folder import TaskResults
from ..results.kinds import ProbeResult, SentenceProbeResult
from .layouts import Layout
from .probe_notes import first_probe_results

_BREAKDOWNS = {"name type": TYPES, "case": CASES, "context": ("low", "high")}
_HATCHES = ("////", "xxx", "---")


class Figure(NamedTuple):
    name: str
    caption: str
    svg: str


def draw_figures(task: TaskResults, layout: Layout) -> Iterator[Figure]:
    """A system with several runs shows its first."""
    if not (probed := first_probe_results(task)):
        return
    kind = type(next(iter(probed.values())))
    for breakdown, groups in _BREAKDOWNS.items():
        keys = {group: kind.main_score + group for group in groups}
        if keys := {g: k for g, k in keys.items() if any(k in r.scores for r in probed.values())}:
            where = " in substituted sentences" if issubclass(kind, SentenceProbeResult) else ""
            caption = f"{kind.score_name}{where} by {breakdown}, with 95% intervals."
            svg = _draw_bars(probed, layout, keys, kind.score_name)
            yield Figure(f"{task.name}-by-{breakdown.split()[-1]}", caption, svg)
    for (label, result), system in zip(probed.items(), task.scored, strict=False):
        if result.counts is not None:
            caption = f"{label}: each name's score against its frequency."
            drawn = system.runs[0].path.with_suffix(".svg")  # by the probe
            svg = drawn.read_text("utf-8") if drawn.is_file() else draw_scatter(result)
            yield Figure(f"{drawn.stem}-by-frequency", caption, svg)


def _draw_bars(
    results: Mapping[str, ProbeResult], layout: Layout, keys: dict[str, str], score: str
) -> str:
    rows = {row.key: row.published for row in layout.rows}
    published = {
        name: [rows[key][i] if key in rows else None for key in keys.values()]
        for i, name in enumerate(layout.published)
    }
    published = {name: figures for name, figures in published.items() if any(figures)}
    figure = matplotlib.figure.Figure(figsize=(5.2, 3.4), layout="constrained")
    axes = figure.subplots()
    width = 0.8 / (len(results) + len(published))
    starts = numpy.arange(len(keys)) - 0.4 + width / 2
    for i, (label, result) in enumerate(results.items()):
        heights = 100 * numpy.array(list(map(result.figure, keys.values())), float)
        ends = numpy.array([result.intervals.get(key) or [numpy.nan] * 2 for key in keys.values()])
        axes.bar(starts + i * width, heights, width, color=f"C{i}", label=label)
        axes.vlines(starts + i * width, *(100 * ends.T), color="0.15", linewidth=1)
    for i, (name, figures) in enumerate(published.items()):
        style: Any = {"color": "white", "edgecolor": "0.45", "hatch": _HATCHES[i % len(_HATCHES)]}
        at = starts + (len(results) + i) * width
        axes.bar(at, numpy.array(figures, float), width, label=f"published {name}", **style)
    axes.set(xticks=range(len(keys)), xticklabels=list(keys), ylabel=f"{score}, %")
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper center", ncols=2, frameon=False, fontsize="small")
    return to_svg(figure)
