"""What a language's data file says of the words around a sentence's end."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import yaml

_FOLDERS = {"he": "hebrew", "sr": "serbian"}


class SentenceWords(NamedTuple):
    prefixes: list[str]
    classes: dict[str, list[str]]
    """The boundary model is told which of these a word is in."""
    others: dict[str, list[str]]
    """Further words for the templates."""
    templates: list[str]


@cache
def load_sentence_words(lang: str) -> SentenceWords:
    path = Path(__file__).with_name(_FOLDERS[lang]) / "data" / "sentences.yml"
    data = yaml.load(path.read_text("utf-8"), yaml.CSafeLoader)
    lists = (
        {name: words.split() for name, words in data[k].items()} for k in ("classes", "others")
    )
    return SentenceWords(data["prefixes"].split(), next(lists), next(lists), data["templates"])
