"""The multiset metric: within each token, morphemes are matched whatever their order."""

from collections.abc import Callable, Hashable, Iterable

from spacy.scorer import PRFScore
from spacy.tokens import Doc
from spacy.training import Example

from ..doc.morpheme import Morpheme
from ..doc.token_view import analyses
from ..doc.words import letters
from ..text.normalisation import shared_normaliser
from .counts import add_multisets, report_all

ASPECTS: dict[str, Callable[[Morpheme], Hashable]] = {
    "seg": lambda m: m.form,
    "pos": lambda m: (m.form, m.pos),
    "feats": lambda m: (m.form, m.pos, frozenset(m.feats.split("|"))),
    "lemma": lambda m: (m.form, m.lemma),
}


def score_multiset(examples: Iterable[Example]) -> dict[str, float | None]:
    """Segments; with POS; with POS and every feature; and with the lemma."""
    return report_all(count_multiset(examples))


def count_multiset(examples: Iterable[Example]) -> dict[str, PRFScore]:
    scores = {f"mset_{name}": PRFScore() for name in ASPECTS}
    for example in examples:
        gold, predicted = _placed(example.reference), _placed(example.predicted)
        # As in the CoNLL 2018 script, any lemma is right where the gold has none.
        unknown = {(place, m.form) for place, m in gold if not m.lemma}
        predicted = [
            (place, m._replace(lemma="") if (place, m.form) in unknown else m)
            for place, m in predicted
        ]
        for name, aspect in ASPECTS.items():
            add_multisets(
                scores[f"mset_{name}"],
                ((place, aspect(morpheme)) for place, morpheme in gold),
                ((place, aspect(morpheme)) for place, morpheme in predicted),
            )
    return scores


def _placed(doc: Doc) -> list[tuple[tuple[int, int], Morpheme]]:
    """Morphemes with their token's place, so that a wrongly cut token matches nothing."""
    placed = []
    start, normalise = 0, shared_normaliser(doc.lang_).word
    for token, morphemes in analyses(doc):
        end = start + len(letters(token))
        placed += [((start, end), m._replace(form=normalise(m.form))) for m in morphemes]
        start = end
    return placed
