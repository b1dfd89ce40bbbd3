"""A language's `naming.yml`: the words that come and go in names, and that announce numbers."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import yaml

FOLDERS = {"he": "hebrew", "sr": "serbian"}


class Naming(NamedTuple):
    generic: list[str] = []
    minor: list[str] = []
    particles: list[str] = []
    honorifics: list[str] = []
    greetings: list[str] = []
    head_first: bool = False
    aliases: list[list[str]] = []
    phone_cues: list[str] = []
    id_cues: list[str] = []
    phone_regions: list[str] = []


@cache
def load_naming(lang: str) -> Naming:
    """Empty for a language that has none."""
    return Naming(**load_language_data(lang, "naming")) if lang in FOLDERS else Naming()


@cache
def load_language_data(lang: str, name: str) -> Any:
    path = Path(__file__).parent / FOLDERS[lang] / "data" / f"{name}.yml"
    return yaml.load(path.read_bytes(), yaml.CSafeLoader)
