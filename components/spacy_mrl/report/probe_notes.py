"""The lines under a probe's table: its tests, correlations and comparisons."""

from collections.abc import Iterator, Mapping
from typing import Any


def probe_notes(results: Mapping[str, dict[str, Any]]) -> Iterator[str]:
    from ..probes.comparison import compare_results

    for label, result in results.items():
        for name, test in result["tests"].items():
            yield f"{label}, {name.replace('_', ' ')}: {_difference(test)}{_chi_square(test)}"
        for subset, lines in result["frequency"].items():
            yield f"{label}, {subset}, against log frequency: {_correlation(lines['all'])}"
        if left_out := result.get("left_out_as_trained_on"):
            yield f"{label}: {left_out:,} sentences that it was trained on are left out."
    for subset, found in compare_results(results).items() if len(results) > 1 else ():
        subject = f"{subset.replace('_', ' ').capitalize()}, {found['names']} shared names"
        for pair in found["pairs"]:
            yield f"{subject}, {pair['first']} minus {pair['second']}: {_difference(pair)}"
        if found["chi_square"]:
            yield f"{subject}, model against outcome{_chi_square(found)}"


def format_interval(interval: Any, scale: float = 100, digits: int = 1) -> str:
    if not interval:
        return ""
    return f" [{scale * interval[0]:.{digits}f}, {scale * interval[1]:.{digits}f}]"


def _difference(test: dict[str, Any]) -> str:
    return f"{100 * test['difference']:+.1f}{format_interval(test['interval'])}"


def _chi_square(test: dict[str, Any]) -> str:
    found = test["chi_square"]
    return f"; chi-square {found['statistic']:,.1f}, p = {found['p']:.2g}" if found else ""


def _correlation(line: dict[str, Any]) -> str:
    if "not_computed" in line:
        return f"no line, since {line['not_computed']}"
    return f"r = {line['r']:.2f}{format_interval(line['interval'], 1, 2)}"
