"""Group a document's mentions by whom or what they name. Of two that fit, none is chosen."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise

from ..lang.hebrew.people import list_given_genders
from ..lang.hebrew.prefixes import ARTICLE
from ..lang.naming import load_naming
from ..lang.serbian.people import list_derivations, plain_name
from ..text.normalisation import shared_normaliser
from .keys import Keys, is_initial, listed_keys, name_keys, split_name
from .mentions import PERSON, Mention, Reading

_MAX_RIVALS = 64
"""If more names than this have a word, it tells none of them apart. This keeps the time linear."""
_MAX_ACRONYM = 8
_ORGANISATION = "ORG"
_SURE = 0.8
_NEXT_TO = 3
"""Characters: a comma, a conjunction or a bracket, with its spaces."""


@dataclass(eq=False)
class Referent:
    """A person, a place or an organisation. Its first mention has its fullest name."""

    mentions: list[Mention]
    genders: Counter[str] = field(default_factory=Counter)

    @property
    def fullest(self) -> Mention:
        return self.mentions[0]

    @property
    def gender(self) -> str:
        """What most of its mentions show, or ""."""
        women, men = self.genders["Fem"], self.genders["Masc"]
        return "" if women == men else "Fem" if women > men else "Masc"


class _Index:
    """The referents of one kind, by the words of their names."""

    def __init__(self) -> None:
        self._by_key: dict[str, dict[Referent, None]] = defaultdict(dict)

    def add(self, referent: Referent) -> None:
        for key in {
            key for own in _list_readings(referent.fullest) for w in own.words for key in w
        }:
            self._by_key[key][referent] = None

    def list_near(self, mention: Mention) -> list[Referent]:
        """Those that may have the rarest of its words."""
        found: dict[Referent, None] = {}
        for reading in _list_readings(mention):
            words = [w for w in reading.words if not all(map(is_initial, w))] or reading.words
            groups = ([self._by_key.get(key, {}) for key in sorted(word)] for word in words)
            for group in min(groups, key=lambda own: sum(map(len, own)), default=()):
                if len(group) > _MAX_RIVALS:
                    return []
                found |= group
        return list(found)


class Linker:
    """Of one document."""

    def __init__(self, lang: str) -> None:
        self._lang = lang
        self._indexes: dict[str, _Index] = defaultdict(_Index)
        self._named: dict[tuple[str, Keys | str], Referent] = {}
        """By kind, and by a ruler's id or the keys of a name that is no person's."""
        self._initials: dict[str, list[Referent]] = defaultdict(list)
        self._neighbours: set[frozenset[Keys]] = set()
        """Names that are listed side by side are of two things."""

    def link(self, mentions: Sequence[Mention]) -> list[Referent]:
        """The referent of each. The longest names come first, and a shorter one may join one."""
        alike: dict[tuple[object, ...], list[Mention]] = defaultdict(list)
        for m in mentions:
            gender = m.gender if len(m.keys) == 1 else ""
            alike[m.kind, m.keys or m.base_form, m.marked, gender, m.rule_id].append(m)
        pairs = [(a, b) for a, b in pairwise(mentions) if 0 < b.start - a.end <= _NEXT_TO]
        self._neighbours.update(frozenset([a.keys, b.keys]) for a, b in pairs)
        glossed, referents = {b: a for a, b in pairs if _glosses(b, a)}, dict[Mention, Referent]()
        groups = [sorted(group, key=_by_frequency(group)) for group in alike.values()]
        for group in sorted(groups, key=lambda own: _fullness(own, self._lang), reverse=True):
            before = (referents.get(glossed[m]) for m in group if m in glossed)
            referent = next(filter(None, before), None) or self.find(group)
            referents |= dict.fromkeys(group, self._add(group, referent))
        return [referents[mention] for mention in mentions]

    def _add(self, group: list[Mention], referent: Referent | None) -> Referent:
        first = group[0]
        if not referent:
            self._indexes[first.kind].add(referent := Referent([first]))
            if first.kind != PERSON and len(first.keys) > 1:
                self._initials[_without_article(first.keys[0])[0]].append(referent)
        referent.mentions += group
        referent.genders.update(mention.gender for mention in group)
        if first.rule_id:
            self._named.setdefault((first.kind, first.rule_id), referent)
        if first.kind != PERSON and first.keys:
            self._named.setdefault((first.kind, self._shorten(first.keys)), referent)
        return referent

    def find(self, group: list[Mention]) -> Referent | None:
        first = group[0]
        if not first.keys:
            return None
        if listed := self._named.get((first.kind, first.rule_id)):
            return listed
        near = self._list_near(first, first.kind)
        if first.kind == PERSON:
            return _find_person(group, near)
        if len(first.keys) == 1 and _is_doubtful(group):  # a surname that was taken for a place
            near_people = self._list_near(first, PERSON)
            people = [own for own in near_people if first.list_keys(0) & {*own.fullest.keys[1:]}]
            if person := _find_person(group, people):
                return person
        return self._find_other(first, near)

    def _list_near(self, mention: Mention, kind: str) -> list[Referent]:
        near = self._indexes[kind].list_near(mention)
        return [own for own in near if not self._are_two(mention, own.fullest)]

    def _are_two(self, mention: Mention, other: Mention) -> bool:
        """By a ruler's ids, their diacritics, their being listed together, or their order."""
        is_listed = frozenset([mention.keys, other.keys]) in self._neighbours
        if (mention.rule_id and other.rule_id) or (is_listed and mention.kind == _ORGANISATION):
            return True
        spellings = mention.marked | other.marked
        if len(set(map(plain_name, spellings))) < len(spellings):
            return True
        is_reversed = mention.keys != other.keys == mention.keys[::-1]
        return is_reversed and self._lang == "he" and all(map(list_given_genders, mention.keys))

    def _find_other(self, mention: Mention, near: list[Referent]) -> Referent | None:
        if same := self._named.get((mention.kind, self._shorten(mention.keys))):
            return same
        if found := [own for own in near if _is_form_of(mention, own.fullest)]:
            return _only(found)
        if _is_acronym(mention):
            letters, minor = _without_article(mention.keys[0]), listed_keys(self._lang, "minor")
            rivals = self._initials.get(letters[0], [])[-_MAX_RIVALS:]
            return _only(own for own in rivals if _spells(letters, own.fullest.keys, minor))
        if mention.kind != _ORGANISATION:
            return None
        size, is_head_first = len(mention.keys), load_naming(self._lang).head_first
        return _only(
            own
            for own in near
            if own.fullest.keys[:size] == mention.keys
            or (not is_head_first and {*mention.keys} < {*own.fullest.keys})
        )

    def _shorten(self, keys: Keys) -> Keys:
        """The same for a name with and without a generic word or an article, and for an alias."""
        aliases, generic = _aliases(self._lang), listed_keys(self._lang, "generic")
        generic |= listed_keys(self._lang, "minor")
        own = keys if keys in aliases else tuple(key for key in keys if key not in generic) or keys
        return tuple(map(_without_article, aliases.get(own, own)))


