"""Hand the morphemes of merged and split tokens to the tokens that now hold their letters.

spaCy tells nobody of a retokenising, so this is done when a token is first found without a record.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from spacy.tokens import Doc, Token

from . import storage
from .biose import spread_tag
from .morpheme import Morpheme
from .words import word_tokens

# The start and length of each token that had no record when its Doc was last looked over.
_unanalysed: WeakKeyDictionary[Doc, set[tuple[int, int]]] = WeakKeyDictionary()


class Tagged(NamedTuple):
    morpheme: Morpheme
    inner_tags: Sequence[str]


class Placed(NamedTuple):
    token: Token
    tagged: Tagged


def follow_tokens(token: Token) -> bool:
    """Look over the Doc of a token that has no record. Returns whether any morphemes moved."""
    doc = token.doc
    if not doc.user_data or (token.idx, len(token)) in _unanalysed.get(doc, ()):
        return False
    places = {(t.idx, len(t)) for t in doc}
    records = sorted(storage.token_records(doc, storage.MORPHEMES))
    has_moved = any((r.start, len(r.text)) not in places for r in records)
    if has_moved:
        _move_morphemes(doc, records)
    _unanalysed[doc] = {(t.idx, len(t)) for t in doc if storage.load(t, storage.MORPHEMES) is None}
    return has_moved


def _move_morphemes(doc: Doc, records: Sequence[storage.TokenRecord]) -> None:
    inner = {record.start: record for record in storage.token_records(doc, storage.INNER_TAGS)}
    words = word_tokens(doc)
    starts, ends = [t.idx for t in words], [t.idx + len(t) for t in words]
    divided = []
    covered = 0
    for record in records:
        for name in (storage.MORPHEMES, storage.INNER_TAGS):
            storage.discard_at(doc, name, record.start)
        if record.start < covered:  # left from before the token that holds it was analysed anew
            continue
        covered = record.start + len(record.text)
        for tagged in _read(record, inner.get(record.start)):
            # An unwritten morpheme goes with the next letter or, at its token's end, the last.
            start = min(tagged.morpheme.start_char, covered - 1)
            end = max(tagged.morpheme.end_char, start + 1)
            tokens = words[bisect_right(ends, start) : bisect_left(starts, end)]
            divided.append(_divide(tagged, tokens))
    write_divided(doc, divided)


def write_divided(doc: Doc, divided: Iterable[Sequence[Placed]]) -> None:
    """Store the parts of each of a Doc's morphemes, with the numbers that its tree now needs."""
    sentences: list[list[Sequence[Placed]]] = [[]]
    for parts in filter(None, divided):
        if parts[0].tagged.morpheme.id == 1:
            sentences.append([])
        sentences[-1].append(parts)
    held = defaultdict(list)
    for sentence in sentences:
        for token, tagged in _renumber(sentence):
            held[token.i].append(tagged)
    for i, own in held.items():
        _write(doc[i], own)


def _read(record: storage.TokenRecord, inner: storage.TokenRecord | None) -> Iterator[Tagged]:
    morphemes = [_shift(Morpheme(*row), record.start) for row in record.payload]
    rows = inner.payload if inner else ()
    holds = [(form, outer) for form, outer, _ in rows] == [(m.form, m.ent_tag) for m in morphemes]
    return map(Tagged, morphemes, [row[2] for row in rows] if holds else [()] * len(morphemes))


def _write(token: Token, own: Sequence[Tagged]) -> None:
    storage.store(token, storage.MORPHEMES, tuple(tuple(_shift(m, -token.idx)) for m, _ in own))
    if any(inner for _, inner in own):
        rows = tuple((m.form, m.ent_tag, tuple(inner)) for m, inner in own)
        storage.store(token, storage.INNER_TAGS, rows)


def _shift(morpheme: Morpheme, by: int) -> Morpheme:
    return morpheme._replace(start_char=morpheme.start_char + by, end_char=morpheme.end_char + by)


def _divide(tagged: Tagged, tokens: Sequence[Token]) -> list[Placed]:
    """A morpheme that a split runs through becomes several, which hang from the first."""
    whole, parts = tagged.morpheme, []
    layers = [spread_tag(tag, len(tokens)) for tag in (whole.ent_tag, *tagged.inner_tags)]
    for i, token in enumerate(tokens):
        start, end = max(whole.start_char, token.idx), min(whole.end_char, token.idx + len(token))
        part = whole._replace(start_char=start, end_char=end, ent_tag=layers[0][i])
        if len(tokens) > 1:
            letters = token.text[start - token.idx : end - token.idx]
            part = part._replace(form=letters, lemma=whole.lemma and letters)
        if i and whole.head is not None:
            part = part._replace(head=whole.id, dep="flat")
        parts.append(Placed(token, Tagged(part, [layer[i] for layer in layers[1:]])))
    return parts


def _renumber(sentence: Sequence[Sequence[Placed]]) -> Iterator[Placed]:
    """Each item has the parts of one morpheme."""
    added_at = [part.tagged.morpheme.id or 0 for parts in sentence for part in parts[1:]]
    for parts in sentence:
        for i, (token, (morpheme, inner)) in enumerate(parts):
            if morpheme.id is not None:
                morpheme = morpheme._replace(
                    id=morpheme.id + bisect_left(added_at, morpheme.id) + i
                )
            if morpheme.head:
                morpheme = morpheme._replace(
                    head=morpheme.head + bisect_left(added_at, morpheme.head)
                )
            yield Placed(token, Tagged(morpheme, inner))
