"""Read a Serbian person's name as a whole.

Its words have one gender and one case, and each must be that form of a likely name. A tagger that
has not met the words breaks both rules. So each gender and case is scored by the tagger, the
lexicon and the endings together, and a preposition rules out the nominative.
"""

from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, chain, product
from typing import NamedTuple

import numpy

from ....doc.biose import tags_to_spans
from ....doc.morpheme import Tags
from ....lang.serbian.people import (
    GENDERS,
    Part,
    has_surname_ending,
    is_name_word,
    list_nominatives,
    plain_name,
    score_name,
)
from ....lang.serbian.resources import load_data
from ....word_caches import word_cache
from ...arrays import cut_up
from ..labelling import Labels
from ..lexicon import Lexicon

_CASES = ("Nom", "Gen", "Dat", "Acc", "Loc", "Ins")
_READINGS = list(product(GENDERS, _CASES))
_MAX_WORDS = 4
_DIACRITICS = frozenset("čćđšžČĆĐŠŽ")
# What each piece of evidence is worth, in log-odds. They were chosen on dev.
_IN_LEXICON = 2.0
_NO_SUCH_FORM = -9.0
_MAN_UNDECLINED = -3.5
_SURNAME_FIRST = -3.0
_NOMINATIVE_AFTER_PREPOSITION = -7.0
_LEAST_LOG_CHANCE = -4.0
"""The tagger is never so sure of a name."""
_CLOSE = 1.0
"""A reading or a lemma that is within so much of the best stands."""
_CLOSE_ALONE = 3.0
"""The same for the reading of a lone word, whose ending tells less."""

ScoreTags = Callable[[list[int]], numpy.ndarray]
"""Gives the log-probability of each choice of tags, for the words at these places."""


class _Evidence(NamedTuple):
    """Of one word, with a value for each of the readings."""

    scores: numpy.ndarray
    lemmas: list[list[str]]
    """Those that may stand, the best first."""


