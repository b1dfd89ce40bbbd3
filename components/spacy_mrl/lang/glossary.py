"""Teach `spacy.explain` our labels. What it knows already stays as it is."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

import yaml
from spacy.glossary import GLOSSARY

from ..doc.morpheme import Tags


def explain_tags(choices: Iterable[Tags]) -> None:
    """A treebank's own tag is explained by the POS and features that go with it."""
    _explain_labels()
    for pos, tag, feats in choices:
        if tag and pos in GLOSSARY:
            GLOSSARY.setdefault(tag, ", ".join(filter(None, [GLOSSARY[pos], *feats.split("|")])))


@cache
def _explain_labels() -> None:
    source = Path(__file__).parent / "data" / "glossary.yml"
    for label, meaning in yaml.load(source.read_bytes(), yaml.CSafeLoader).items():
        GLOSSARY.setdefault(label, meaning)
