"""The probes' figures, as SVG."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy

from ..formats.name_lists import TYPES
from ..lang.serbian.inflection import CASES
from ..probes.scatter import draw_scatter, to_svg
from .layouts import Layout
from .results import Result, Task

_BREAKDOWNS = {"name type": TYPES, "case": CASES, "context": ("low", "high")}
_HATCHES = ("////", "xxx", "---")


class Figure(NamedTuple):
    name: str
    caption: str
    svg: str


def draw_figures(task: Task, layout: Layout) -> Iterator[Figure]:
    probed = [result for result in task.results if "by_name" in result.record]
    if not probed:
        return
    is_ner = "outcomes" in probed[0].record
    score = "Found whole" if is_ner else "Feminine fillers"
    prefix = "substituted_accuracy_" if is_ner else "feminine_rate_"
    for breakdown, groups in _BREAKDOWNS.items():
        keys = {
            g: prefix + g for g in groups if any(prefix + g in r.record["scores"] for r in probed)
        }
        if keys:
            where = " in substituted sentences" if is_ner else ""
            caption = f"{score}{where} by {breakdown}, with 95% intervals."
            svg = _draw_bars(probed, layout, keys, score)
            yield Figure(f"{task.name}-by-{breakdown.split()[-1]}", caption, svg)
    for result in probed:
        if "counts" in result.record:
            svg = draw_scatter(result.record, Counter(result.record["counts"]), score)
            caption = f"{result.system}: each name's score against its frequency."
            yield Figure(f"{result.runs[0].path.stem}-by-frequency", caption, svg)


def _draw_bars(results: Sequence[Result], layout: Layout, keys: dict[str, str], score: str) -> str:
    import matplotlib.figure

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
    for i, result in enumerate(results):
        scores, intervals = result.record["scores"], result.record["intervals"]
        heights = [100 * scores.get(key, numpy.nan) for key in keys.values()]
        ends = numpy.array([intervals.get(key) or [numpy.nan] * 2 for key in keys.values()])
        axes.bar(starts + i * width, heights, width, color=f"C{i}", label=result.system)
        axes.vlines(starts + i * width, *(100 * ends.T), color="0.15", linewidth=1)
    for i, (name, figures) in enumerate(published.items()):
        style: Any = {
            "facecolor": "white",
            "edgecolor": "0.45",
            "hatch": _HATCHES[i % len(_HATCHES)],
        }
        at = starts + (len(results) + i) * width
        axes.bar(at, numpy.array(figures, float), width, label=f"published {name}", **style)
    axes.set(xticks=range(len(keys)), xticklabels=list(keys), ylabel=f"{score}, %")
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper center", ncols=2, frameon=False, fontsize="small")
    return to_svg(figure)
