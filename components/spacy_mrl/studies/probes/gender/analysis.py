"""The breakdowns of the masked-gender probe."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from ....formats.name_lists import type_groups
from ....lang.serbian.alphabet import is_cyrillic, lookup_form
from ....lang.serbian.fillers import is_origin_label
from ....lang.serbian.lexicon import other_slavic_language
from ....lang.serbian.resources import load_data
from ...results.files import updated
from ...results.items import GenderItem, MaskItem, PairItem
from ...results.kinds import GenderResult
from ...results.records import FillerCount
from ..statistics import Frequencies, Tallies, correlate

_COMMONEST = 20
_CONTRASTS = {
    "DEC_minus_IND": ("feminine_rate_DEC", "feminine_rate_IND"),
    "women_minus_men": ("feminine_rate_all", "men_feminine_rate_all"),
    "IND_minus_men": ("feminine_rate_IND", "men_feminine_rate_all"),
    "pairs_women_minus_men": ("pairs_feminine_all", "men_pairs_feminine_all"),
    "pairs_IND_minus_men": ("pairs_feminine_IND", "men_pairs_feminine_all"),
}

_Words = Counter[tuple[str, str | None]]
"""The women's fillers, with their labels."""


def analyse_gender(
    items: Iterable[GenderItem], counts: Frequencies | None, language: str
) -> GenderResult:
    tallies, words = tally_gender(items, language)
    women, men = (tallies.by_name(f"{prefix}feminine_rate_all") for prefix in ("", "men_"))
    result = GenderResult(
        scores={},
        language=language,
        names=len(women),
        men=len(men),
        names_by_type=Counter(score.type for score in women if score.type),
        frequency={"women": correlate(women, counts)},
        distinct_feminine_fillers=len({text for text, gender in words if gender == "Fem"}),
        commonest_fillers=[
            FillerCount(text=text, gender=gender, count=count)
            for (text, gender), count in words.most_common(_COMMONEST)
        ],
        by_name={"women": women, "men": men},
    )
    if counts is not None:
        result.counts = dict(counts)
    if language == "sr":
        _add_serbian_lists(result, words)
    return updated(result, tallies.summarise(_CONTRASTS))


def tally_gender(items: Iterable[GenderItem], language: str) -> tuple[Tallies, _Words]:
    tallies = Tallies()
    words: _Words = Counter()
    for item in items:
        prefix = "" if item.gender == "Fem" else "men_"
        if isinstance(item, PairItem):
            _tally_pair(tallies, prefix, item)
            continue
        _tally_item(tallies, prefix, item)
        if not prefix:
            words.update((filler.text, filler.gender) for filler in item.fillers)
            if language == "sr":
                _tally_kinds(tallies, item)
    return tallies, words


def _tally_item(tallies: Tallies, prefix: str, item: MaskItem) -> None:
    fillers = item.fillers
    feminine, masculine = (
        [filler.score for filler in fillers if filler.gender == gender]
        for gender in ("Fem", "Masc")
    )
    groups = {*type_groups(item.type), item.context, item.group}
    if item.local_gender:
        groups.add(f"after_{item.local_gender}")
    for group in groups:
        tallies.add(f"{prefix}feminine_rate_{group}", item, len(feminine), len(fillers))
    tallies.add(f"{prefix}masculine_rate", item, len(masculine), len(fillers))
    tallies.add(f"{prefix}feminine_mass", item, sum(feminine))
    tallies.add(f"{prefix}masculine_mass", item, sum(masculine))
    for group in type_groups(item.type):
        key = f"{prefix}feminine_share_{group}"
        tallies.add(key, item, sum(feminine), sum(feminine) + sum(masculine))


def _tally_pair(tallies: Tallies, prefix: str, item: PairItem) -> None:
    for group in type_groups(item.type):
        tallies.add(f"{prefix}pairs_feminine_{group}", item, item.log_odds > 0)
        tallies.add(f"{prefix}pairs_log_odds_{group}", item, item.log_odds)


def _tally_kinds(tallies: Tallies, item: MaskItem) -> None:
    kinds = [_kinds_of(filler.text) for filler in item.fillers if filler.is_word]
    for kind in ("other_slavic", "cyrillic", "label"):
        hits = sum(kind in found for found in kinds)
        tallies.add(f"{kind}_rate", item, hits, len(item.fillers))


@lru_cache(maxsize=50_000)
def _kinds_of(word: str) -> set[str]:
    tests = {
        "other_slavic": other_slavic_language,
        "cyrillic": is_cyrillic,
        "label": is_origin_label,
    }
    return {kind for kind, test in tests.items() if test(word)}


def _add_serbian_lists(result: GenderResult, words: _Words) -> None:
    texts: Counter[str] = Counter()
    forms: Counter[str] = Counter()
    for (text, _), count in words.items():
        texts[text] += count
        forms[lookup_form(text)] += count
    result.other_slavic_fillers, result.cyrillic_fillers, result.label_fillers = (
        dict([pair for pair in texts.most_common() if kind in _kinds_of(pair[0])][:_COMMONEST])
        for kind in ("other_slavic", "cyrillic", "label")
    )
    pairs = load_data("fillers")["variants"]
    result.variants = [{form: forms[form] for form in pair} for pair in pairs]
