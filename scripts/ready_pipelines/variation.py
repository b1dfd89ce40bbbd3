"""Vary training sentences: other names, and typing as on a phone."""

from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, islice
from random import Random

from spacy_mrl.doc.morpheme import Morpheme
from spacy_mrl.lang.serbian.alphabet import without_diacritics
from spacy_mrl.training.corpora.hebrew_names import HebrewSubstitution
from spacy_mrl.training.corpora.names import Names
from spacy_mrl.training.corpora.sentences import Sentence, Word, list_morphemes, with_morphemes
from spacy_mrl.training.corpora.serbian_names import SerbianSubstitution

from .recipe import Variation

_MAX_COPIED_WORDS = 16
"""A copy costs as much to learn from as it is long, and teaches just its names."""
_NO_DIACRITICS_IN_LOWER_CASE = 0.5


def vary(
    sentences: Sequence[Sentence], lang: str, names: Names, shares: Variation
) -> list[Sentence]:
    """Most are changed in place: with a copy beside it, no word looks as rare as a new one."""
    chance = Random(0)
    substitute = (
        SerbianSubstitution(names, sentences, chance)
        if lang == "sr"
        else HebrewSubstitution(names, chance)
    )
    short = [s for s in sentences if len(s) <= _MAX_COPIED_WORDS and substitute(s) != s]
    copied = islice(cycle(chance.sample(short, len(short))), shares.copies_with_other_names)
    varied = [substitute(s) if chance.random() < shares.other_names else s for s in sentences]
    varied += map(substitute, copied)
    varied += islice(_draw_bare_words(sentences, substitute, chance), shares.bare_words)
    return [_retype(sentence, shares, chance) for sentence in varied]


def _draw_bare_words(
    sentences: Sequence[Sentence],
    substitute: SerbianSubstitution | HebrewSubstitution,
    chance: Random,
) -> Iterator[Sentence]:
    """As in a search box or a cell."""
    nouns = {m.form: m for s in sentences for m in list_morphemes(s) if _is_bare_noun(m)}
    for noun in cycle(chance.sample(list(nouns.values()), len(nouns))):
        form = chance.choice([noun.form, noun.form.capitalize()])
        yield _stand_alone([noun._replace(form=form, ent_tag="O")])
        yield _stand_alone(substitute.draw_person(chance.choice(["Fem", "Masc"])))
        yield _stand_alone(substitute.draw_place())


def _is_bare_noun(m: Morpheme) -> bool:
    has_other_case = "Case=" in m.feats and "Case=Nom" not in m.feats
    return m.pos == "NOUN" and m.form == m.lemma and not has_other_case and "Cons" not in m.feats


def _stand_alone(morphemes: Sequence[Morpheme]) -> Sentence:
    top = next(i for i, morpheme in enumerate(morphemes, 1) if morpheme.pos != "ADJ")
    return [
        Word(m.form, (m._replace(id=i, head=top * (i != top), dep="root" if i == top else m.dep),))
        for i, m in enumerate(morphemes, 1)
    ]


def _retype(sentence: Sentence, shares: Variation, chance: Random) -> Sentence:
    case, changes = chance.random(), list[Callable[[str], str]]()
    is_lower = case < shares.lower_case
    if chance.random() < (_NO_DIACRITICS_IN_LOWER_CASE if is_lower else shares.no_diacritics):
        changes.append(without_diacritics)
    if is_lower or case > 1 - shares.upper_case:
        changes.append(str.lower if is_lower else str.upper)
    for change in changes:
        morphemes = list_morphemes(sentence)
        sentence = with_morphemes(sentence, (m._replace(form=change(m.form)) for m in morphemes))
    if chance.random() < shares.no_stops * (1 + 4 * is_lower) and _ends_with_spare_stop(sentence):
        return sentence[:-1]
    return sentence


def _ends_with_spare_stop(sentence: Sentence) -> bool:
    stop = sentence[-1].morphemes[-1]
    is_head = stop.head == 0 or any(m.head == stop.id for m in list_morphemes(sentence) if m.head)
    return len(sentence) > 1 and sentence[-1].text in ".?!" and not is_head and stop.ent_tag in "O"
