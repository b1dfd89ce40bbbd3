"""Compare models that were probed on the same names."""

from collections.abc import Mapping
from itertools import combinations
from typing import Any

from ..errors import MrlError
from .statistics import NameScore, chi_square, paired_contrast


def compare_results(results: Mapping[str, dict[str, Any]]) -> dict[str, Any]:
    """For each set of names: the study's chi-square, and each pair's difference with its interval.

    A name counts only if every model was scored on as many items for it.
    """
    if lacking := [label for label, result in results.items() if "by_name" not in result]:
        raise MrlError(f"{lacking[0]} has no scores by name. Is it a probe's result?")
    subsets = set.intersection(*(set(result["by_name"]) for result in results.values()))
    found = {}
    for subset in sorted(subsets):
        scores = {
            label: {
                (row["name"], row["total"]): NameScore(**row) for row in result["by_name"][subset]
            }
            for label, result in results.items()
        }
        if shared := sorted(set.intersection(*map(set, scores.values()))):
            aligned = {label: [rows[key] for key in shared] for label, rows in scores.items()}
            found[subset] = {
                "names": len(shared),
                "names_left_out": len({n for rows in scores.values() for n, _ in rows})
                - len(shared),
                "chi_square": chi_square(list(aligned.values())),
                "pairs": [
                    {"first": a, "second": b, **paired_contrast(aligned[a], aligned[b])}
                    for a, b in combinations(aligned, 2)
                ],
            }
    return found
