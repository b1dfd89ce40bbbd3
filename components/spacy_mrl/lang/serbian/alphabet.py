"""Serbian's two scripts."""

import re
import unicodedata
from functools import cache
from typing import Any

import regex

from ...errors import MrlError
from ...word_caches import word_cache
from .resources import load_data

SCRIPTS = ("latin", "cyrillic")

_WORD = re.compile(r"[^\W\d_]+")
_CYRILLIC = re.compile("[\u0400-\u04ff]")
_LATIN = re.compile("[A-Za-z\u00c0-\u024f]")
_DIGRAPH = re.compile("[љњџЉЊЏ]")
# A word that has a capital digraph, or a letter of another alphabet, isn't spelt letter by letter.
_ODD_LETTER = re.compile(r"[^\W\d_А-яЂЈЋђјљњћџ]")
_ODD_WORD = re.compile(rf"(?<![^\W\d_])[А-яЂЈЋђјљњћџ]*+{_ODD_LETTER.pattern}[^\W\d_]*")
_ROMAN = re.compile("M{0,3}(?:C[MD]|D?C{0,3})(?:X[CL]|L?X{0,3})(?:I[XV]|V?I{0,3})")
# Unicode has a character of its own for each of dž, lj and nj.
_LIGATURE = re.compile("[\u01c4-\u01cc]")
# Greek, or Cyrillic with a letter that Serbian lacks. І and Ѕ alone stand for I and S.
_FOREIGN = regex.compile(
    r"\p{Greek}+|(?![ІіЅѕ]+$)(?=.*[^А-ИК-ШЂЈЉЊЋЏЀЍа-ик-шђјљњћџѐѝ])\p{Cyrillic}+"
)


def transliterate(text: str, script: str) -> str:
    """Serbian text in "latin" or "cyrillic" script, with composed accents.

    A word that mixes the scripts is read as it looks. One with a letter that Serbian lacks, such
    as w, stays in Latin, and so does a Roman numeral.
    """
    if script not in SCRIPTS:
        raise MrlError(f"Expected the script latin or cyrillic, got {script!r}.")
    text = unicodedata.normalize("NFC", text)
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    text = to_latin(text)
    return text if script == "latin" else _WORD.sub(_word_to_cyrillic, text)


def to_latin(text: str) -> str:
    """Cyrillic letters in Latin, with all else as it is."""
    if not _CYRILLIC.search(text):
        return text
    if _ODD_LETTER.search(text):
        text = _ODD_WORD.sub(_to_latin, text)
    return text.translate(_latin_table())


def find_digraphs(text: str) -> list[int]:
    """The places of the letters that are two in Latin."""
    return [found.start() for found in _DIGRAPH.finditer(text)]


def lookup_form(word: str) -> str:
    """A word in composed, lower-case Latin, which is how the data files spell it."""
    return transliterate(word, "latin").lower()


def cyrillic_lookup_form(word: str) -> str:
    """A Latin word in lower-case Cyrillic, quickly: every dž, lj and nj is one letter."""
    digraphs = word.lower().replace("dž", "џ").replace("lj", "љ").replace("nj", "њ")
    return digraphs.translate(_single_letter_table())


def is_foreign(word: str) -> bool:
    """Whether these letters are all of another alphabet than Serbian's two."""
    return bool(_FOREIGN.fullmatch(word))


def without_diacritics(text: str) -> str:
    """Latin text as it is typed on an English keyboard."""
    return text if text.isascii() else text.translate(_keyboard_table())


def is_cyrillic(text: str) -> bool:
    return len(_CYRILLIC.findall(text)) > len(_LATIN.findall(text))


def in_script_of(model: str, ending: str) -> str:
    """A lower-case Latin ending, in the script and the capitals of the word that it joins."""
    ending = _to_cyrillic(ending) if is_cyrillic(model) else ending
    return ending.upper() if model.isupper() else ending


def _to_latin(found: re.Match[str]) -> str:
    word = found[0]
    latin = _unmix(word).translate(_latin_table())
    if not word.isupper():
        return latin
    # Љ alone is an initial, unless the text around it is all capitals.
    around = found.string[max(0, found.start() - 20) : found.end() + 20]
    return latin.upper() if len(word) > 1 or (around.isupper() and len(around) > 3) else latin


@word_cache
def _unmix(word: str) -> str:
    """Put the look-alike letters into the script of those that belong to one script alone."""
    if not (_LATIN.search(word) and _CYRILLIC.search(word)):
        return word
    dropping, as_cyrillic, as_latin = _look_alike_tables()
    telling = word.translate(dropping)
    if _CYRILLIC.search(telling) and _LATIN.search(telling):
        return word
    return word.translate(as_cyrillic if is_cyrillic(telling or word) else as_latin)


def _word_to_cyrillic(found: re.Match[str]) -> str:
    return found[0] if _is_numeral(found) else _to_cyrillic(found[0])


def _is_numeral(found: re.Match[str]) -> bool:
    """I, VI and LI are words too, and C or M an initial, so their neighbours must tell."""
    word, text = found[0], found.string
    if not _ROMAN.fullmatch(word):
        return False
    words = load_data("alphabet")["like_numerals"]
    if word not in words["words"] + words["abbreviations"] and len(word) > 1:
        return True
    if word in words["abbreviations"] or word in "CDLM":
        return False
    before, after = (
        text[max(0, found.start() - 20) : found.start()],
        text[found.end() : found.end() + 20],
    )
    if (before + after).isupper() or not (before + after).strip():
        return False
    if len(word) > 1:
        return True
    is_initial = re.match(r"\. ?(\w)", after) and after.lstrip(". ")[0].isupper()
    opens_sentence = not re.search(r"[\w,] +$", before)
    return not is_initial and not (opens_sentence and word == "I")


def _to_cyrillic(word: str) -> str:
    lower = word.lower()
    for marked in load_data("alphabet")["split_digraphs"]:
        lower = lower.replace(marked.replace("|", ""), marked)
    table = _cyrillic_table()
    letters = [letter for letter in re.findall("lj|nj|dž|.", lower) if letter != "|"]
    if not all(letter in table for letter in letters):
        return word
    written, at = [], 0
    for letter in letters:
        written.append(table[letter].upper() if word[at].isupper() else table[letter])
        at += len(letter)
    return "".join(written)


@cache
def _look_alike_tables() -> list[dict[int, Any]]:
    latin, cyrillic = load_data("alphabet")["look_alikes"].values()
    dropping = str.maketrans("", "", latin + cyrillic)
    return [dropping, str.maketrans(latin, cyrillic), str.maketrans(cyrillic, latin)]


@cache
def _keyboard_table() -> dict[int, str]:
    plain = load_data("alphabet")["without_diacritics"]
    return str.maketrans(plain | {k.upper(): v.title() for k, v in plain.items()})


@cache
def _latin_table() -> dict[int, str]:
    letters = load_data("alphabet")["letters"]
    return str.maketrans(letters | {k.upper(): v.title() for k, v in letters.items()})


@cache
def _cyrillic_table() -> dict[str, str]:
    return {latin: cyrillic for cyrillic, latin in load_data("alphabet")["letters"].items()}


@cache
def _single_letter_table() -> dict[int, str]:
    return str.maketrans({k: v for k, v in _cyrillic_table().items() if len(k) == 1})