def _find_person(group: list[Mention], near: list[Referent]) -> Referent | None:
    """By its base form if that is anybody's, and else by what its letters allow."""
    mention, own = group[0], Referent(group, Counter(mention.gender for mention in group))
    near = [other for other in near if _agree(own.gender, other.gender)]
    base, *readings = _list_readings(mention)
    found = [other for other in near if _is_within(base, _list_readings(other.fullest)[0])] or [
        other
        for other in near
        for fuller in [_list_readings(other.fullest)]
        if any(
            _agree(own.gender, other.gender, a.gender, b.gender) and _is_within(a, b)
            for a in (base, *readings)
            for b in fuller
        )
    ]
    if len(found) > 1:  # a lone word that stands for nobody in particular is no rival
        found = [other for other in found if len(other.fullest.keys) > 1] or found
    if len(found) > 1 and own.gender:
        found = [other for other in found if _agree(own.gender, _likely_gender(other))]
    return _only(found)


def _is_doubtful(group: list[Mention]) -> bool:
    return all(m.confidence is not None and m.confidence < _SURE for m in group)


def _likely_gender(referent: Referent) -> str:
    return referent.gender or referent.fullest.tagged_gender


def _agree(*genders: str) -> bool:
    return len(set(genders) - {""}) < 2


def _list_readings(mention: Mention) -> list[Reading]:
    return [Reading(tuple(frozenset([key]) for key in mention.keys)), *mention.readings]


