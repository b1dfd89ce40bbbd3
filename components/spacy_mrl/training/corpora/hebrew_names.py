"""Put other names into Hebrew sentences, after whatever prefixes the old ones had.

The annotation follows the IAHLT treebanks.
"""

from collections.abc import Sequence
from itertools import accumulate
from random import Random

from spacy.morphology import Morphology

from ...doc.biose import TagSpan, spread_tag, tags_to_spans
from ...doc.morpheme import Morpheme, head_positions
from ...lang.hebrew.prefixes import PREFIX_LETTERS, spell_after_prefix
from .names import Names, draw_name
from .sentences import Sentence, list_morphemes, replace_morphemes

_GIVEN_NAMES_ALONE = 0.5
_NATIVE_PLACES = 0.35
_HARD_NAMES = 0.5
"""The share that are drawn again until they open with a prefix's letter."""
_MAX_DRAWS = 20


class HebrewSubstitution:
    def __init__(self, names: Names, chance: Random) -> None:
        self._names, self._chance = names, chance

    def __call__(self, sentence: Sentence) -> Sentence:
        for span in reversed(tags_to_spans([m.ent_tag for m in list_morphemes(sentence)])):
            sentence = self._replace(sentence, span)
        return sentence

    def draw_person(self, gender: str, n_words: int = 2) -> list[Morpheme]:
        given, surname = map(self._draw, (self._names.given(gender), self._names.surnames))
        alone = given if self._chance.random() < _GIVEN_NAMES_ALONE else surname
        return _as_entity(f"{given} {surname}" if n_words > 1 else alone, "PER")

    def draw_place(self) -> list[Morpheme]:
        is_native = self._chance.random() < _NATIVE_PLACES
        pool = self._names.places if is_native else self._names.foreign_places
        return _as_entity(self._draw(pool), "GPE")

    def _replace(self, sentence: Sentence, span: TagSpan) -> Sentence:
        morphemes = list_morphemes(sentence)
        firsts = set(accumulate((len(word.morphemes) for word in sentence), initial=0))
        is_plain = all(m.pos == "PROPN" for m in morphemes[span.start : span.end])
        # A name takes no article, written or hidden in a preposition.
        has_article = span.start not in firsts and "Art" in morphemes[span.start - 1].feats
        if (
            span.label not in ("PER", "GPE")
            or not is_plain
            or has_article
            or span.end not in firsts
        ):
            return sentence
        if span.label == "PER":
            gender = _find_gender(morphemes, span) or self._chance.choice(["Fem", "Masc"])
            name = self.draw_person(gender, span.end - span.start)
        else:
            name = self.draw_place()
        if span.start not in firsts and morphemes[span.start - 1].form.isalpha():
            name[0] = name[0]._replace(form=spell_after_prefix(name[0].form))
        return replace_morphemes(sentence, span.start, span.end, name)

    def _draw(self, pool: Sequence[str]) -> str:
        n_draws = _MAX_DRAWS if self._chance.random() < _HARD_NAMES else 1
        drawn = [draw_name(pool, self._chance) for _ in range(n_draws)]
        return next((name for name in drawn if name[0] in PREFIX_LETTERS), drawn[0])


def _find_gender(morphemes: list[Morpheme], span: TagSpan) -> str:
    """That of the name's predicate or title, or of the next word if there is no tree."""
    head = head_positions(morphemes)[span.start]
    if head is None:
        head = span.end if span.end < len(morphemes) else -1
    elif not morphemes[span.start].dep.startswith(("nsubj", "appos", "flat")):
        return ""
    gender = Morphology.feats_to_dict(morphemes[head].feats).get("Gender", "") if head >= 0 else ""
    return gender if gender in ("Fem", "Masc") else ""


def _as_entity(name: str, label: str) -> list[Morpheme]:
    words = name.split()
    return [
        Morpheme(word, word, "PROPN", "PROPN", dep="flat", ent_tag=tag)
        for word, tag in zip(words, spread_tag(f"S-{label}", len(words)), strict=True)
    ]
