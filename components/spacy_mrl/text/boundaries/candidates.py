"""The places in normalised text where a sentence may end, and what the model is told of each."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import regex

from ...lang.sentence_words import load_sentence_words
from ...lang.serbian.lexicon import is_listed
from ...lang.serbian.people import list_given_genders
from ...lang.serbian.resources import load_data
from ...lang.serbian.truecasing import usual_case
from ..normalisation import EMOJI

_STOP = r"[.!?׃]"
_FACE = rf"(?:{EMOJI}|[:;]-?[()]+(?!\S))"
_CLOSER = r"""(?: [)\]] | ["'] | [ ] [)\]] | [ ] ["'] (?!\S) )"""
_FOOTNOTE = r"(?: \[ [^\[\]\n]{1,20} \] | [¹²³⁰⁴-⁹*]+ | (?<= \p{L}{3} \. ) \d{1,2} (?!\S) )"
_LOWER = "a-zčćđšžא-ת"  # passed over in runs, for speed
_CANDIDATE = regex.compile(
    rf"""
    [{_LOWER}] (?: [{_LOWER} ,]* [{_LOWER}] )? (*SKIP)(*FAIL)
    | (?P<mark> (?: {_FACE} | {_STOP} | [:;] (?=\s) | [-–—] (?: [ ] [-–—] )++ )
              (?: {_STOP} | {_CLOSER} | {_FOOTNOTE} | [ ]? {_FACE} )*+ ) (?P<gap> \s*+ )
    | (?<=\S) (?= [^\S\n]*+ \n ) (?P<gap> \s++ )
    | (?<= [\p{{L}}\p{{N}}"] ) (?P<gap> [ ] ) (?= "? (?P<capitalised> \p{{Lu}} \p{{Ll}}* ) \b )
    """,
    regex.VERBOSE,
)
_TOKEN = regex.compile(r"\w+(?:[.'\"]\w+)*|\n|\S")
_FACES, _NOTES = regex.compile(_FACE), regex.compile(_FOOTNOTE, regex.VERBOSE)
_ITEM = regex.compile(r"[^\S\n]*(?:[^\w\s\"'(]|\(?\w{1,2}[.)])[^\S\n]")
_OPENING_QUOTE = regex.compile(r'(?r)(?<!\S)"(?=\w)')
_LINE = regex.compile(r"\S.*")
_ROMAN = regex.compile("[IVXL]+")
_PLACES = ("-3", "-2", "-1", "1", "2", "3")
_CONTEXT = 60
_LONGEST_LINE = 200
_PLAIN_WORD = 7
_WHOLE_WORD_STOPS = {
    "he": regex.compile(r"(?<=(?:^|\s)([א-ת]{3,6}))\. [\w+@]"),
    "sr": regex.compile(r"(?<=\s(\p{Lu}\p{Ll}{1,4}[aeiou]))\. [\w+@]"),
}
_MAY_BE_SHORTENED = ("short_word", "letter", "title", "letter_name")


class Candidate(NamedTuple):
    start: int
    end: int
    """With `start`, the punctuation, which may be none."""
    following: int
    """Where the next sentence would start."""


def find_candidates(text: str, lang: str) -> Iterator[Candidate]:
    """`text` has no line break but \\n."""
    for found in _CANDIDATE.finditer(text):
        start, (end, following) = found.start(), found.span("gap")
        if following == len(text) or text[following] in ";:" or not start:
            continue
        if word := found["capitalised"]:  # a headline may run into its text with no stop
            is_shouted = text[max(0, start - 2) : start].isupper() and word.isupper()
            if lang != "sr" or is_shouted or not is_listed(word.lower()):
                continue
            if _is_in_name(text[max(0, start - _CONTEXT) : start].rpartition(" ")[2], word):
                continue
        elif end == following and not text[end].isalpha():
            continue
        if text[following] != "," or text.startswith(",,", following):
            yield Candidate(start, end, following)


def _is_in_name(before: str, word: str) -> bool:
    """A common word after a given name is a surname: Ana Kovač. An adjective agrees with it."""
    is_adjective = bool(regex.search(load_data("case_forms")["agreeing_pair"], f"{before} {word}"))
    return before.istitle() and (is_adjective or bool(list_given_genders(before)))


def is_plain_end(text: str, at: Candidate, lang: str) -> bool:
    """A stop after a long word, with no lower case next, needs no model.

    Hebrew shortens words with a geresh, but for a few listed ones, so there three letters will do.
    So they will in a Serbian name that ends in a vowel, since words are shortened to a consonant.
    """
    if whole := _WHOLE_WORD_STOPS[lang].match(text, at.start):
        return _load_classes(lang).get(whole[1].lower()) not in _MAY_BE_SHORTENED
    is_stop = text[at.start : at.following].rstrip("\n") in (".", ". ") and at.end < at.following
    following, word = text[at.following], text[max(0, at.start - _PLAIN_WORD) : at.start]
    is_long = len(word) == _PLAIN_WORD and word.isalpha()
    return is_stop and is_long and following.isalpha() and not following.islower()


def list_features(text: str, at: Candidate, sentence_start: int, lang: str) -> list[str]:
    behind = text[max(sentence_start, at.start - _CONTEXT) : at.start]
    ahead = text[at.following : at.following + _CONTEXT]
    before, after = ["", "", "", *_split(behind)], [*_split(ahead), "", "", "", ""]
    opener = after.pop(0) if not after[0][0].isalnum() else ""
    mark = _describe_mark(text[at.start : at.end])
    gap = "line" if "\n" in text[at.end : at.following] else "space" * (at.end < at.following)
    sentence = text[max(sentence_start, at.start - _LONGEST_LINE) : at.start]
    so_far = sentence.lower().split()
    around = text[max(0, at.start - _LONGEST_LINE) : at.start] + ahead
    features = [
        f"lang {lang}",
        f"gap {gap}",
        f"mark {mark}",
        f"mark and gap {mark} {gap}",
        f"last of mark {mark[-1:]}",
        f"spaced mark {text[at.start - 1] == ' '}",
        f"opener {opener}",
        f"length {len(so_far).bit_length()}",
        f"has verb {not _list_auxiliaries(lang).isdisjoint(so_far)}",
        f"in quotes {sentence.count(chr(34)) % 2}",
        f"quotation {_describe_quotation(sentence)} {mark[-1:]}",
        f"in brackets {sentence.count('(') > sentence.count(')')}",
        f"opens as item {bool(_ITEM.match(sentence))}",
        f"case {'lower' if around.islower() else 'upper' if around.isupper() else 'mixed'}",
    ]
    for place, word in zip(_PLACES, before[-3:] + after[:3], strict=True):
        features += _describe(place, word, lang)
    return features + _describe_lines(text, at, after[0]) if gap == "line" else features


def _split(text: str) -> list[str]:
    tokens: list[str] = []
    for part in text.split(" "):
        tokens += [part] if part.isalpha() else _TOKEN.findall(part)
    return tokens


@cache
def _load_classes(lang: str) -> dict[str, str]:
    """The first of the language's lists that has each word, as it is or else behind a prefix."""
    listed = load_sentence_words(lang)
    return {
        prefix + word: name
        for prefix in reversed(["", *listed.prefixes])
        for name, words in reversed(listed.classes.items())
        for word in words
    }


@cache
def _list_auxiliaries(lang: str) -> set[str]:
    return {word for word, name in _load_classes(lang).items() if name == "auxiliary"}


@lru_cache(2**10)
def _describe_mark(mark: str) -> str:
    mark = _NOTES.sub("N", _FACES.sub("E", mark)).replace(" ", "")
    return regex.sub(r"([^.])\1+|(\.\.)\.+", r"\1\2", mark)[:4]


@lru_cache(2**12)
def _describe(place: str, word: str, lang: str) -> list[str]:
    return [f"{place} {part}" for part in _describe_word(word, lang, is_far="3" in place)]


def _describe_word(word: str, lang: str, *, is_far: bool) -> list[str]:
    if word.isdecimal():
        return ["shape number", f"digits {min(len(word), 5)} {word[0] if len(word) == 4 else ''}"]
    if not word[:1].isalnum():
        return [f"shape {word}"]
    lower = word.lower()
    case = "upper" if word.isupper() else "title" if word[0].isupper() else "lower"
    shape = "Roman" if _ROMAN.fullmatch(word) else case if word[0].isalpha() else "figures"
    features = [
        f"shape {shape}{'.' * ('.' in word)}",
        f"class {_load_classes(lang).get(lower, '')}",
    ]
    if is_far:
        return features
    features += [f"letters {min(len(word), 7)}", f"word {lower}"]
    if lang == "sr":
        features.append(f"listed {is_listed(lower)} {is_listed(word.capitalize())}")
        features.append(f"usually a name {(usual_case(lower) or lower) != lower}")
    return [*features, f"first {lower[0]}", f"last {lower[-1]}", f"last two {lower[-2:]}"]


def _describe_quotation(sentence: str) -> str:
    """Speech opens a sentence or follows a colon. A title or a phrase follows a word."""
    opening = '"' in sentence and _OPENING_QUOTE.search(sentence)
    before = sentence[: opening.start()].rstrip()[-1:] if opening else "none"
    return "after a word" if len(before) == 1 and before.isalnum() else before


def _describe_lines(text: str, at: Candidate, next_word: str) -> list[str]:
    """Wrapped lines are about as wide as each other, and have no room for the next word."""
    reach = 3 * _LONGEST_LINE
    above = _LINE.findall(text, max(0, at.end - reach), at.end)[-3:] or [""]
    below = _LINE.findall(text, at.following, at.following + reach)[:3]
    own, widest = len(above[-1]), max(map(len, above + below))
    n_full = sum(len(line) > 0.8 * widest for line in above + below[:-1])
    return [
        f"width {min(own // 8, 17)}",
        f"widest {min(widest // 8, 17)}",
        f"fullness {min(10 * (own + len(next_word) + 1) // widest, 10)}",
        f"full lines {n_full} of {len(above + below)}",
        f"items {bool(_ITEM.match(above[-1]))} {bool(_ITEM.match(below[0]))}",
        *(f"line {i} ends {line.rstrip()[-1:] in '.!?'}" for i, line in enumerate(below)),
        f"above ends {len(above) > 1 and above[-2].rstrip()[-1:] in '.!?:;'}",
    ]
