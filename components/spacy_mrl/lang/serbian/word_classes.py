"""Tell adjectives and participles by their relatives, since the lexicon has no parts of speech."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .lexicon import is_foreign, is_known, lemma
from .resources import load_data

# Shorter words too often look like a form of some other word by chance.
_MIN_GUESSED_LENGTH = 5
_MIN_BASE_LENGTH = 6


class Reading(NamedTuple):
    gender: str
    kind: str
    """noun, possessive, adjective, oblique (adjective), participle or plural (participle)."""


def agreeing_reading(form: str) -> Reading | None:
    """How a lower-case Latin form shows gender as an adjective or a participle, if it can."""
    if is_foreign(form):
        return None
    for base in _bases(form):
        if reading := _participle(base) or _adjective(base):
            return reading
    if lemma(form):
        return None
    for rule in load_data("word_classes")["productive"]:
        if re.fullmatch(rule["pattern"], form):
            return Reading(rule["gender"], rule["kind"])
    return None


def _bases(form: str) -> Iterator[str]:
    """The form and, if the lexicon lacks it, what is left without a prefix."""
    yield form
    for prefix in () if lemma(form) else load_data("word_classes")["prefixes"].split():
        base = form.removeprefix(prefix)
        if base != form and len(base) >= _MIN_BASE_LENGTH:
            yield from _bases(base)


def _participle(form: str) -> Reading | None:
    if form.endswith(("la", "le", "li")) and _is_verb_form(form[:-1] + "a", "active_Fem"):
        # Other forms of a verb can end so too: voli, dele.
        if lemma(form) == form[:-1] + "iti":
            return None
        kind = "participle" if form.endswith("a") else "plural"
        return Reading("Masc" if form.endswith("i") else "Fem", kind)
    if form.endswith(("ao", "eo", "io", "uo", "ro")) and _is_verb_form(form, "active_Masc"):
        return Reading("Masc", "participle")
    return None


def _adjective(form: str) -> Reading | None:
    for ending, gender, kind in load_data("word_classes")["adjective_endings"]:
        if form.endswith(ending):
            stem = form.removesuffix(ending)
            is_word = is_known(form) or len(stem) >= _MIN_BASE_LENGTH
            # No oblique form is a lemma, and many verbs end in -nu.
            if kind == "oblique" and (lemma(form) == form or lemma(form + "ti")):
                return None
            is_adjective = _is_adjective_stem(stem, form) or _has_adjective_lemma(form, stem)
            is_passive = _is_passive(stem) and _is_free(form) and not _is_infinitive(form)
            return Reading(gender, kind) if is_passive or (is_word and is_adjective) else None
    if form.endswith(("e", "o")) and not form.endswith(("ao", "eo", "io")):
        return None
    # The last a of srećan drops out of its other forms, and the o of beo is an l there.
    stems = [re.sub("a(.)$", r"\1", form), re.sub("a?o$", "l", form), form]
    if _is_passive(form) or (lemma(form) and any(_is_adjective_stem(s, form) for s in stems)):
        return Reading("Masc", "adjective")
    return None


def _is_infinitive(word: str) -> bool:
    """The lexicon files some under a noun that is spelt the same, such as dobiti under dobit."""
    if not word.endswith(("ti", "ći")) or not is_known(word) or is_known(word[:-1] + "oj"):
        return False
    return lemma(word).endswith(("ti", "ći")) or all(is_known(word[:-2] + e) for e in ("o", "li"))


def _is_free(form: str) -> bool:
    """Whether the lexicon leaves a form open to a guess: it has no noun for it."""
    known = lemma(form)
    return not known or known.endswith("i") or _is_passive(known)


def _is_verb_form(form: str, kind: str) -> bool:
    """Whether the lexicon has the form as a verb's, or has an infinitive that would give it."""
    infinitives = [
        form.removesuffix(ending) + infinitive_ending
        for ending, infinitive_ending in load_data("word_classes")["participles"][kind]
        if form.endswith(ending) and len(form) >= _MIN_GUESSED_LENGTH
    ]
    return lemma(form).endswith(("ti", "ći")) or any(map(_is_infinitive, infinitives))


def _is_passive(masculine: str) -> bool:
    return masculine.endswith(("an", "en", "ut", "et", "at")) and _is_verb_form(
        masculine, "passive"
    )


def _has_adjective_lemma(form: str, stem: str) -> bool:
    return len(stem) >= _MIN_GUESSED_LENGTH and lemma(form) == stem + "i" != form and _is_free(form)


def _is_adjective_stem(stem: str, form: str) -> bool:
    """Only adjectives take these endings, though -ih alone is also an aorist."""
    knows = is_known if _is_free(form) else lemma
    known = [bool(knows(stem + ending)) for ending in ("og", "eg", "oj", "ih")]
    return any(known[:-1]) if len(stem) >= _MIN_GUESSED_LENGTH else len(stem) > 1 and sum(known) > 1
