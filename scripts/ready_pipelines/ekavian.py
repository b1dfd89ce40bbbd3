"""Respell Croatian words as Serbia writes them, with e for the old vowel yat in place of (i)je."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import product

from spacy_mrl.characters import count_shared
from spacy_mrl.doc.morpheme import Entry, Morpheme

_YAT = re.compile(r"((?<=[^aeiou])i?je|i(?=o$))")
_KO = re.compile(r"(?<!\w)(ne|ni|sva|i)?tk(?=o$)")
"""Croatian tko is ko."""


def find_ekavian_lemmas(entries: Iterable[Entry], serbian: Counter[str]) -> dict[str, str]:
    """Not every je is a yat. A lemma is respelt if Serbian text then has more of its forms."""
    paradigms = defaultdict(list)
    for form, lemma, _ in entries:
        if lemma.islower() and _YAT.search(lemma):
            paradigms[lemma].append(form)
    found = {}
    for lemma, forms in paradigms.items():
        counts = {
            own: sum(serbian[respell(form, own)] for form in {*forms, lemma})
            for own in _list_spellings(lemma)
        }
        if (best := max(counts, key=counts.__getitem__)) != lemma:
            found[lemma] = best
    return found


def respell(form: str, lemma: str) -> str:
    """The spelling that starts most like an ekavian lemma, and else the form's own."""
    return max(_list_spellings(form), key=lambda own: count_shared(own.lower(), lemma))


def to_ekavian(morpheme: Morpheme, lemmas: Mapping[str, str], *, forms_too: bool) -> Morpheme:
    """A form that doesn't show its dialect gets the Serbian lemma anyway: će is of hteti."""
    form, lemma = morpheme.form, lemmas.get(morpheme.lemma, morpheme.lemma)
    respelt = respell(form, lemma) if lemma != morpheme.lemma else form
    respelt, lemma = (_KO.sub(r"\1k", own) for own in (respelt, lemma))
    return (
        morpheme._replace(form=respelt, lemma=lemma) if forms_too or respelt == form else morpheme
    )


def _list_spellings(word: str) -> Iterator[str]:
    """Its own comes first."""
    pieces = _YAT.split(word, maxsplit=3)
    return map("".join, product(*([own, "e"] if i % 2 else [own] for i, own in enumerate(pieces))))
