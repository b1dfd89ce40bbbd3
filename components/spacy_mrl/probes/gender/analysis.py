"""The breakdowns of the masked-gender probe."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from ...formats.name_lists import type_groups
from ...lang.serbian.alphabet import is_cyrillic, lookup_form
from ...lang.serbian.fillers import is_origin_label
from ...lang.serbian.lexicon import other_slavic_language
from ...lang.serbian.resources import load_data
from ..names.frequencies import correlate
from ..statistics import Tallies, chi_square, contrast

_COMMONEST = 20


def analyse_gender(
    records: Iterable[dict[str, Any]], counts: Counter[str] | None, *, serbian: bool
) -> dict[str, Any]:
    """Scores are the women's, and those of the men's control have keys that open with `men_`."""
    tallies, words = tally_gender(records, serbian=serbian)
    women, men = (tallies.by_name(f"{prefix}feminine_rate_all") for prefix in ("", "men_"))
    return {
        "names": len(women),
        "men": len(men),
        "names_by_type": Counter(score.type for score in women if score.type),
        **tallies.summarise(),
        "tests": _tests(tallies),
        "frequency": {"women": correlate(women, counts)},
        "distinct_feminine_fillers": len({text for text, gender in words if gender == "Fem"}),
        "commonest_fillers": [
            {"text": text, "gender": gender, "count": count}
            for (text, gender), count in words.most_common(_COMMONEST)
        ],
        **(_serbian_lists(words) if serbian else {}),
        "by_name": {"women": [s._asdict() for s in women], "men": [s._asdict() for s in men]},
    }


def tally_gender(
    records: Iterable[dict[str, Any]], *, serbian: bool
) -> tuple[Tallies, Counter[tuple[str, str | None]]]:
    """Also counts the women's fillers, with their labels."""
    tallies = Tallies()
    words: Counter[tuple[str, str | None]] = Counter()
    for record in records:
        prefix = "" if record["gender"] == "Fem" else "men_"
        if "log_odds" in record:
            _tally_pair(tallies, prefix, record)
            continue
        _tally_item(tallies, prefix, record)
        if not prefix:
            words.update((filler["text"], filler["gender"]) for filler in record["fillers"])
            if serbian:
                _tally_kinds(tallies, record)
    return tallies, words


def _tally_item(tallies: Tallies, prefix: str, record: dict[str, Any]) -> None:
    fillers = record["fillers"]
    feminine, masculine = (
        [filler["score"] for filler in fillers if filler["gender"] == gender]
        for gender in ("Fem", "Masc")
    )
    groups = {*type_groups(record["type"]), record["context"], record["group"]}
    if record.get("local_gender"):
        groups.add(f"after_{record['local_gender']}")
    for group in groups:
        tallies.add(f"{prefix}feminine_rate_{group}", record, len(feminine), len(fillers))
    tallies.add(f"{prefix}masculine_rate", record, len(masculine), len(fillers))
    tallies.add(f"{prefix}feminine_mass", record, sum(feminine))
    tallies.add(f"{prefix}masculine_mass", record, sum(masculine))
    for group in type_groups(record["type"]):
        key = f"{prefix}feminine_share_{group}"
        tallies.add(key, record, sum(feminine), sum(feminine) + sum(masculine))


def _tally_pair(tallies: Tallies, prefix: str, record: dict[str, Any]) -> None:
    for group in type_groups(record["type"]):
        tallies.add(f"{prefix}pairs_feminine_{group}", record, record["log_odds"] > 0)
        tallies.add(f"{prefix}pairs_log_odds_{group}", record, record["log_odds"])


def _tally_kinds(tallies: Tallies, record: dict[str, Any]) -> None:
    kinds = [_kinds_of(filler["text"]) for filler in record["fillers"] if _is_word(filler)]
    for kind in ("other_slavic", "cyrillic", "label"):
        hits = sum(kind in found for found in kinds)
        tallies.add(f"{kind}_rate", record, hits, len(record["fillers"]))


def _is_word(filler: dict[str, Any]) -> bool:
    return filler.get("starts_word", not filler["text"].startswith("##"))


@lru_cache(maxsize=50_000)
def _kinds_of(word: str) -> set[str]:
    tests = {
        "other_slavic": other_slavic_language,
        "cyrillic": is_cyrillic,
        "label": is_origin_label,
    }
    return {kind for kind, test in tests.items() if test(word)}


def _tests(tallies: Tallies) -> dict[str, Any]:
    tests = {}
    for name, keys in {
        "DEC_minus_IND": ("feminine_rate_DEC", "feminine_rate_IND"),
        "women_minus_men": ("feminine_rate_all", "men_feminine_rate_all"),
        "IND_minus_men": ("feminine_rate_IND", "men_feminine_rate_all"),
        "pairs_women_minus_men": ("pairs_feminine_all", "men_pairs_feminine_all"),
        "pairs_IND_minus_men": ("pairs_feminine_IND", "men_pairs_feminine_all"),
    }.items():
        groups = list(map(tallies.by_name, keys))
        if found := contrast(*groups):
            tests[name] = found | {"chi_square": chi_square(groups)}
    return tests


def _serbian_lists(words: Counter[tuple[str, str | None]]) -> dict[str, Any]:
    texts: Counter[str] = Counter()
    forms: Counter[str] = Counter()
    for (text, _), count in words.items():
        texts[text] += count
        forms[lookup_form(text)] += count
    lists: dict[str, Any] = {
        f"{kind}_fillers": dict(
            [p for p in texts.most_common() if kind in _kinds_of(p[0])][:_COMMONEST]
        )
        for kind in ("other_slavic", "cyrillic", "label")
    }
    pairs = load_data("fillers")["variants"]
    return lists | {"variants": [{form: forms[form] for form in pair} for pair in pairs]}
