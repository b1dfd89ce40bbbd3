"""Give each person and place of a document another name, which fits where the old one stood."""

import re
from collections.abc import Container, Iterable, Iterator
from functools import cache
from random import Random, SystemRandom
from typing import Any

from ..errors import MrlError
from ..lang.hebrew import people as hebrew
from ..lang.naming import FOLDERS, load_language_data
from ..lang.serbian import people as serbian
from ..lang.serbian.alphabet import is_cyrillic, transliterate, without_diacritics
from ..lang.serbian.renaming import (
    classify_place,
    is_acronym,
    rename_person,
    rename_place,
    undo_suffix,
)
from ..text.normalisation import shared_normaliser
from .keys import WORD, is_initial, listed_keys, name_key, split_name
from .linking import Referent
from .mentions import PERSON, PLACE, Mention

_SURNAMES = "surnames"
_ROMAN_NUMERAL = re.compile("[IVX]{2,}")
_LATIN = re.compile("[A-Za-z]")
_GERESH = "'׳’"


class Pseudonyms:
    """Each word of a name has its own, so people who shared a surname still do.

    They are drawn by the system's randomness, and so owe nothing to the old names.
    """

    def __init__(
        self, lang: str, referents: Iterable[Referent], taken: Container[str], *, is_plain: bool
    ) -> None:
        """`taken` has the keys that the document's words may be forms of. With `is_plain`, it was
        typed with no diacritics.
        """
        self._lang, self._taken, self._is_plain = check_language(lang), taken, is_plain
        self._chance: Random = SystemRandom()
        self._pools: dict[str, Iterator[str]] = {}
        self._drawn: dict[tuple[object, str], str | None] = {}
        self._lists: dict[Referent, list[str]] = {}
        """For each word of a person's fullest name, the list that its pseudonym is from."""
        self._first_lists: dict[str, str] = {}
        people = (own for own in referents if own.fullest.kind == PERSON)
        for person in sorted(people, key=lambda own: -len(own.fullest.keys)):
            self._lists[person] = list(self._choose_lists(person))

    def write(self, written: str, mention: Mention, referent: Referent) -> str | None:
        """None if a list has run out, or for what is neither a person nor a place."""
        if referent.fullest.kind == PLACE:
            return self._write_place(written, mention, referent)
        if referent.fullest.kind != PERSON:
            return None
        found, particles = list(WORD.finditer(written)), listed_keys(self._lang, "particles")
        has_honorific = found and name_key(found[0][0], self._lang) in listed_keys(
            self._lang, "honorifics"
        )
        own = found[bool(has_honorific) and len(found) > len(mention.keys) :]
        if len(own) != len(mention.keys) or not own:
            return None
        parts = [written[: own[0].start()]]
        for i, word in enumerate(own):
            is_last, key = i + 1 == len(own), mention.keys[i]
            if key in particles and not is_last:
                continue
            stays = i and (key in particles or _ROMAN_NUMERAL.fullmatch(word[0]))
            if not (new := word[0] if stays else self._write_word(word[0], i, mention, referent)):
                return None
            gap = written[word.end() : None if is_last else own[i + 1].start()]
            parts += new, gap.lstrip(_GERESH if self._lang == "he" else "")
        return "".join(parts)

    def _write_word(self, word: str, i: int, mention: Mention, person: Referent) -> str | None:
        names, lists = split_name(self._plain(person.fullest.base_form)), self._lists[person]
        names = names[len(names) - len(lists) :]
        if not names:
            return None
        at = _find_word(i, mention, person.fullest)
        old = undo_suffix(names[at]) if self._lang == "sr" else names[at]
        if not (new := self._draw(name_key(old, self._lang), self._fit_script(lists[at], word))):
            return None
        if is_initial(mention.keys[i]):
            return self._spell_as(word[0], new[0])
        if self._lang == "sr":
            gender, is_alone = _guess_gender(person, "sr"), len(mention.keys) == 1
            new = rename_person(
                self._plain(word), old, new, gender, mention.case, is_alone=is_alone
            )
        return self._spell_as(word, new)

    def _write_place(self, written: str, mention: Mention, place: Referent) -> str | None:
        if self._lang != "sr":
            return self._draw(place, self._fit_script("any", written))
        old = self._plain(mention.base_form)
        if not (new := self._draw(place, classify_place(old))):
            return None
        model = written.lower().title() if is_acronym(old) else written
        return self._spell_as(model, rename_place(self._plain(written), old, new, mention.case))

    def _choose_lists(self, person: Referent) -> Iterator[str]:
        keys, gender = person.fullest.keys, _guess_gender(person, self._lang)
        given = _find_given_names(keys, gender, self._lang)
        for i, key in enumerate(keys):
            name = (gender or "either") if i in given else _SURNAMES
            if self._lang == "sr" and name == "Fem" and not key.endswith("a"):
                name = "undeclined"
            elif self._lang == "sr" and name == "Masc" and key.endswith(tuple("aeiou")):
                name = "own_vocative"
            # A lone word that several people have is what it is in their names.
            first = self._first_lists.setdefault(key, name)
            yield first if len(keys) == 1 else name

    def _fit_script(self, list_name: str, written: str) -> str:
        """Hebrew text has some names in Latin letters."""
        is_latin = self._lang == "he" and _LATIN.match(written)
        return f"Latin {list_name}" if is_latin else list_name

    def _draw(self, old: object, list_name: str) -> str | None:
        if list_name not in self._pools:
            names = _load_lists(self._lang)[list_name].split()
            free = [name for name in names if name_key(name, self._lang) not in self._taken]
            self._pools[list_name] = iter(self._chance.sample(free, len(free)))
        if (old, list_name) not in self._drawn:
            self._drawn[old, list_name] = next(self._pools[list_name], None)
        return self._drawn[old, list_name]

    def _plain(self, text: str) -> str:
        return shared_normaliser(self._lang).word(text)

    def _spell_as(self, model: str, name: str) -> str:
        if self._lang != "sr":
            return name
        name = name.lower() if model.islower() else name.upper() if model.isupper() else name
        if is_cyrillic(model):
            return transliterate(name, "cyrillic")
        return without_diacritics(name) if self._is_plain else name


