"""Inflect personal names for case."""

import re
import unicodedata

from ...errors import MrlError
from .alphabet import in_script_of, lookup_form
from .resources import load_data

CASES = ("Nom", "Gen", "Dat", "Acc", "Ins")
"""Those that differ in a name: its locative is its dative."""
_GENDERS = ("Fem", "Masc")
ROMAN_NUMERAL = re.compile("[IVX]+")


def inflect(name: str, case: str, gender: str) -> str:
    """A name, given in the nominative in either script, in another case.

    `case` and `gender` are Universal Dependencies values, such as "Gen" and "Fem".
    """
    if case not in (*CASES, "Loc"):
        raise MrlError(f"Expected one of the cases {', '.join(CASES)}, Loc, got {case!r}.")
    if gender not in _GENDERS:
        raise MrlError(f"Expected the gender Fem or Masc, got {gender!r}.")
    if case == "Nom":
        return name
    column = load_data("declension")["cases"].index("Dat" if case == "Loc" else case)
    # A woman's hyphenated parts each inflect, and a man's last one alone.
    pieces = re.split(r"([^\s-]+)" if gender == "Fem" else r"(\S+)", name)
    parts = pieces[1::2]
    for i in _open_parts(parts, gender):
        is_first = i == 0 and len(parts) > 1
        pieces[2 * i + 1] = _inflect_part(parts[i], column, gender, is_first=is_first)
    return "".join(pieces)


def name_type(name: str, gender: str) -> str:
    """The study's type of a name: "IND" if no part inflects, "FUL" if all do, or else "DEC".

    Its fourth type, SLV, is a matter of origin, which spelling can't tell.
    """
    forms = [inflect(name, case, gender).split() for case in CASES]
    changes = {len(set(part)) > 1 for part in zip(*forms, strict=True)}
    return "IND" if True not in changes else "DEC" if False in changes else "FUL"


def _open_parts(parts: list[str], gender: str) -> list[int]:
    """The places of the parts that may inflect."""
    data = load_data("declension")
    forms = list(map(lookup_form, parts))
    if gender == "Masc" and " ".join(forms[:-1]) in data["fixed_openings"]:
        return [len(parts) - 1]
    return [
        i
        for i, (part, form) in enumerate(zip(parts, forms, strict=True))
        if len(form) > 1
        and not (i and ROMAN_NUMERAL.fullmatch(part))
        and not (form in data["particles"] and i < len(parts) - 1 and (i or part.islower()))
    ]


def _inflect_part(part: str, column: int, gender: str, *, is_first: bool) -> str:
    form = lookup_form(part).rpartition("-")[2]
    for rule in load_data("declension")[gender]:
        if (rule.get("surname") and is_first) or form in rule.get("except", ()):
            continue
        if re.search(rule["pattern"], form):
            part = unicodedata.normalize("NFC", part)
            return part[: len(part) - rule["drop"]] + in_script_of(part, rule["endings"][column])
    return part
