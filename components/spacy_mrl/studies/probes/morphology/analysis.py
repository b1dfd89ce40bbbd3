"""Whether a pipeline's tags and lemmas fit a name, and the breakdowns of that."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ....formats.name_lists import type_groups
from ....lang.serbian.alphabet import lookup_form
from ....lang.serbian.inflection import CASES
from ....lang.serbian.resources import load_data
from ....names.keys import split_name
from ...results.files import updated
from ...results.items import MorphologyItem
from ...results.kinds import MorphologyResult
from ..names.sentences import Mention, Sentence
from ..statistics import Tallies


class TaggedWord(NamedTuple):
    start: int
    end: int
    lemma: str
    gender: str
    case: str


def judge_name(
    sentence: Sentence, mention: Mention, tagged: Sequence[TaggedWord], subset: str
) -> MorphologyItem:
    """Particles and initials have no say in gender and case."""
    text, particles = sentence.text, load_data("declension")["particles"]
    words = [word for word in tagged if word.start < mention.end and mention.start < word.end]
    forms = [lookup_form(text[word.start : word.end]) for word in words]
    pairs = zip(words, forms, strict=True)
    own = [w for w, form in pairs if sum(map(str.isalpha, form)) > 1 and form not in particles]
    lemmas = split_name(lookup_form(" ".join(word.lemma for word in words)))
    case = own[0].case.replace("Loc", "Dat") if own else ""
    return MorphologyItem(
        set=subset,
        text=text,
        source=sentence.source,
        **mention._asdict(),
        words=[[text[w.start : w.end], *filter(None, [w.lemma, w.gender, w.case])] for w in words],
        has_gender=bool(own) and all(word.gender == mention.gender for word in own),
        opens_with_gender=bool(own) and own[0].gender == mention.gender,
        has_case=None
        if len(mention.possible_cases) == len(CASES)
        else case in mention.possible_cases,
        has_lemma=lemmas == split_name(lookup_form(mention.name)),
    )


def tally_morphology(items: Iterable[MorphologyItem]) -> Tallies:
    tallies = Tallies(by_sentence=True)
    for item in items:
        subset = item.set if item.gender == "Fem" else f"{item.set}_men"
        verdicts = {
            "right": item.is_right,
            "gender": item.has_gender,
            "first_gender": item.opens_with_gender,
            "case": item.has_case,
            "lemma": item.has_lemma,
        }
        for group in {*type_groups(item.type), item.case, item.exposure} - {""}:
            for score, verdict in verdicts.items():
                if verdict is not None:
                    tallies.add(f"{subset}_{score}_{group}", item, verdict)
    return tallies


def analyse_morphology(items: Iterable[MorphologyItem]) -> MorphologyResult:
    items = list(items)
    tallies, sets = tally_morphology(items), dict.fromkeys(item.set for item in items)
    keys = {subset: f"{subset}_right_all" for own in sets for subset in (own, f"{own}_men")}
    by_name = {subset: found for subset in keys if (found := tallies.by_name(keys[subset]))}
    result = MorphologyResult(
        scores={},
        mentions={subset: int(sum(name.total for name in own)) for subset, own in by_name.items()},
        by_name=by_name,
        by_sentence={subset: tallies.by_unit(keys[subset]) for subset in by_name},
    )
    gaps = {f"{own}_men_minus_women": (keys[f"{own}_men"], keys[own]) for own in sets}
    return updated(result, tallies.summarise(gaps))
