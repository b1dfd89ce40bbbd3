"""Whether a tagger finds each name whole, how it misses, and the breakdowns of that."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from ...formats.name_lists import type_groups
from ..names.frequencies import correlate
from ..sentences import Sentence
from ..statistics import Tallies, chi_square, contrast

PERSON_LABELS = ("PER", "PERS", "PERSON")
OUTCOMES = ("right", "cut", "partial", "wrong_type", "inside", "missed")


class Entity(NamedTuple):
    start: int
    end: int
    label: str


def classify(start: int, end: int, overlapping: Sequence[Entity]) -> str:
    """One of `OUTCOMES`, for a name and the entities that touch it."""
    if len(overlapping) != 1:
        return "cut" if overlapping else "missed"
    (entity,) = overlapping
    if (entity.start, entity.end) == (start, end):
        return "right" if entity.label.upper() in PERSON_LABELS else "wrong_type"
    return "inside" if entity.start <= start and end <= entity.end else "partial"


def judge_sentence(sentence: Sentence, entities: Sequence[Entity]) -> Iterator[dict[str, Any]]:
    for mention in sentence.mentions:
        touching = [e for e in entities if e.start < mention.end and mention.start < e.end]
        yield {
            "set": sentence.set,
            "text": sentence.text,
            **mention._asdict(),
            "outcome": classify(mention.start, mention.end, touching),
            "entities": [[sentence.text[e.start : e.end], e.label] for e in touching],
        }


def tally_ner(records: Iterable[dict[str, Any]]) -> tuple[Tallies, dict[str, Counter[str]]]:
    """Also counts each set's outcomes."""
    tallies = Tallies()
    outcomes: dict[str, Counter[str]] = {}
    for record in records:
        subset = record["set"] if record["gender"] == "Fem" else f"{record['set']}_men"
        outcomes.setdefault(subset, Counter(dict.fromkeys(OUTCOMES, 0)))[record["outcome"]] += 1
        for group in {*type_groups(record["type"]), record["case"]}:
            tallies.add(f"{subset}_accuracy_{group}", record, record["outcome"] == "right")
        for outcome in OUTCOMES[1:]:
            tallies.add(f"{subset}_{outcome}_rate", record, record["outcome"] == outcome)
    return tallies, outcomes


def analyse_ner(records: Iterable[dict[str, Any]], counts: Counter[str] | None) -> dict[str, Any]:
    """Scores are the women's, and those of the men's control have `men` in their keys."""
    tallies, outcomes = tally_ner(records)
    by_name = {subset: tallies.by_name(f"{subset}_accuracy_all") for subset in outcomes}
    women = [subset for subset in outcomes if not subset.endswith("_men")]
    tests = {}
    for subset in women:
        types = [tallies.by_name(f"{subset}_accuracy_{group}") for group in ("DEC", "IND")]
        if found := contrast(*types):
            tests[f"{subset}_DEC_minus_IND"] = found | {"chi_square": chi_square(types)}
    return {
        **tallies.summarise(),
        "outcomes": outcomes,
        "tests": tests,
        "frequency": {subset: correlate(by_name[subset], counts) for subset in women},
        "by_name": {subset: [s._asdict() for s in scores] for subset, scores in by_name.items()},
    }
