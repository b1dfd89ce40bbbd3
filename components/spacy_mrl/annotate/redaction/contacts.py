"""Find email addresses, handles, links, phone numbers and national ID numbers in a text."""

import sys
from collections.abc import Container, Iterator
from functools import cache

import phonenumbers
import regex
from stdnum.il import idnr
from stdnum.si import emso

from ...lang.naming import FOLDERS, load_naming
from ...names.keys import listed_keys, name_key, split_name
from ...text.normalisation import shared_normaliser
from .kinds import EMAIL, HANDLE, ID_NUMBER, LINK, PHONE, Detail

_HOST = r"[\w\-]++(?:\.[\w\-]++)++"
# Hebrew letters before a Latin address are prefixes, as is a hyphen after them.
_ADDRESS = regex.compile(
    rf"""(?V1x)
    (?P<{LINK}> (?i: https?:// | www\. ) [^\s<>"]* [^\s<>".,;:!?)\]'] )
    | (?P<{EMAIL}> (?: [\w--\p{{Hebrew}}] [[\w.+%'\-]--\p{{Hebrew}}]{{0,63}}+
                     | (?<!\w) \p{{Hebrew}} [\p{{Hebrew}}\d._]{{0,63}}+ )
                   (?: @ | [ ]? [(\[] (?i: at | et ) [)\]] [ ]? ) {_HOST} )
    | (?P<{HANDLE}> (?<! [\w--\p{{Hebrew}}] ) @ (?= [\d_]{{0,30}}+ \p{{L}} ) \w++
                    (?: \. (?=[a-z]) \w++ )* (?: @ {_HOST} )? )
    """
)
_MAY_HAVE_ADDRESS = regex.compile(r"(?i)@|://|www\.|[(\[][ae]t[)\]]")
_NUMBERS = regex.compile(r"[+(]{0,2}\d(?:[ \-./()]{0,3}\d){4,}+")
_DATE = regex.compile(r"(?<!\d)[0-3]?\d(?:(\. ?)|[/\-])[01]?\d(?:\1|[/\-])(?:19|20)\d\d(?!\d)")
_AMOUNT = regex.compile(r"[1-9]\d{0,2}(?:[. ]\d{3})+")
_ID_SHAPE = regex.compile(
    r"(?<![\d+]|\d[.,])(?:\d{12,13}|\d{7}[ \-/]\d{6}|\d{8,9}|\d{7,8}-\d)(?![.,]?\d)"
)
_CUE_CHARACTERS, _CUE_WORDS = 40, 4
_CUED_DIGITS = range(6, 16)
_LIKELY = 0.9
"""The confidence in a number that looks right, but that nothing verifies."""


def find_contacts(text: str, lang: str, kinds: Container[str]) -> Iterator[Detail]:
    """Some may overlap. An ID number comes before a phone number with the same digits."""
    if not regex.search(r"[\d@＠/\[(]|www", text, regex.IGNORECASE):
        return
    plain, offsets = shared_normaliser().align(text)
    for detail in (*_find_addresses(plain), *_find_numbers(plain, lang)):
        if detail.kind in kinds:
            yield detail._replace(start=offsets[detail.start], end=offsets[detail.end])


def _find_addresses(text: str) -> Iterator[Detail]:
    for found in _ADDRESS.finditer(text) if _MAY_HAVE_ADDRESS.search(text) else ():
        yield Detail(found.start(), found.end(), found.lastgroup, 1.0, found[0].lower())
        if found.lastgroup == LINK:  # it may hold the others
            for inner in _ADDRESS.finditer(text, found.start() + len("www."), found.end()):
                yield Detail(inner.start(), inner.end(), inner.lastgroup, 1.0, inner[0].lower())


def _find_numbers(text: str, lang: str) -> Iterator[Detail]:
    for run in _NUMBERS.finditer(text):
        start, written = run.start(), _DATE.sub(lambda date: "_" * len(date[0]), run[0])
        found = [
            *_find_id_numbers(text, run.start(), run.end(), lang),
            *_find_phones(written, start, lang),
        ]
        digits = _digits(run[0])
        if len(digits) in _CUED_DIGITS and written == run[0] and (kind := _cue(text, start, lang)):
            if not any(own.kind == kind for own in found):
                yield Detail(run.start(), run.end(), kind, _LIKELY, digits)
            found.sort(key=lambda own: own.kind != kind)
        yield from found


def _find_id_numbers(text: str, start: int, end: int, lang: str) -> Iterator[Detail]:
    """By their check digits. A spreadsheet drops the zero that one may open with."""
    for found in _ID_SHAPE.finditer(text, start, end + 2):
        digits = _digits(found[0])
        # The former Yugoslavia has one scheme, which the library lists under Slovenia.
        is_jmbg = len(digits) > 11 and emso.is_valid(digits.zfill(13))
        if is_jmbg or (len(digits) < 10 and lang != "sr" and idnr.is_valid(digits)):
            yield Detail(found.start(), found.end(), ID_NUMBER, 1.0, digits.lstrip("0"))


def _find_phones(written: str, start: int, lang: str) -> Iterator[Detail]:
    """One that opens with 0 or + need only have a possible length. Any other must be in use."""
    for region in _list_regions(lang):
        leniency = phonenumbers.Leniency.POSSIBLE
        for found in phonenumbers.PhoneNumberMatcher(written, region, leniency, sys.maxsize):
            raw, number = found.raw_string, found.number
            is_valid, n_digits = phonenumbers.is_valid_number(number), len(_digits(raw))
            is_dialled = raw.lstrip("( ").startswith(("0", "+")) and n_digits > 7
            is_whole = is_valid and n_digits > 8 and not _AMOUNT.fullmatch(raw)
            if is_dialled or is_whole:
                place, key = (start + found.start, start + found.end), str(number.national_number)
                yield Detail(*place, PHONE, 1.0 if is_valid else _LIKELY, key)


def _cue(text: str, start: int, lang: str) -> str:
    """The kind that the words just before a number announce, or ""."""
    before = regex.split(r"\d", text[max(0, start - _CUE_CHARACTERS) : start])[-1]
    for key in reversed([name_key(word, lang) for word in split_name(before)[-_CUE_WORDS:]]):
        for kind, section in (ID_NUMBER, "id_cues"), (PHONE, "phone_cues"):
            if not listed_keys(lang, section).isdisjoint(
                key[n:] for n in range(3 if lang == "he" else 1)
            ):
                return kind
    return ""


@cache
def _list_regions(lang: str) -> list[str]:
    return load_naming(lang).phone_regions or [load_naming(own).phone_regions[0] for own in FOLDERS]


def _digits(text: str) -> str:
    return "".join(str(int(char)) for char in text if char.isdecimal())
