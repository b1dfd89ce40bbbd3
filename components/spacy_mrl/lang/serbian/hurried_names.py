"""Give a name the capitals and diacritics that its lemmas show it was typed without."""

from collections.abc import Sequence
from dataclasses import replace

from .alphabet import without_diacritics
from .nominative import Word
from .resources import load_data


def respell_name(words: Sequence[Word], *, is_person: bool) -> list[Word]:
    """A place or a body that has any capital keeps its lower-case words: Fruška gora."""
    has_capital = not "".join(word.form for word in words).islower()
    particles, respelt = load_data("declension")["particles"], []
    for i, word in enumerate(words):
        form, is_name = _with_diacritics(word.form, word.lemma), word.lemma[:1].isupper()
        if not form.islower() or not form.replace("-", "").isalpha():
            form = form if is_name else word.form
        elif is_person and i + 1 < len(words) and form in particles:
            form = word.form
        elif is_name and word.lemma.lower() == form and not has_capital:  # as in BiH
            form = word.lemma
        elif is_name and (is_person or not has_capital):
            form = form.title() if is_person else form.capitalize()
        elif not i and not has_capital and any(own.lemma[:1].isupper() for own in words):
            form = form.capitalize()
        respelt.append(word if form == word.form else replace(word, form=form))
    return respelt


def _with_diacritics(form: str, lemma: str) -> str:
    """As far as the two are spelt alike: cacku and Čačak give čačku."""
    if not form.isascii() or lemma.isascii():
        return form
    stem, rest = "", form
    for letter in lemma.lower():
        if not rest.lower().startswith(plain := without_diacritics(letter)):
            break
        stem, rest = stem + (letter.upper() if rest[0].isupper() else letter), rest[len(plain) :]
    return stem + rest