def _is_within(short: Reading, full: Reading) -> bool:
    """Whether each word is another of the fuller name's, or its initial."""
    left = list(full.words)
    for word in sorted(short.words, key=lambda own: all(map(is_initial, own))):
        same = (own for own in left if word & own)
        begun = (own for own in left if word & {key[:n] for key in own for n in (1, 2)})
        is_short = len(short.words) > 1 and all(map(is_initial, word))
        if not (found := next(same, None) or (is_short and next(begun, None))):
            return False
        left.remove(found)
    return True


def _is_form_of(mention: Mention, other: Mention) -> bool:
    """Whether the base form of either may have been mistaken for that of the other."""
    return any(
        len(reading.words) == len(keys) and all(map(frozenset.__contains__, reading.words, keys))
        for readings, keys in ((mention.readings, other.keys), (other.readings, mention.keys))
        for reading in readings
    )


def _is_acronym(mention: Mention) -> bool:
    name = mention.base_form
    is_marked = '"' in name[1:-1] or sum(map(str.isupper, name)) > 1
    return len(mention.keys) == 1 and 1 < len(mention.keys[0]) <= _MAX_ACRONYM and is_marked


def _glosses(mention: Mention, before: Mention) -> bool:
    """Whether it is an acronym in brackets, right after the name that it is short for."""
    is_alike = mention.kind == before.kind == _ORGANISATION
    return mention.is_bracketed and is_alike and _is_acronym(mention) and len(before.keys) > 1


def _spells(letters: str, words: Keys, minor: frozenset[str]) -> bool:
    """Whether the letters are the words' initials. In Hebrew, a word may give several."""
    if not words or not letters:
        return not letters and minor.issuperset(words)
    stems = {words[0], _without_article(words[0])}
    sizes = range(1, 2 if letters.isascii() else 4)
    taken = {n for stem in stems for n in sizes if len(stem) >= n and letters.startswith(stem[:n])}
    return any(_spells(letters[n:], words[1:], minor) for n in [*taken, *[0] * (words[0] in minor)])


def _without_article(key: str) -> str:
    return key.removeprefix(ARTICLE) if len(key) > 3 else key


def _only(referents: Iterable[Referent]) -> Referent | None:
    found = list(referents)
    return found[0] if len(found) == 1 else None


def _by_frequency(group: list[Mention]) -> Callable[[Mention], tuple[int, ...]]:
    """The commonest spelling first, but not one that lacks capitals or diacritics."""
    counts = Counter(mention.base_form for mention in group)
    return lambda m: (
        m.base_form.islower(),
        m.base_form.isascii(),
        m.base_form.isupper(),
        -counts[m.base_form],
    )


def _fullness(group: list[Mention], lang: str) -> tuple[int, ...]:
    """More words come first. Of two forms of one name, the commoner is likelier to be right."""
    first = group[0]
    n_words = sum(not is_initial(key) for key in first.keys)
    is_made = first.kind == PERSON and any(_list_women_words(first, lang))
    return (
        n_words,
        len(first.keys),
        not is_made,
        not _is_acronym(first),
        bool(first.marked),
        len(group),
    )


def _list_women_words(mention: Mention, lang: str) -> Iterator[str]:
    for word in split_name(shared_normaliser(lang).word(mention.base_form)) if lang == "sr" else ():
        yield from (word for made in list_derivations(word) if not made.is_possessive)


@cache
def _aliases(lang: str) -> dict[Keys, Keys]:
    return {
        name_keys(name, lang): name_keys(names[0], lang)
        for names in load_naming(lang).aliases
        for name in names
    }