def check_language(lang: str) -> str:
    if lang not in FOLDERS:
        raise MrlError(f"Pseudonyms are for the languages {' and '.join(FOLDERS)}, not {lang}.")
    return lang


def _find_word(i: int, mention: Mention, fullest: Mention) -> int:
    """Which word of the fullest name is this word of the mention."""
    if mention.keys == fullest.keys:
        return i
    own, forms = mention.keys[i], mention.list_keys(i)

    def rank(j: int) -> tuple[int, ...]:
        key = fullest.keys[j]
        return key == own, key in forms, bool(forms & fullest.list_keys(j)), key.startswith(own), -j

    return max(range(len(fullest.keys)), key=rank)


def _guess_gender(person: Referent, lang: str) -> str:
    """A Serbian name must have one, to be declined."""
    language, keys = serbian if lang == "sr" else hebrew, person.fullest.keys
    listed = [genders[0] for key in keys if len(genders := language.list_given_genders(key)) == 1]
    gender = person.gender or next(iter(listed), "") or person.fullest.tagged_gender
    return gender or ("" if lang != "sr" else "Fem" if keys and keys[0][-1:] == "a" else "Masc")


def _find_given_names(keys: tuple[str, ...], gender: str, lang: str) -> Container[int]:
    if lang != "sr":
        either = _load_lists(lang)["either"].split()
        return [0] * (
            len(keys) > 1 or any(hebrew.list_given_genders(k) or k in either for k in keys)
        )
    is_listed = [bool(serbian.list_given_genders(key)) for key in keys]
    is_surname = [serbian.has_surname_ending(undo_suffix(key)) for key in keys]
    if len(keys) == 1:
        is_womans = (
            gender == "Fem" and keys[0].endswith("a") and not keys[0].endswith(("ova", "eva"))
        )
        return [0] * (is_listed[0] or (is_womans and not is_surname[0]))
    if keys and not is_listed[0] and not is_surname[-1] and (is_surname[0] or is_listed[-1]):
        return [len(keys) - 1]  # the surname is first
    return [i for i in range(len(keys) - 1) if not i or is_listed[i]]


@cache
def _load_lists(lang: str) -> dict[str, str]:
    lists: dict[str, Any] = dict(load_language_data(lang, "pseudonyms"))
    latin = {f"Latin {name}": names for name, names in lists.get("Latin", {}).items()}
    return lists | lists["places"] | latin
