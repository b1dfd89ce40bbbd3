"""Serbian names and gender: data files, and a few pure functions over them."""

from ..lang.serbian.alphabet import transliterate
from ..lang.serbian.fillers import filler_gender
from ..lang.serbian.inflection import inflect, name_type

__all__ = ["filler_gender", "inflect", "name_type", "transliterate"]
