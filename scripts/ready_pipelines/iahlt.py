"""Bring IAHLT's earlier annotation up to its present conventions."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import yaml

from spacy_mrl.doc.biose import TagSpan
from spacy_mrl.doc.morpheme import Morpheme
from spacy_mrl.lang.hebrew.prefixes import ARTICLE

_CHANGES = yaml.load((Path(__file__).parent / "data" / "iahlt.yml").read_bytes(), yaml.CSafeLoader)
_TITLES = [[part.split() for part in title.partition("|")[::2]] for title in _CHANGES["titles"]]


def update_conventions(sentence: Sequence[Morpheme]) -> list[Morpheme]:
    fixed_heads = {morpheme.head for morpheme in sentence if morpheme.dep == "fixed"}
    return [_update(morpheme, heads_fixed=morpheme.id in fixed_heads) for morpheme in sentence]


def find_titles(sentence: Sequence[Morpheme]) -> Iterator[TagSpan]:
    """Each listed one, with its article."""
    forms, end = [morpheme.form for morpheme in sentence], 0
    for start, morpheme in enumerate(sentence):
        if start < end or morpheme.pos != "NOUN":
            continue
        for title, following in _TITLES:
            if forms[start : start + len(title + following)] == title + following:
                end = start + len(title)
                yield TagSpan(start - (forms[start - 1 : start] == [ARTICLE]), end, "TTL")
                break


def _update(morpheme: Morpheme, *, heads_fixed: bool) -> Morpheme:
    pos, lemma, dep = morpheme.pos, morpheme.lemma, morpheme.dep
    own = [f for f in morpheme.feats.split("|") if f not in _CHANGES["dropped_features"]]
    added = [
        _CHANGES["added_features"].get(pos, {}).get(lemma),
        heads_fixed and _CHANGES["fixed_expressions"].get(dep),
    ]
    by_name = {feature.partition("=")[0]: feature for feature in [*added, *own] if feature}
    return morpheme._replace(
        lemma=_CHANGES["lemmas"].get(pos, {}).get(lemma, lemma),
        tag=pos,
        feats="|".join(sorted(by_name.values(), key=str.lower)),
        dep=_CHANGES["relations"].get(dep, dep),
    )
