"""`spacy_mrl.redact`, and the redaction of a document that is in several Docs."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from urllib.parse import unquote

import regex
from spacy.tokens import Doc

from ...names.keys import WORD
from ...names.linking import Linker, Referent
from ...names.mentions import read_mention
from ...names.pseudonyms import Pseudonyms, check_language
from ...text.verbatim import is_address
from .contacts import find_contacts
from .found_names import Evidence, Found, cover, join_names, require_entities, split_at_stops
from .kinds import CONTACTS, HANDLE, ID_NUMBER, LINK, PHONE, Detail, choose_kinds
from .other_forms import KnownNames, list_keys

TAG = regex.compile(r"\[[A-Z]{2,20}_\d{1,6}\]")
_MAYBE_ADDRESS = regex.compile(r"(?<![^\s.@#/])[^\s.@#/]*+[.@#/]\S++")
_ACCOUNT = regex.compile(r"\w[\w.]*\w")


@dataclass
class Hidden:
    """One person, place or contact detail, as a key lists it."""

    tag: str
    kind: str
    name: str
    replacements: dict[str, str] = field(default_factory=dict)
    """What took the place of each of its spellings."""


def redact(doc: Doc, *, labels: Iterable[str] | None = None, pseudonyms: bool = False) -> str:
    """The Doc's text with a numbered tag, or with `pseudonyms` another name, for each thing hidden.

    `labels` are by default PER, LOC, EMAIL, HANDLE, PHONE and ID.
    """
    if not isinstance(doc, Doc):
        raise TypeError(f"Expected a Doc, as nlp(text) gives it, got {type(doc).__name__}.")
    strings: Any = doc.vocab.strings  # our components put their labels there
    kinds = choose_kinds(labels, strings)
    require_entities(doc, kinds)
    (text,) = Redaction(lambda: [doc], doc.lang_, kinds).write(pseudonyms=pseudonyms)
    return text


def find_details(doc: Doc, kinds: Collection[str]) -> list[Detail]:
    require_entities(doc, kinds)
    return Redaction(lambda: [doc], doc.lang_, kinds).details[0]


class Redaction:
    """It reads the Docs twice, for the names and then for their other forms, and keeps none."""

    def __init__(
        self, list_docs: Callable[[], Iterable[Doc]], lang: str, kinds: Collection[str]
    ) -> None:
        self._lang, self._kinds, self._known = lang, kinds, KnownNames(lang)
        self.texts: list[str] = []
        self.hidden: dict[object, Hidden] = {}
        self._numbers: dict[str, str] = {}
        """The kinds of those that were found, by their keys."""
        self._handles: set[str] = set()
        self._counts = Counter[str]()
        first = [self._read_names(doc) for doc in list_docs()]
        self.details = [
            self._complete(*own) for own in zip(list_docs(), self.texts, first, strict=True)
        ]
        """For each text, in its order. None overlaps another."""

    def write(self, *, pseudonyms: bool = False) -> list[str]:
        mentions = [d.mention for details in self.details for d in details if d.mention]
        referents = Linker(self._lang).link(mentions)
        others = self._draw_pseudonyms(referents) if pseudonyms else None
        in_order, written = iter(referents), []
        for text, details in zip(self.texts, self.details, strict=True):
            new = [self._replace(text, d, d.mention and next(in_order), others) for d in details]
            written.append(_splice(text, details, new))
        return written

    def scrub(self, text: str, *, whole_words: bool = False) -> str:
        """For what goes with the document, such as its ID: take out what was hidden in it."""
        found = join_names(self._known.find_in_raw(text, whole_words=whole_words), text)
        contacts = find_contacts(text, self._lang, self._kinds, self._numbers, in_field=True)
        details = _without_overlaps([*contacts, *(Detail(*own[:4]) for own in found)])
        if not details and "%" in text and self._is_telling(text):
            return f"[{LINK}]"
        return _splice(text, details, (f"[{detail.kind}]" for detail in details))

    def _read_names(self, doc: Doc) -> dict[Found, Detail]:
        self.texts.append(text := doc.text)
        for contact in find_contacts(text, self._lang, self._kinds, {}):
            if contact.kind in (PHONE, ID_NUMBER):
                self._numbers.setdefault(contact.key, contact.kind)
            elif contact.kind == HANDLE:
                self._handles.add(contact.key.lstrip("@"))
        if CONTACTS.issuperset(self._kinds):
            return {}
        in_tags = {i for tag in TAG.finditer(text) for i in range(*tag.span())}
        listed = Evidence(doc, self._kinds).list_names()
        found = join_names((own for own in listed if not {own.start, own.end - 1} <= in_tags), text)
        found = [part for own in found for part in split_at_stops(own, text)]
        details = {own: _describe(doc, own) for own in found}
        for detail in details.values():
            if detail.mention:
                self._known.add(detail.mention, detail.confidence)
        return details

    def _complete(self, doc: Doc, text: str, names: dict[Found, Detail]) -> list[Detail]:
        near_misses = {end for _, end in Evidence(doc, self._kinds).near_misses}
        covered = {own.end for own in names}
        forms = self._known.find(doc, text, near_misses, covered)
        found = join_names([*names, *forms], text)
        details = [names.get(own) or _describe(doc, own) for own in found]
        contacts = find_contacts(text, self._lang, self._kinds, self._numbers)
        return _without_overlaps([*contacts, *self._find_telling_links(doc, text), *details])

    def _find_telling_links(self, doc: Doc, text: str) -> Iterator[Detail]:
        for found in _MAYBE_ADDRESS.finditer(text):
            for token in cover(doc, *found.span()) or ():
                if is_address(token.text) and self._is_telling(token.text):
                    start = token.idx + regex.match(r"\p{Hebrew}*", token.text).end()
                    yield Detail(start, token.idx + len(token), LINK, 1.0, token.text)

    def _is_telling(self, link: str) -> bool:
        """Whether it spells something that is hidden. A browser writes other alphabets with %."""
        plain = unquote(link)
        contacts = find_contacts(
            plain, self._lang, {*self._kinds} - {LINK}, self._numbers, in_field=True
        )
        has_handle = not self._handles.isdisjoint(_ACCOUNT.findall(plain.lower()))
        return has_handle or any(contacts) or any(self._known.find_in_raw(plain))

    def _replace(
        self, text: str, detail: Detail, referent: Referent | None, others: Pseudonyms | None
    ) -> str:
        written, subject = text[detail.start : detail.end], referent or (detail.kind, detail.key)
        if subject not in self.hidden:
            kind, name = referent.fullest[2:4] if referent else (detail.kind, written)
            self.hidden[subject] = Hidden(self._make_tag(kind), kind, name)
        hidden = self.hidden[subject]
        new = (
            others
            and referent
            and detail.mention
            and others.write(written, detail.mention, referent)
        )
        hidden.replacements[written] = new or hidden.tag
        return new or hidden.tag

    def _make_tag(self, kind: str) -> str:
        """The next that the text doesn't have already."""
        while True:
            self._counts[kind] += 1
            if (tag := f"[{kind}_{self._counts[kind]}]") not in self._earlier_tags:
                return tag

    @cached_property
    def _earlier_tags(self) -> set[str]:
        return {tag for text in self.texts for tag in TAG.findall(text)}

    def _draw_pseudonyms(self, referents: list[Referent]) -> Pseudonyms:
        words = {word for text in self.texts for word in WORD.findall(text)}
        taken = {key for word in words for key in list_keys(word, self._lang)}
        is_plain = all(word.isascii() for word in words) and _lacks_diacritics(words)
        return Pseudonyms(
            check_language(self._lang), dict.fromkeys(referents), taken, is_plain=is_plain
        )


def _lacks_diacritics(words: Iterable[str]) -> bool:
    """A short text may have none by chance, but not if it has a surname in -ic."""
    return any(regex.search("(?i)[a-z]{3}ic(?:a|u|em|eva)?$", word) for word in words)


def _describe(doc: Doc, found: Found) -> Detail:
    span = cover(doc, found.start, found.end, found.kind)
    return Detail(*found[:4], mention=read_mention(span, found[:2]) if span else None)


def _without_overlaps(details: list[Detail]) -> list[Detail]:
    """Of two that overlap, the one that starts first, or else the longer, takes in the other."""
    kept: list[Detail] = []
    for detail in sorted(details, key=lambda own: (own.start, -own.end)):
        if not kept or kept[-1].end <= detail.start:
            kept.append(detail)
        elif kept[-1].end < detail.end:
            last = kept[-1]
            kept[-1] = last._replace(end=detail.end, key=last.key or str(last.start), mention=None)
    return kept


def _splice(text: str, details: list[Detail], replacements: Iterable[str]) -> str:
    parts, done = list[str](), 0
    for detail, new in zip(details, replacements, strict=True):
        parts += text[done : detail.start], new
        done = detail.end
    return "".join(parts) + text[done:]
