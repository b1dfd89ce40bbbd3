"""Find email addresses, handles and links in a text, and its numbers with them."""

from collections.abc import Container, Iterator, Mapping

import regex

from ...text.normalisation import shared_normaliser
from .kinds import EMAIL, HANDLE, LINK, Detail
from .numbers import find_numbers

_PART = r"[\w\-]++"
_DOT = r"(?: \. | [ ]? [(\[] (?i: dot ) [)\]] [ ]? )"
_SPELT_AT = r"(?: [ ]? @ [ ] | [ ]? [(\[] (?i: at | et ) [)\]] [ ]? )"
# Hebrew letters before a Latin address are prefixes, as is a hyphen after them.
_ADDRESS = regex.compile(
    rf"""(?V1x)
    (?P<{LINK}> (?i: https?:// | www\. ) [^\s<>"]* [^\s<>".,;:!?)\]'] )
    | (?P<{EMAIL}> (?: [\w--\p{{Hebrew}}] [[\w.+%'\-]--\p{{Hebrew}}]{{0,63}}+
                       (?: @ {_PART} (?: {_DOT} {_PART} )*+
                         | {_SPELT_AT} {_PART} (?: {_DOT} \p{{L}} {_PART} )++ )
                     | (?<!\w) \p{{Hebrew}} [\p{{Hebrew}}\d._]{{2,63}}+
                       @ {_PART} (?: \. {_PART} )++ ) )
    | (?P<{HANDLE}> (?<! [\w--\p{{Hebrew}}] )
                    (?: @ (?= [\d_]{{0,30}}+ \p{{L}} ) \w++ (?: \. (?=[a-z\d]) \w++ )*+ )++ )
    """
)
_MAY_HAVE_ADDRESS = regex.compile(r"(?i)@|://|www\.|[(\[][ae]t[)\]]")
_MAY_HAVE_CONTACT = regex.compile(rf"{_MAY_HAVE_ADDRESS.pattern}|[\d＠]")


def find_contacts(
    text: str, lang: str, kinds: Container[str], known: Mapping[str, str], *, in_field: bool = False
) -> Iterator[Detail]:
    """Some may overlap. `known` and `in_field` are as for `find_numbers`."""
    if not _MAY_HAVE_CONTACT.search(text):
        return
    plain, offsets = shared_normaliser().align(text)
    for detail in (*_find_addresses(plain), *find_numbers(plain, lang, known, in_field=in_field)):
        if detail.kind in kinds:
            yield detail._replace(start=offsets[detail.start], end=offsets[detail.end])


def _find_addresses(text: str) -> Iterator[Detail]:
    for outer in _ADDRESS.finditer(text) if _MAY_HAVE_ADDRESS.search(text) else ():
        is_link, inside = outer.lastgroup == LINK, (outer.start() + len("www."), outer.end())
        for found in (outer, *(_ADDRESS.finditer(text, *inside) if is_link else ())):
            yield Detail(found.start(), found.end(), found.lastgroup, 1.0, found[0].lower())
