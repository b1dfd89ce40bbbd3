"""Serbian names and gender: data files, and a few pure functions over them."""

from .alphabet import transliterate
from .fillers import filler_gender
from .inflection import inflect, name_type

__all__ = ["filler_gender", "inflect", "name_type", "transliterate"]
