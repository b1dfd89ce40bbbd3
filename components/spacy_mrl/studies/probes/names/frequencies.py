"""How often a corpus has each name."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from ....errors import FormatError
from ....formats.name_lists import Name
from ....formats.tables import read_table, unescape_cell, write_table
from ....lang.serbian.alphabet import lookup_form
from ....lang.serbian.inflection import CASES
from .sentences import AMBIGUOUS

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
