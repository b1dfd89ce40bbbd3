"""Serbian names and gender: data files, and a few pure functions over them."""

from .fillers import filler_gender
from .inflection import inflect

__all__ = ["filler_gender", "inflect"]
