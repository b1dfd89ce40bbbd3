"""Where a prediction on gold tokens differs from the gold, for a person to read."""

from collections import Counter
from collections.abc import Iterable, Iterator

from spacy.tokens import Doc

from ...doc.entities import get_morpheme_ents
from ...doc.morpheme import Morpheme
from ...doc.token_morphemes import has_morphemes
from ...doc.token_view import analyses
from ...scoring.categories import likeliest_category
from ...scoring.multiset import ASPECTS
from ...text.normalisation import shared_normaliser
from .items import Chips, Mistake

_Entity = tuple[int, int, str]
_TOKEN_ERRORS = {"seg": "segments", "pos": "POS", "feats": "features"}


def list_errors(gold: Doc, predicted: Doc) -> Iterator[Mistake]:
    expected, found = likeliest_category(gold), likeliest_category(predicted)
    if gold.cats and expected != found:
        yield _error("category", 0, 0, [["", expected]], [["", found]])
    if has_morphemes(gold):
        yield from _token_errors(gold, predicted)
    if gold.has_annotation("ENT_IOB"):
        yield from _entity_errors(gold, predicted)


def _token_errors(gold: Doc, predicted: Doc) -> Iterator[Mistake]:
    """A token is listed for the first thing that is wrong with it."""
    normalise = shared_normaliser(gold.lang_).word
    for (token, expected), (_, found) in zip(analyses(gold), analyses(predicted), strict=True):
        normalised = [
            [m._replace(form=normalise(m.form)) for m in side] for side in (expected, found)
        ]
        for name, kind in _TOKEN_ERRORS.items():
            first, second = (Counter(map(ASPECTS[name], side)) for side in normalised)
            if first != second:
                pairs = (expected, found), (found, expected)
                shown = ([_show(m, other, kind) for m in side] for side, other in pairs)
                yield _error(kind, token.idx, token.idx + len(token), *shown)
                break


def _show(morpheme: Morpheme, others: Iterable[Morpheme], kind: str) -> list[str]:
    """An error of features shows just those that the other side lacks."""
    shared = {f for m in others if m.form == morpheme.form for f in m.feats.split("|")}
    feats = [f for f in morpheme.feats.split("|") if kind == "features" and f not in shared]
    return [morpheme.form, *filter(None, [morpheme.pos or morpheme.tag, *feats])]


def _entity_errors(gold: Doc, predicted: Doc) -> Iterator[Mistake]:
    """Each gold entity that wasn't found, and each found one that touches none of those."""
    sides = [(get_morpheme_ents(doc), doc.ents) for doc in (gold, predicted)]
    if all(of_morphemes or not of_tokens for of_morphemes, of_tokens in sides):
        expected, found = ([(e.start_char, e.end_char, e.label) for e in s] for s, _ in sides)
    else:
        expected, found = ([(e.start_char, e.end_char, e.label_) for e in s] for _, s in sides)
    text = gold.text

    def show(entities: Iterable[_Entity]) -> Chips:
        return [[text[start:end], label] for start, end, label in entities]

    def touching(entity: _Entity, others: list[_Entity]) -> list[_Entity]:
        return [other for other in others if other[0] < entity[1] and entity[0] < other[1]]

    missed = [entity for entity in expected if entity not in found]
    for entity in missed:
        near = touching(entity, found)
        kind = "wrong entity" if near else "missed entity"
        yield _error(kind, entity[0], entity[1], show([entity]), show(near))
    for entity in found:
        if entity not in expected and not touching(entity, missed):
            yield _error("extra entity", entity[0], entity[1], [], show([entity]))


def _error(kind: str, start: int, end: int, gold: Chips, predicted: Chips) -> Mistake:
    return Mistake(kind=kind, start=start, end=end, gold=gold, predicted=predicted)
