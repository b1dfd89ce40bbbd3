"""A sample of a list of names, and the table of how often a corpus has each."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from ....errors import FormatError
from ....formats.name_lists import Name
from ....formats.tables import read_table, unescape_cell, write_table
from ....lang.serbian.alphabet import lookup_form
from ....lang.serbian.inflection import CASES
from .sentences import AMBIGUOUS

_COUNT = re.compile(r"(\d+)(?:[.,]0{1,2})?|\d{1,3}(?:[,. \xa0\u202f]\d{3})+")


def sample_names(names: Sequence[Name], women: int | None, men: int | None) -> list[Name]:
    """That many of each, or all for None, with each type in its share of the list.

    The choice is the same every time, and a smaller sample is part of a larger one.
    """
    chosen: set[Name] = set()
    for gender, size in (("Fem", women), ("Masc", men)):
        strata = defaultdict(list)
        for name in sorted((name for name in names if name.gender == gender), key=_shuffle_key):
            strata[name.type].append(name)
        places = {n: (i + 0.5) / len(part) for part in strata.values() for i, n in enumerate(part)}
        chosen.update(sorted(places, key=places.__getitem__)[:size])
    return [name for name in names if name in chosen]


def _shuffle_key(name: Name) -> bytes:
    return hashlib.sha256(lookup_form(name.name).encode()).digest()


def write_frequencies(
    path: Path, names: Sequence[Name], counts: Mapping[str, Counter[str]]
) -> None:
    cases = (*CASES, AMBIGUOUS)
    rows = (
        (n.name, n.gender, n.type, counts[n.name].total(), *(counts[n.name][c] for c in cases))
        for n in sorted(names, key=lambda name: -counts[name.name].total())
    )
    write_table(path, ("name", "gender", "type", "count", *(f"as {c}" for c in cases)), rows)


def read_frequencies(path: Path | None, encoding: str | None = None) -> Counter[str] | None:
    """A table with `name` and `count`, keyed by `lookup_form`."""
    if path is None:
        return None
    counts: Counter[str] = Counter()
    for number, cells in read_table(path, ["name", "count"], encoding):
        if not (count := _COUNT.fullmatch(cells["count"].strip())):
            raise FormatError(path, number, f"expected a count, got {cells['count']!r}.")
        if not (name := " ".join(unescape_cell(cells["name"]).split())):
            raise FormatError(path, number, "this count has no name.")
        counts[lookup_form(name)] += int(count[1] or re.sub(r"\D", "", count[0]))
    return counts
