"""Make Hebrew's lexicon: each word of every name, and common words, as they follow a prefix too."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from spacy_mrl.doc.morpheme import Entry
from spacy_mrl.lang.hebrew.prefixes import spell_after_prefix

_OFTEN = 3


def make_lexicon(words: Sequence[Entry], names: Iterable[Entry]) -> Iterator[Entry]:
    for entry in (*words, *(e for name, n in Counter(names).items() for e in _divide(name, n))):
        yield entry
        if (doubled := spell_after_prefix(entry.form)) != entry.form:
            yield Entry(doubled, entry.lemma, (*entry.labels, "doubled vav"))


def _divide(name: Entry, count: int) -> Iterator[Entry]:
    first, *others = re.split("[ -]", name.form)
    kind = name.labels[0]
    if not others:
        yield Entry(first, first, ("PROPN", *name.labels, *[f"common {kind}"] * (count >= _OFTEN)))
    elif kind.endswith("places"):
        yield Entry(first, first, ("start of a place",))
        yield from (Entry(word, word, ("rest of a place",)) for word in others)
