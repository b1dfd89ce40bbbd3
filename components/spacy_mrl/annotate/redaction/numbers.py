"""Find phone numbers and national ID numbers among runs of digits, which may hold several."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache

import phonenumbers
import regex
from stdnum.il import idnr
from stdnum.si import emso

from ...lang.hebrew.prefixes import list_stems
from ...lang.naming import FOLDERS, load_naming
from ...names.keys import listed_keys, name_key
from .kinds import ID_NUMBER, PHONE, Detail

_SPACE = regex.compile(r"\p{Zs}")
_OTHER_NUMBER = regex.compile(
    r"""(?x) (?<! \d [./\-]? ) (?:
      [0-3]?\d (?: (\.[ ]?) | [/\-] ) [01]?\d (?: \1 | [/\-] ) (?:19|20)\d\d   # a date
      | (?:19|20)\d\d - [01]\d - [0-3]\d
      | [0-2]?\d (?: :[0-5]\d ){1,2}                                          # a time
      | [0-2]?\d \. [0-5]\d [ ]?-[ ]? [0-2]?\d \. [0-5]\d
      | (?: 0 | [1-9]\d* ) \. \d{4,} (?!\.\d)                                 # a fraction
    ) (?!\d)"""
)
_RUN = regex.compile(r"(?:[+(]{1,2}[ ]?)?\d(?:[ \-./()+]{0,3}\d){5,}+")
_GROUP = regex.compile(r"(?P<lead>\(?\+[ ]?\(?|\()?(?P<digits>\d+)")
_JMBG = regex.compile(r"\d{12,13}|\d{7}[ \-/]\d{6}")
_ISRAELI_ID = regex.compile(r"\d{8,9}|\d{7,8}-\d|\d{3}([ \-])\d{3}\1\d{3}")
_CUE_WORD = regex.compile(r"(?:\p{L}\. ?)+\p{L}\b|[\p{L}\"']+")
_CUE_CHARACTERS, _CUE_WORDS = 40, 4
_FEWEST_CUED, _FEWEST_DIALLED, _FEWEST_BARE, _MOST_DIGITS = 6, 8, 9, 17
_LIKELY = 0.9
"""The confidence in a number that looks right, but that nothing verifies."""

Groups = Sequence[regex.Match[str]]


def find_numbers(
    text: str, lang: str, known: Mapping[str, str], *, in_field: bool
) -> Iterator[Detail]:
    """`known` has the kind of each number that the document has elsewhere, by its key.

    `in_field`, where most numbers are a row's own, a short one with a check digit isn't enough.
    """
    text = _OTHER_NUMBER.sub(lambda found: "_" * len(found[0]), _SPACE.sub(" ", text))
    for run in _RUN.finditer(text):
        groups, i = list(_GROUP.finditer(text, *run.span())), 0
        while i < len(groups):
            cue = "" if i else _find_cue(text, run.start(), lang)
            windows = list(_list_windows(groups[i : i + _MOST_DIGITS]))
            ranked = (_judge(text, own, lang, cue, known, in_field) for own in windows)
            found = [(*own, len(w)) for own, w in zip(ranked, windows, strict=True) if own]
            _, detail, n_groups = max(found, default=(0, None, 1))
            if detail:
                yield detail
            i += n_groups


def _list_windows(groups: Groups) -> Iterator[Groups]:
    """The numbers that may open with the first group. A whole one ends where another opens."""
    n_digits = 0
    for size, group in enumerate(groups, 1):
        if n_digits >= _FEWEST_BARE and _is_dialled(group):
            return
        if (n_digits := n_digits + len(group["digits"])) > _MOST_DIGITS:
            return
        if n_digits >= _FEWEST_CUED:
            yield groups[:size]


def _judge(
    text: str, groups: Groups, lang: str, cue: str, known: Mapping[str, str], in_field: bool
) -> tuple[int, Detail] | None:
    """What these groups are, if anything, and how that ranks among the readings of their start."""
    start, end = groups[0].start(), groups[-1].end()
    written, key = text[start:end], str(int("".join(group["digits"] for group in groups)))
    if _is_id_number(written, lang, in_field) and cue != PHONE:
        return 5, Detail(start, end, ID_NUMBER, 1.0, key)
    if cue == ID_NUMBER:
        is_whole = len(groups) == 1 or " " not in written
        return 3 + is_whole, Detail(start, end, ID_NUMBER, _LIKELY, key)
    if key in known:
        return 3, Detail(start, end, known[key], _LIKELY, key)
    if phone := _read_phone(groups, written, lang, in_field):
        is_valid = phonenumbers.is_valid_number(phone)
        confidence = 1.0 if is_valid else _LIKELY
        return 1 + is_valid, Detail(start, end, PHONE, confidence, str(phone.national_number))
    return (0, Detail(start, end, PHONE, _LIKELY, key)) if cue else None


def _is_id_number(written: str, lang: str, in_field: bool) -> bool:
    """By its check digit. A spreadsheet drops the zero that one may open with."""
    digits = "".join(str(int(char)) for char in written if char.isdecimal())
    if _JMBG.fullmatch(written):  # the library lists the former Yugoslavia's under Slovenia
        return emso.is_valid(digits.zfill(13))
    is_israeli = lang != "sr" and not in_field and _ISRAELI_ID.fullmatch(written)
    return bool(is_israeli and idnr.is_valid(digits))


def _read_phone(
    groups: Groups, written: str, lang: str, in_field: bool
) -> phonenumbers.PhoneNumber | None:
    """One that opens with 0, + or a country's code need only have a possible length. Any other
    must be written as one word, and be in use.
    """
    n_digits, regions = sum(len(group["digits"]) for group in groups), _list_regions(lang)
    codes = tuple(str(phonenumbers.country_code_for_region(region)) for region in regions)
    if written.startswith(codes) and n_digits > _FEWEST_BARE + 1 and "." not in written:
        written = f"+{written}"
    is_dialled = _is_dialled(groups[0]) or written.startswith("+")
    is_bare = len(groups) == 1 and n_digits >= _FEWEST_BARE and not in_field
    readings = []
    for region in regions if is_bare or (is_dialled and n_digits >= _FEWEST_DIALLED) else ():
        with suppress(phonenumbers.NumberParseException):
            readings.append(phonenumbers.parse(written, region))
    possible = filter(phonenumbers.is_possible_number, readings if is_dialled else ())
    return next(filter(phonenumbers.is_valid_number, readings), None) or next(possible, None)


def _is_dialled(group: regex.Match[str]) -> bool:
    return "+" in (group["lead"] or "") or group["digits"].startswith("0")


def _find_cue(text: str, start: int, lang: str) -> str:
    """The kind that the words just before a number announce, or ""."""
    before = regex.split(r"\d", text[max(0, start - _CUE_CHARACTERS) : start])[-1]
    for word in reversed(_CUE_WORD.findall(before)[-_CUE_WORDS:]):
        key = name_key(word, lang).replace(" ", "")
        stems = list_stems(key) if lang == "he" else [key]
        for kind, section in (ID_NUMBER, "id_cues"), (PHONE, "phone_cues"):
            if not listed_keys(lang, section).isdisjoint(stems):
                return kind
    return ""


@cache
def _list_regions(lang: str) -> list[str]:
    return load_naming(lang).phone_regions or [load_naming(own).phone_regions[0] for own in FOLDERS]