class SerbianNames:
    def __init__(self, choices: Sequence[Tags], lexicon: Lexicon) -> None:
        self._choices, self._lexicon = choices, lexicon
        self._marks = numpy.array([[_fits(t, *own) for t in choices] for own in _READINGS])
        self._readings = [int(own.argmax()) if own.any() else None for own in self._marks.T]
        self._weigh = word_cache(self._weigh)  # type: ignore[method-assign]

    @property
    def has_every_reading(self) -> bool:
        return bool(self._marks.any(axis=1).all())

    def mend(self, labels: Labels, score: ScoreTags) -> dict[int, list[str]]:
        """Change the choices of tags in place. Returns the lemmas that each word may have."""
        lemmas: dict[int, list[str]] = {}
        forms, choices, ent_tags, lengths, _ = labels
        doubtful, starts = [], list(accumulate(lengths, initial=0))
        is_plain = [_DIACRITICS.isdisjoint("".join(own)) for own in cut_up(forms, lengths)]
        for name in self._list_names(forms, choices, ent_tags):
            chunk = bisect(starts, name[0]) - 1
            scores, orders = self._weigh_name(name, forms, is_plain[chunk])
            before = self._choices[choices[name[0] - 1]]
            if name[0] > starts[chunk] and before.pos == "ADP" and "Case=" in before.feats:
                scores[:: len(_CASES)] += _NOMINATIVE_AFTER_PREPOSITION
            reading, *others = {self._readings[choices[i]] for i in name}
            least = scores.max() - (_CLOSE if len(name) > 1 else _CLOSE_ALONE)
            if others or reading is None or scores[reading] < least:
                doubtful.append((name, scores, orders))
            else:
                lemmas |= {i: w.lemmas[reading] for i, w in zip(name, orders[reading], strict=True)}
        if rows := list(chain.from_iterable(name for name, _, _ in doubtful)):
            chances = cut_up(score(rows), (len(name) for name, _, _ in doubtful))
            for (name, scores, orders), own in zip(doubtful, chances, strict=True):
                by_reading = numpy.where(self._marks[:, None], own, -numpy.inf)
                tagger = numpy.logaddexp.reduce(by_reading, axis=2).clip(_LEAST_LOG_CHANCE)
                best = int((scores + tagger.mean(axis=1) / 2 + tagger[:, 0] / 2).argmax())
                for i, word, row in zip(name, orders[best], by_reading[best], strict=True):
                    choices[i], lemmas[i] = int(row.argmax()), word.lemmas[best]
        return {i: own for i, own in lemmas.items() if own}

    def _list_names(
        self, forms: Sequence[str], choices: Sequence[int], ent_tags: Sequence[str]
    ) -> Iterator[list[int]]:
        """The words that decline, in each name that is no possessive, vocative or plural."""
        particles = load_data("declension")["particles"]
        for start, end, label in tags_to_spans(ent_tags):
            if label != "PER" or end - start > _MAX_WORDS:
                continue
            words = [i for i in range(start, end) if is_name_word(forms[i]) and forms[i].isalpha()]
            name = [i for i in words if i == end - 1 or forms[i].lower() not in particles]
            tags = [self._choices[choices[i]] for i in name]
            if len(name) == 1 and self._readings[choices[name[0]]] is None:
                continue
            if name and not any("Poss=" in t.feats or "Case=Voc" in t.feats for t in tags):
                yield name

    def _weigh_name(
        self, name: Sequence[int], forms: Sequence[str], is_plain: bool
    ) -> tuple[numpy.ndarray, list[list[_Evidence]]]:
        """For each reading, its score, and the evidence of the words in their likelier order."""
        given, surnames = (
            [self._weigh(forms[i], part, i != name[-1], is_plain) for i in name]
            for part in ("given_name", "surname")
        )
        orders = [[*given[:-1], surnames[-1]], [*surnames[:-1], given[-1]]]
        scores = numpy.array([sum(word.scores for word in words) for words in orders])
        scores[1] += _SURNAME_FIRST * (len(name) > 1)
        return scores.max(axis=0), [orders[i] for i in scores.argmax(axis=0)]

    def _weigh(self, form: str, part: Part, may_stay: bool, is_plain: bool) -> _Evidence:
        """With `may_stay`, a man's name need not decline: Petrović Marku, Ban Ki Muna.

        A lemma gains the lexicon's diacritics only if the sentence `is_plain`, and has none at all.
        """
        (listed,) = self._lexicon.list_readings([form.lower()])
        scores, lemmas, word = [], [], form.capitalize() if form.isupper() else form
        for gender, case in _READINGS:
            kind = "surnames" if part == "surname" else "women" if gender == "Fem" else "men"
            own = sorted((lemma for lemma, labels in listed if kind in labels), key=str.isascii)
            known = {plain_name(lemma): lemma for lemma in own}  # Smit stays, beside Šmit
            found = dict.fromkeys(list_nominatives(word, gender, case), 0.0)
            if may_stay and gender == "Masc":
                is_usual = part == "surname" and (
                    word in known.values() or has_surname_ending(word)
                )
                found.setdefault(word, 0.0 if is_usual else _MAN_UNDECLINED)
            names = {}
            for name, score in found.items():
                spelt = known.get(plain_name(name))
                lemma = spelt if spelt and is_plain else name[0].upper() + name[1:]
                names[lemma] = score + score_name(lemma, gender, part) + _IN_LEXICON * bool(spelt)
            scores.append(best := max(names.values(), default=_NO_SUCH_FORM))
            ranked = sorted(names, key=names.__getitem__, reverse=True)
            lemmas.append([name for name in ranked if names[name] > best - _CLOSE])
        return _Evidence(numpy.array(scores), lemmas)


def _fits(tags: Tags, gender: str, case: str) -> bool:
    features = f"Gender={gender}", f"Case={case}", "Number=Sing"
    is_person = tags.pos == "PROPN" and "Animacy=Inan" not in tags.feats
    return is_person and all(own in tags.feats for own in features)
