"""The lines under a probe's table: its tests, correlations and comparisons."""

from collections.abc import Iterator

from ..probes.comparison import compare_results
from ..results.folder import TaskResults
from ..results.kinds import ProbeResult, SentenceProbeResult
from ..results.records import ChiSquare, Contrast, Correlation, Interval


def first_probe_results(task: TaskResults) -> dict[str, ProbeResult]:
    """Each system's first run, under a label that says so if it has several."""
    return {
        system.system + " (first run)" * (len(system.runs) > 1): system.first
        for system in task.scored
        if isinstance(system.first, ProbeResult)
    }


def probe_notes(task: TaskResults) -> Iterator[str]:
    results = first_probe_results(task)
    for label, result in results.items():
        for name, test in result.tests.items():
            found = _difference(test) + _chi_square(test.chi_square)
            yield f"{label}, {name.replace('_', ' ')}: {found}"
        for subset, lines in result.frequency.items():
            yield f"{label}, {subset}, against log frequency: {_correlation(lines['all'])}"
        if isinstance(result, SentenceProbeResult) and (left_out := result.left_out_as_trained_on):
            yield f"{label}: {left_out:,} sentences that it was trained on are left out."
    for subset, compared in compare_results(results).items() if len(results) > 1 else ():
        subject = (
            f"{subset.replace('_', ' ').capitalize()}, {compared.names} shared {compared.unit}"
        )
        for pair in compared.pairs:
            yield f"{subject}, {pair.first} minus {pair.second}: {_difference(pair)}"
        if compared.chi_square:
            yield f"{subject}, model against outcome{_chi_square(compared.chi_square)}"


def format_interval(interval: Interval, scale: float = 100, digits: int = 1) -> str:
    if not interval:
        return ""
    return f" [{scale * interval[0]:.{digits}f}, {scale * interval[1]:.{digits}f}]"


def _difference(test: Contrast) -> str:
    return f"{100 * test.difference:+.1f}{format_interval(test.interval)}"


def _chi_square(test: ChiSquare | None) -> str:
    return f"; chi-square {test.statistic:,.1f}, p = {test.p:.2g}" if test else ""


def _correlation(line: Correlation) -> str:
    if line.not_computed:
        return f"no line, since {line.not_computed}"
    return f"r = {line.r:.2f}{format_interval(line.interval, 1, 2)}"
