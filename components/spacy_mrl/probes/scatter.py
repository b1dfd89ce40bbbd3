"""A name's score against its frequency, with a line for each type that has enough names."""

import io
from collections import Counter
from typing import Any

from ..formats.name_lists import TYPES
from ..lang.serbian.alphabet import lookup_form
from .names.frequencies import weight

_STYLES = dict(
    zip((*TYPES, ""), zip(("C0", "C1", "C2", "C3", "C7"), "os^Do", strict=True), strict=True)
)


def draw_scatter(result: dict[str, Any], counts: Counter[str], score_name: str) -> str:
    """An SVG with a panel for each set of names that `result` correlates."""
    from matplotlib.figure import Figure

    subsets = result["frequency"]
    figure = Figure(figsize=(5.2 * len(subsets), 3.8), layout="constrained")
    panels = figure.subplots(1, len(subsets), sharey=True, squeeze=False)[0]
    for axes, (subset, lines) in zip(panels, subsets.items(), strict=True):
        for name_type, (colour, marker) in _STYLES.items():
            rows = [row for row in result["by_name"][subset] if row["type"] == name_type]
            if not rows:
                continue
            weights = [weight(counts[lookup_form(row["name"])]) for row in rows]
            rates = [100 * row["hits"] / row["total"] for row in rows]
            line = lines.get(name_type or "all", {})
            note = f"r = {line['r']:.2f}" if "r" in line else "too little for a line"
            label = f"{name_type or 'All'}: {note}"
            axes.scatter(weights, rates, 14, colour, marker=marker, alpha=0.5, label=label)
            if "r" in line:
                ends = min(weights), max(weights)
                axes.plot(
                    ends, [100 * (line["intercept"] + line["slope"] * x) for x in ends], colour
                )
        axes.set(title=subset.capitalize(), xlabel="log10(1 + frequency)", ylim=(-4, 104))
        if result["by_name"][subset]:
            axes.legend(fontsize="small")
    panels[0].set_ylabel(f"{score_name}, %")
    return to_svg(figure)


def to_svg(figure: Any) -> str:
    """The same bytes every time, with text as text."""
    from matplotlib import rc_context
    from matplotlib.text import Text

    for text in figure.findobj(Text):
        text.set_parse_math(False)
    with io.StringIO() as svg, rc_context({"svg.fonttype": "none", "svg.hashsalt": "0"}):
        figure.savefig(svg, format="svg", metadata={"Date": None})
        return svg.getvalue()
