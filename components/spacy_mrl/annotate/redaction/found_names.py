"""The names that a pipeline found, or came near to finding."""

import math
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

import regex
from spacy.attrs import POS
from spacy.parts_of_speech import IDS as UNIVERSAL_POS
from spacy.tokens import Doc, Span, Token

from ...doc.confidence import get_confidence
from ...doc.entities import get_morpheme_ents
from ...doc.exact_chars import get_exact_chars
from ...doc.store.chances import list_near_misses
from ...doc.token_morphemes import get_morphemes
from ...errors import MrlError
from ...lang.serbian.lexicon import is_listed
from ...lang.serbian.people import find_owner, list_given_genders
from ...names.mentions import PERSON, PLACE, name_kind
from ...text.normalisation import shared_normaliser
from .kinds import CONTACTS

# How likely a word must be to be in a name. They were chosen on dev.
_LEAST_FOR_NAME_LIKE = 0.01
_LEAST_FOR_OTHERS = 0.15
_LEAST_FOR_COMMON = 0.4
NAME_TAGS = ("PROPN", "X")
_CONTENT_TAGS = (*NAME_TAGS, "NOUN", "ADJ", "VERB", "ADV", "INTJ")
_SENTENCE_END = regex.compile(r"(?<=\p{L}{4})[.!?]+\s+")
_BY_RULE = 0.5
"""The confidence in a name that no probability speaks for."""


class Found(NamedTuple):
    start: int
    end: int
    kind: str
    confidence: float
    is_entity: bool = False


class Evidence:
    """Of one Doc, for the kinds that are to be hidden."""

    def __init__(self, doc: Doc, kinds: Container[str]) -> None:
        self._doc, self._kinds = doc, kinds
        self.near_misses: dict[tuple[int, int], dict[str, float]] = defaultdict(dict)
        for start, end, label, probability in list_near_misses(doc):
            if (kind := name_kind(label)) in kinds:
                own = self.near_misses[start, end]
                own[kind] = own.get(kind, 0) + probability

    def list_names(self) -> Iterator[Found]:
        """Entities come first. What follows may overlap them."""
        yield from self._list_entities()
        yield from self._list_doubtful()
        if PERSON in self._kinds and self._doc.lang_ == "sr":
            yield from self._list_possessives()

    def _list_entities(self) -> Iterator[Found]:
        doc = self._doc
        places = {(e.start_char, e.end_char, e.label): e.confidence for e in get_morpheme_ents(doc)}
        for span in doc.ents:  # another component's, which the morphemes may lack
            is_known = (span.start_char, span.end_char, span.label_) in places
            if not is_known and name_kind(span.label_) in self._kinds:
                exact = get_exact_chars(span)
                places.setdefault((*exact, span.label_), get_confidence(span, exact))
        for (start, end, label), confidence in places.items():
            if (kind := name_kind(label)) in self._kinds:
                yield Found(start, end, kind, 1.0 if confidence is None else confidence, True)

    def _list_doubtful(self) -> Iterator[Found]:
        for (start, end), chances in self.near_misses.items():
            total, span = min(sum(chances.values()), 1), cover(self._doc, start, end)
            if (
                span
                and any(map(str.isalpha, span.text))
                and total >= self._find_least(span[0], start)
            ):
                yield Found(start, end, max(chances, key=chances.__getitem__), total)

    def _find_least(self, token: Token, start: int) -> float:
        """How likely this word must be to be in a name, by what else is known of it."""
        pos, kind = find_pos(token, start), name_kind(token.ent_type_)
        if pos not in _CONTENT_TAGS:
            return math.inf
        if kind in (PERSON, PLACE) and kind not in self._kinds:  # the user wants those kept
            return _LEAST_FOR_COMMON
        is_name_like, is_common = pos in NAME_TAGS, False
        if token.doc.lang_ == "sr" and not is_name_like:
            word = shared_normaliser("sr").word(token.text)
            is_known = is_listed(word.lower())
            is_name_like, is_common = (
                word[0].isupper() and not is_known,
                is_known and word.islower(),
            )
        if is_name_like:
            return _LEAST_FOR_NAME_LIKE
        return _LEAST_FOR_COMMON if is_common else _LEAST_FOR_OTHERS

    def _list_possessives(self) -> Iterator[Found]:
        """Adjectives such as Markov and Anina, which a pipeline may leave outside its entities."""
        tags = self._doc.to_array(POS)
        for i in (tags == UNIVERSAL_POS["ADJ"]).nonzero()[0].tolist():
            token = self._doc[i]
            word = shared_normaliser("sr").word(token.text)
            if made := find_owner(word):
                is_capitalised = word.istitle() and "Poss=Yes" in token.morph
                is_known = bool(list_given_genders(made.name)) and not is_listed(word.lower())
                if (is_capitalised and not token.ent_type) or is_known:
                    yield Found(token.idx, token.idx + len(token), PERSON, _BY_RULE)


def require_entities(doc: Doc, kinds: Iterable[str]) -> None:
    if len(doc) and not doc.has_annotation("ENT_IOB") and not CONTACTS.issuperset(kinds):
        raise MrlError(
            "This pipeline finds no entities, so no name would be hidden. Use one that does, such "
            "as he_mrl_sm or sr_mrl_sm."
        )


def cover(doc: Doc, start: int, end: int, label: str = "") -> Span | None:
    """The tokens that have these characters."""
    return doc.char_span(start, end, label, alignment_mode="expand")


def find_pos(token: Token, start: int) -> str:
    """That of the morpheme with this character."""
    return next(
        (m.pos for m in get_morphemes(token) if m.start_char <= start < m.end_char), token.pos_
    )


def join_names(found: Iterable[Found], text: str) -> list[Found]:
    """In the order of the text. Words that are no entity join a name of their kind beside them."""
    joined: list[Found] = []
    for own in sorted(found, key=lambda own: (own.start, not own.is_entity, -own.end)):
        last = joined[-1] if joined else None
        if last and own.start < last.end:
            if own.end > last.end:
                joined[-1] = (own if own.is_entity else last)._replace(
                    start=last.start, end=own.end
                )
        elif (
            last
            and own.kind == last.kind
            and not (own.is_entity and last.is_entity)
            and text[last.end : own.start] in ("", " ", "-")
        ):
            confidence, is_entity = (
                max(own.confidence, last.confidence),
                own.is_entity or last.is_entity,
            )
            joined[-1] = Found(last.start, own.end, own.kind, confidence, is_entity)
        else:
            joined.append(own)
    return joined


def split_at_stops(found: Found, text: str) -> Iterator[Found]:
    """A person's name doesn't go on past the end of a sentence, though a tagger's may."""
    start = found.start
    for stop in (
        _SENTENCE_END.finditer(text, found.start, found.end) if found.kind == PERSON else ()
    ):
        if stop.end() < found.end:
            yield found._replace(start=start, end=stop.start())
            start = stop.end()
    yield found._replace(start=start)
