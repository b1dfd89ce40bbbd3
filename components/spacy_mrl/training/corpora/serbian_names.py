"""Put other names into Serbian sentences, in the right case and with the right agreement.

The annotation follows the SET treebank, whose own tags are MULTEXT-East's.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from random import Random

from spacy.morphology import Morphology

from ...doc.biose import TagSpan, spread_tag, tags_to_spans
from ...doc.morpheme import Morpheme, head_positions
from ...lang.serbian.inflection import CASES, inflect
from ...lang.serbian.places import Declension, decline_place
from ...lang.serbian.resources import load_data
from .names import Names, draw_name
from .sentences import Sentence, list_morphemes, replace_morphemes, with_morphemes

_WOMEN = 0.6
"""The share of people who become women, where they can. News has few of them."""
_FORMS = {"full": 50, "given": 14, "surname": 12, "surname first": 12, "suffixed": 12}
_NATIVE_PLACES = 0.7
_CASES = (*CASES, "Loc")
_AGREEING_POS = ("ADJ", "DET", "VERB", "AUX")


class SerbianSubstitution:
    """The feminine forms of verbs and adjectives are those that `corpus` has."""

    def __init__(self, names: Names, corpus: Iterable[Sentence], chance: Random) -> None:
        self._names, self._chance = names, chance
        morphemes = (m for sentence in corpus for m in list_morphemes(sentence))
        counts = Counter(m[:5] for m in morphemes if m.pos in _AGREEING_POS and m.form.islower())
        self._forms = {(own[1], own[3]): Morpheme(*own) for own, _ in counts.most_common()[::-1]}

    def __call__(self, sentence: Sentence) -> Sentence:
        for span in reversed(tags_to_spans([m.ent_tag for m in list_morphemes(sentence)])):
            if span.label == "PER":
                sentence = self._replace_person(sentence, span)
            elif span.label == "LOC":
                sentence = self._replace_place(sentence, span)
        return sentence

    def draw_person(self, gender: str, case: str = "Nom") -> list[Morpheme]:
        choose, (form,) = self._chance.choice, self._chance.choices([*_FORMS], [*_FORMS.values()])
        pools = self._names.given(gender), self._names.surnames
        given, surname = (draw_name(pool, self._chance) for pool in pools)
        if form == "suffixed" and gender == "Fem" and surname[-1] not in "aeiou":
            suffixes = ["eva", "eva", "ka"] if surname.endswith("ić") else ["ova"]
            parts = [surname + ("eva" if surname[-1] in "čšžj" else choose(suffixes))]
        else:
            parts = {"given": [given], "surname": [surname]}.get(form, [given, surname])
        words = zip(inflect(" ".join(parts), case, gender).split(), parts, strict=True)
        name = [_make_word(word, part, gender, "Sing", case, animate=True) for word, part in words]
        if form == "surname first":  # which then has no ending
            own_case = case if gender == "Fem" else "Nom"
            name = [_make_word(surname, surname, gender, "Sing", own_case, animate=True), name[0]]
        return _as_entity(name, "PER")

    def draw_place(self, case: str = "Nom") -> list[Morpheme]:
        """One whose spelling tells how it declines."""
        readings: list[list[Declension]] = []
        while len(readings) != 1:
            is_native = self._chance.random() < _NATIVE_PLACES
            pool = self._names.places if is_native else self._names.foreign_places
            readings = list(decline_place(draw_name(pool, self._chance), is_native=is_native))
        name = [
            _make_word(w.forms[case], w.lemma, w.gender, w.number, case, adjective=w.is_adjective)
            for w in readings[0]
        ]
        return _as_entity(name, "LOC")

    def _replace_person(self, sentence: Sentence, span: TagSpan) -> Sentence:
        morphemes = list_morphemes(sentence)
        name = morphemes[span.start : span.end]
        features = Morphology.feats_to_dict(name[0].feats)
        case, gender = features.get("Case"), features.get("Gender")
        is_plain = all(m.pos == "PROPN" and "Number=Sing" in m.feats for m in name)
        if not is_plain or case not in _CASES or gender not in ("Masc", "Fem"):
            return sentence
        wants_woman = gender == "Masc" and self._chance.random() < _WOMEN
        if wants_woman and (changed := self._make_feminine(morphemes, span)):
            sentence, gender = with_morphemes(sentence, changed), "Fem"
        return replace_morphemes(sentence, span.start, span.end, self.draw_person(gender, case))

    def _replace_place(self, sentence: Sentence, span: TagSpan) -> Sentence:
        """Right after a preposition, nothing agrees with it."""
        morphemes = list_morphemes(sentence)
        case = Morphology.feats_to_dict(morphemes[span.start].feats).get("Case")
        if not span.start or morphemes[span.start - 1].pos != "ADP" or case not in _CASES:
            return sentence
        name = self.draw_place(case)
        head = len(name) - 1 if name[0].pos == "ADJ" else 0
        return replace_morphemes(sentence, span.start, span.end, name, head)

    def _make_feminine(self, morphemes: Sequence[Morpheme], span: TagSpan) -> list[Morpheme]:
        """The sentence with all that agrees with the name changed, or nothing if that can't be."""
        if morphemes[span.start].head is None:
            return []
        changed = list(morphemes)
        for i in _list_agreeing(morphemes, span):
            if not (found := self._feminine(old := morphemes[i])):
                return []
            form = found.form.capitalize() if old.form.istitle() else found.form
            changed[i] = old._replace(
                form=form, lemma=found.lemma, tag=found.tag, feats=found.feats
            )
        return changed

    def _feminine(self, word: Morpheme) -> Morpheme | None:
        case = Morphology.feats_to_dict(word.feats).get("Case")
        if word.pos == "NOUN" and case in _CASES:
            if not (title := load_data("titles").get(word.lemma)):
                return None
            noun = _make_word(inflect(title, case, "Fem"), title, "Fem", "Sing", case)
            return noun._replace(pos="NOUN", tag=noun.tag.replace("Np", "Nc"))
        if word.pos in ("VERB", "AUX"):
            return self._forms.get((word.lemma, word.tag[:-1] + "f"))
        tag = re.sub("ms(.)[yn]*$", r"fs\1", word.tag) + "y" * (word.pos == "ADJ")
        return self._forms.get((word.lemma, tag)) if tag != word.tag else None


