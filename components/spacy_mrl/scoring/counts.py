"""Micro-averaged precision, recall and F1 of multisets."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping

from spacy.scorer import PRFScore


def add_multisets(score: PRFScore, gold: Iterable[Hashable], predicted: Iterable[Hashable]) -> None:
    expected, found = Counter(gold), Counter(predicted)
    score.tp += (expected & found).total()
    score.fp += (found - expected).total()
    score.fn += (expected - found).total()


def report(prefix: str, score: PRFScore) -> dict[str, float | None]:
    """Scores under spaCy's kind of keys. They are None if there was nothing to count."""
    values = {"p": score.precision, "r": score.recall, "f": score.fscore}
    return {f"{prefix}_{key}": value if len(score) else None for key, value in values.items()}


def report_all(scores: Mapping[str, PRFScore]) -> dict[str, float | None]:
    return {key: value for name in scores for key, value in report(name, scores[name]).items()}
