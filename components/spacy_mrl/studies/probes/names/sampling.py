"""Take a sample of a list of names."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence

from ....formats.name_lists import Name
from ....lang.serbian.alphabet import lookup_form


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
