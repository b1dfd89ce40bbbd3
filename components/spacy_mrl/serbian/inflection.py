"""Inflect personal names for case."""

import re

from ..errors import MrlError
from .alphabet import in_script_of, lookup_form
from .resources import load_data

_CASES = ("Nom", "Gen", "Dat", "Acc", "Ins", "Loc")
_GENDERS = ("Fem", "Masc")


def inflect(name: str, case: str, gender: str) -> str:
    """A name, given in the nominative in either script, in another case.

    `case` and `gender` are Universal Dependencies values, such as "Gen" and "Fem".
    """
    if case not in _CASES:
        raise MrlError(f"Expected one of the cases {', '.join(_CASES)}, got {case!r}.")
    if gender not in _GENDERS:
        raise MrlError(f"Expected the gender Fem or Masc, got {gender!r}.")
    if case == "Nom":
        return name
    column = load_data("declension")["cases"].index("Dat" if case == "Loc" else case)
    name_start = len(name) - len(name.lstrip())
    return re.sub(
        r"\S+",
        lambda part: _inflect_part(part[0], column, gender, is_first=part.start() == name_start),
        name,
    )


def _inflect_part(part: str, column: int, gender: str, *, is_first: bool) -> str:
    data = load_data("declension")
    form = lookup_form(part)
    is_initial = len(form) == 1
    if is_initial or (not is_first and form in data["particles"]):
        return part
    for rule in data[gender]:
        if (rule.get("surname") and is_first) or form in rule.get("except", ()):
            continue
        if re.search(rule["pattern"], form):
            return part[: len(part) - rule["drop"]] + in_script_of(part, rule["endings"][column])
    return part
