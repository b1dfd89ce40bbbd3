"""A name's score against its frequency, with a line for each type that has enough names."""

import io
from pathlib import Path
from typing import TypeVar

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.text import Text

from ...files import write_text
from ...formats.name_lists import TYPES
from ...lang.serbian.alphabet import lookup_form
from ..results.kinds import ProbeResult
from .statistics import log_frequency

AnyProbeResult = TypeVar("AnyProbeResult", bound=ProbeResult)

_STYLES = dict(
    zip((*TYPES, ""), zip(("C0", "C1", "C2", "C3", "C7"), "os^Do", strict=True), strict=True)
)


def write_scatter(path: Path, result: AnyProbeResult) -> AnyProbeResult:
    """Draw the plot beside a result that has frequencies, of which it keeps just its names'."""
    path.with_suffix(".svg").unlink(missing_ok=True)
    if (counts := result.counts) is not None:
        keys = {lookup_form(row.name) for rows in result.by_name.values() for row in rows}
        result.counts = {key: counts[key] for key in sorted(keys) if counts.get(key)}
        write_text(path.with_suffix(".svg"), draw_scatter(result))
    return result


def draw_scatter(result: ProbeResult) -> str:
    """An SVG with a panel for each set of names that `result` correlates."""
    subsets = result.frequency
    # With margins that are known, it is drawn in half the time of a constrained layout.
    figure = Figure(figsize=(5.2 * len(subsets), 3.8))
    figure.subplots_adjust(0.13 / len(subsets), 0.13, 1 - 0.02 / len(subsets), 0.92, wspace=0.04)
    panels = figure.subplots(1, len(subsets), sharey=True, squeeze=False)[0]
    for axes, (subset, lines) in zip(panels, subsets.items(), strict=True):
        for name_type, (colour, marker) in _STYLES.items():
            if not (rows := [row for row in result.by_name[subset] if row.type == name_type]):
                continue
            x = [log_frequency(row.name, result.counts or {}) for row in rows]
            line = lines.get(name_type or "all")
            line = None if line is None or line.not_computed else line
            note = f"r = {line.r:.2f}" if line else "too little for a line"
            label, y = f"{name_type or 'All'}: {note}", [100 * row.rate for row in rows]
            axes.scatter(x, y, 14, colour, marker=marker, alpha=0.5, label=label)
            if line:
                ends = min(x), max(x)
                axes.plot(ends, [100 * (line.intercept + line.slope * at) for at in ends], colour)
        axes.set(title=subset.capitalize(), xlabel="log10(1 + frequency)", ylim=(-4, 104))
        if result.by_name[subset]:
            axes.legend(fontsize="small")
    panels[0].set_ylabel(f"{result.score_name}, %")
    return to_svg(figure)


def to_svg(figure: Figure) -> str:
    """The same bytes every time, with text as text."""
    for text in figure.findobj(Text):
        text.set_parse_math(False)
    with io.StringIO() as svg, rc_context({"svg.fonttype": "none", "svg.hashsalt": "0"}):
        figure.savefig(svg, format="svg", metadata={"Date": None})
        return svg.getvalue()