def mend_women(sentence: Sentence) -> Sentence:
    """Give a woman's undeclined surname her gender and case, where it has a man's nominative."""
    morphemes = list_morphemes(sentence)
    for start, end, label in tags_to_spans([m.ent_tag for m in morphemes]):
        after_title = start and morphemes[start - 1].lemma in load_data("titles").values()
        model = morphemes[start - 1 if after_title and end == start + 1 else start]
        if label != "PER" or not re.fullmatch("N.fs[^v]", model.tag):
            continue
        for i, word in enumerate(morphemes[start:end], start):
            if word.tag in ("Npmsn", "Npfsn") and not word.form.endswith("a"):
                morphemes[i] = word._replace(tag=f"Npfs{model.tag[-1]}", feats=model.feats)
    return with_morphemes(sentence, morphemes)


def _list_agreeing(morphemes: Sequence[Morpheme], span: TagSpan) -> Iterator[int]:
    """The masculine words that speak of the same man: titles, adjectives and predicates."""
    heads, case = (
        head_positions(morphemes),
        Morphology.feats_to_dict(morphemes[span.start].feats)["Case"],
    )

    def find_dependents(of: set[int], *relations: str) -> set[int]:
        return {i for i, head in enumerate(heads) if head in of and morphemes[i].dep in relations}

    nouns = set(range(span.start, span.end))
    for i in (heads[span.start], span.start - 1):
        if i is not None and i >= 0 and morphemes[i].pos == "NOUN":
            nouns |= {i} if f"Case={case}" in morphemes[i].feats else set()
    nouns |= find_dependents(nouns, "appos")
    predicates = {heads[i] or 0 for i in nouns if morphemes[i].dep == "nsubj"}
    predicates |= {
        i for i in find_dependents(predicates, "conj") if not find_dependents({i}, "nsubj")
    }
    clauses = find_dependents(nouns, "acl")
    pronouns = find_dependents(clauses, "nsubj", "obj", "obl")
    agreeing = nouns | predicates | {i for i in pronouns if morphemes[i].lemma == "koji"}
    agreeing |= {heads[i] or 0 for i in agreeing & pronouns if morphemes[i].dep == "nsubj"}
    agreeing |= find_dependents(agreeing, "amod", "det", "aux", "cop")
    for i in sorted(agreeing - set(range(span.start, span.end))):
        if "Gender=Masc" in morphemes[i].feats and "Number=Sing" in morphemes[i].feats:
            yield i


def _make_word(
    form: str,
    lemma: str,
    gender: str,
    number: str,
    case: str,
    *,
    animate: bool = False,
    adjective: bool = False,
) -> Morpheme:
    features = {"Case": case, "Gender": gender, "Number": number}
    tag = ("Agp" if adjective else "Np") + (gender[0] + number[0] + case[0]).lower()
    if adjective:
        tag, features = f"{tag}y", features | {"Definite": "Def", "Degree": "Pos"}
    if (gender, number, case) == ("Masc", "Sing", "Acc"):
        tag += "y" if animate else "n"
        features["Animacy"] = "Anim" if animate else "Inan"
    pos, relation = ("ADJ", "amod") if adjective else ("PROPN", "flat")
    return Morpheme(form, lemma, pos, tag, Morphology.dict_to_feats(features), dep=relation)


def _as_entity(name: list[Morpheme], label: str) -> list[Morpheme]:
    tags = spread_tag(f"S-{label}", len(name))
    return [word._replace(ent_tag=tag) for word, tag in zip(name, tags, strict=True)]
