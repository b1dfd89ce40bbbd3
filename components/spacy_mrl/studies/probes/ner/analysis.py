"""Whether a tagger finds each name whole, how it misses, and the breakdowns of that."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ....formats.name_lists import type_groups
from ...results.files import updated
from ...results.items import MentionItem
from ...results.kinds import NerResult
from ..names.sentences import Sentence
from ..statistics import Frequencies, Tallies, correlate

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


def judge_sentence(
    sentence: Sentence, entities: Sequence[Entity], subset: str
) -> Iterator[MentionItem]:
    for mention in sentence.mentions:
        touching = [e for e in entities if e.start < mention.end and mention.start < e.end]
        yield MentionItem(
            set=subset,
            text=sentence.text,
            source=sentence.source,
            **mention._asdict(),
            outcome=classify(mention.start, mention.end, touching),
            entities=[[sentence.text[e.start : e.end], e.label] for e in touching],
        )


def tally_ner(items: Iterable[MentionItem]) -> tuple[Tallies, dict[str, Counter[str]]]:
    """Also counts each set's outcomes."""
    tallies = Tallies(by_sentence=True)
    outcomes: dict[str, Counter[str]] = {}
    for item in items:
        subset = item.set if item.gender == "Fem" else f"{item.set}_men"
        outcomes.setdefault(subset, Counter(dict.fromkeys(OUTCOMES, 0)))[item.outcome] += 1
        exposure = [] if item.seen is None else ["seen" if item.seen else "unseen"]
        for group in {*type_groups(item.type), item.case, *exposure}:
            tallies.add(f"{subset}_accuracy_{group}", item, item.outcome == "right")
        for outcome in OUTCOMES[1:]:
            tallies.add(f"{subset}_{outcome}_rate", item, item.outcome == outcome)
    return tallies, outcomes


def analyse_ner(items: Iterable[MentionItem], counts: Frequencies) -> NerResult:
    tallies, outcomes = tally_ner(items)
    by_name = {subset: tallies.by_name(f"{subset}_accuracy_all") for subset in outcomes}
    women = [subset for subset in outcomes if not subset.endswith("_men")]
    result = NerResult(
        scores={},
        outcomes={subset: dict(found) for subset, found in outcomes.items()},
        frequency={subset: correlate(by_name[subset], counts) for subset in women},
        by_name=by_name,
        by_sentence={subset: tallies.by_unit(f"{subset}_accuracy_all") for subset in outcomes},
    )
    if women:
        result.counts = dict(counts)
    keys = {f"{s}_DEC_minus_IND": (f"{s}_accuracy_DEC", f"{s}_accuracy_IND") for s in women}
    return updated(result, tallies.summarise(keys))
