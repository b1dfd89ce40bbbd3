"""What a given name or a title says of a person's gender, and how a name's spelling varies."""

from functools import cache

from ..naming import load_language_data

_VOWEL_LETTERS = str.maketrans("", "", "אוי")
_MIN_FOREIGN_NAME = 5


def list_given_genders(name: str) -> tuple[str, ...]:
    return tuple(gender for gender, names in _load("given_names").items() if name in names)


def title_gender(word: str) -> str:
    return next((gender for gender, titles in _load("titles").items() if word in titles), "")


def without_vowels(name: str) -> str:
    """A long foreign name may have any of them inside it. A dot keeps it apart from real words."""
    if len(name) < _MIN_FOREIGN_NAME:
        return name
    return f"{name[0]}.{name[1:-1].translate(_VOWEL_LETTERS)}{name[-1]}"


@cache
def _load(section: str) -> dict[str, frozenset[str]]:
    return {
        gender: frozenset(words.split() if isinstance(words, str) else words)
        for gender, words in load_language_data("he", "people")[section].items()
    }
