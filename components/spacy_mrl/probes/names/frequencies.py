"""How often a corpus has each name, and how a score goes with that."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ...errors import FormatError
from ...formats.name_lists import TYPES, Name, type_groups
from ...formats.tables import read_table, unescape_cell, write_table
from ...lang.serbian.alphabet import lookup_form
from ...lang.serbian.inflection import CASES
from ..sentences import AMBIGUOUS
from ..statistics import NameScore, regress

MIN_SEEN = 20
"""How many of a group's names the corpus must have for a line to mean anything."""
_COUNT = re.compile(r"(\d+)(?:[.,]0{1,2})?|\d{1,3}(?:[,. \xa0\u202f]\d{3})+")


def write_frequencies(
    path: Path, names: Sequence[Name], counts: Mapping[str, Counter[str]]
) -> None:
    cases = (*CASES, AMBIGUOUS)
    rows = (
        (n.name, n.gender, n.type, counts[n.name].total(), *(counts[n.name][c] for c in cases))
        for n in sorted(names, key=lambda name: -counts[name.name].total())
    )
    write_table(path, ("name", "gender", "type", "count", *(f"as {c}" for c in cases)), rows)


def read_frequencies(path: Path, encoding: str | None = None) -> Counter[str]:
    """A table with `name` and `count`, keyed by `lookup_form`."""
    counts: Counter[str] = Counter()
    for number, cells in read_table(path, ["name", "count"], encoding):
        if not (count := _COUNT.fullmatch(cells["count"].strip())):
            raise FormatError(path, number, f"expected a count, got {cells['count']!r}.")
        name = " ".join(unescape_cell(cells["name"]).split())
        counts[lookup_form(name)] += int(count[1] or re.sub(r"\D", "", count[0]))
    return counts


def weight(count: int) -> float:
    return math.log10(1 + count)


def correlate(scores: Sequence[NameScore], counts: Counter[str] | None) -> dict[str, Any]:
    """Women's scores against their names' weights: for all of them, and for each type."""
    if counts is None:
        return {"all": {"not_computed": "no frequencies were given"}}
    women = [score for score in scores if score.gender == "Fem"]
    found = {}
    for group in ("all", *TYPES):
        members = [score for score in women if group in type_groups(score.type)]
        frequencies = [counts[lookup_form(score.name)] for score in members]
        seen = sum(map(bool, frequencies))
        if seen < MIN_SEEN:
            line = {
                "not_computed": f"the corpus has {seen} of these names, and {MIN_SEEN} are needed"
            }
        else:
            line = regress(list(map(weight, frequencies)), [score.rate for score in members])
        if members or group == "all":
            found[group] = {"names": len(members), "seen": seen, **line}
    return found
