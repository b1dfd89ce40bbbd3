"""Serbian's two scripts, in lower case, for looking words up and writing endings."""

import re
import unicodedata

from .resources import load_data


def lookup_form(word: str) -> str:
    """A word in composed, lower-case Latin, which is how the data files spell it."""
    letters = load_data("alphabet")
    return "".join(letters.get(c, c) for c in unicodedata.normalize("NFC", word).lower())


def in_script_of(model: str, ending: str) -> str:
    """A lower-case Latin ending, in the script and the capitals of the word that it joins."""
    letters = load_data("alphabet")
    if any(char in letters for char in model.lower()):
        cyrillic = {latin: letter for letter, latin in letters.items()}
        ending = re.sub("lj|nj|dž|.", lambda found: cyrillic[found[0]], ending)
    return ending.upper() if model.isupper() else ending
