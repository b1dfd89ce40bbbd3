"""Micro-averaged F1 of multisets: the morphemes of each token, and the mentions of each Doc."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping

from spacy.scorer import PRFScore
from spacy.tokens import Doc
from spacy.training import Example

from ..doc.biose import tags_to_spans
from ..doc.entity_layers import get_entity_layers
from ..doc.morpheme import Morpheme
from ..doc.token_view import analyses
from ..doc.words import letters
from ..text.normalisation import shared_normaliser

_Mentions = list[tuple[str, str]]
_Aspects = Mapping[str, Callable[[Morpheme], Hashable]]

ASPECTS: _Aspects = {
    "seg": lambda m: m.form,
    "pos": lambda m: (m.form, m.pos),
    "feats": lambda m: (m.form, m.pos, frozenset(m.feats.split("|"))),
    "lemma": lambda m: (m.form, m.lemma),
}


def add_multisets(score: PRFScore, gold: Iterable[Hashable], predicted: Iterable[Hashable]) -> None:
    expected, found = Counter(gold), Counter(predicted)
    score.tp += (expected & found).total()
    score.fp += (found - expected).total()
    score.fn += (expected - found).total()


def report(scores: Mapping[str, PRFScore]) -> dict[str, float | None]:
    """Under spaCy's kind of keys. They are None if there was nothing to count."""
    return {
        f"{name}_{key}": value if len(score) else None
        for name, score in scores.items()
        for key, value in score.to_dict().items()
    }


def count_multiset(examples: Iterable[Example], aspects: _Aspects = ASPECTS) -> dict[str, PRFScore]:
    """Segments; with POS; with POS and every feature; and with the lemma. Order doesn't count."""
    scores = {f"mset_{name}": PRFScore() for name in aspects}
    for example in examples:
        gold, predicted = _placed(example.reference), _placed(example.predicted)
        # As in the CoNLL 2018 script, any lemma is right where the gold has none.
        unknown = {(place, m.form) for place, m in gold if not m.lemma}
        predicted = [
            (place, m._replace(lemma="") if (place, m.form) in unknown else m)
            for place, m in predicted
        ]
        for name, aspect in aspects.items():
            add_multisets(
                scores[f"mset_{name}"],
                ((place, aspect(morpheme)) for place, morpheme in gold),
                ((place, aspect(morpheme)) for place, morpheme in predicted),
            )
    return scores


def count_core_features(examples: Iterable[Example], extra: Collection[str]) -> dict[str, PRFScore]:
    """With POS and every feature but those named."""

    def aspect(m: Morpheme) -> Hashable:
        pairs = filter(None, m.feats.split("|"))
        return m.form, m.pos, frozenset(p for p in pairs if p.partition("=")[0] not in extra)

    return count_multiset(examples, {"core_feats": aspect})


def _placed(doc: Doc) -> list[tuple[tuple[int, int], Morpheme]]:
    """Morphemes with their token's place, so that a wrongly cut token matches nothing."""
    placed = []
    start, normalise = 0, shared_normaliser(doc.lang_).word
    for token, morphemes in analyses(doc):
        end = start + len(letters(token))
        placed += [((start, end), m._replace(form=normalise(m.form))) for m in morphemes]
        start = end
    return placed


def score_morpheme_entities(examples: Iterable[Example]) -> dict[str, float | None]:
    counts = count_morpheme_entities(examples)
    if not counts["inner_ents"].tp + counts["inner_ents"].fn:
        counts["inner_ents"] = counts["nested_ents"] = PRFScore()
    return report(counts)


def count_morpheme_entities(examples: Iterable[Example]) -> dict[str, PRFScore]:
    """As NEMO scores them: a mention is its Doc, its segment forms and its type.

    `morpheme_ents` are the outermost, `inner_ents` those inside them, and `nested_ents` both. Docs
    without gold entity tags are left out.
    """
    outer, inner, nested = PRFScore(), PRFScore(), PRFScore()
    for example in examples:
        if (gold := _mentions(example.reference)) is not None:
            found = _mentions(example.predicted) or ([], [])
            add_multisets(outer, gold[0], found[0])
            add_multisets(inner, gold[1], found[1])
            add_multisets(nested, gold[0] + gold[1], found[0] + found[1])
    return {"morpheme_ents": outer, "inner_ents": inner, "nested_ents": nested}


def _mentions(doc: Doc) -> tuple[_Mentions, _Mentions] | None:
    """The outermost mentions and the inner ones, or None if the Doc has no entity tags."""
    morphemes = [morpheme for _, morpheme in _placed(doc)]
    if not any(tags := [morpheme.ent_tag for morpheme in morphemes]):
        return None
    outermost, *others = (
        [(" ".join(m.form for m in morphemes[a:b]), label) for a, b, label in tags_to_spans(layer)]
        for layer in (tags, *get_entity_layers(doc)[1:])
    )
    return outermost, [mention for layer in others for mention in layer]
