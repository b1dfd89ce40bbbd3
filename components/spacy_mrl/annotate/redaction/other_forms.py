"""Find the names that were found once wherever else they are, in whatever form."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import islice, product
from typing import NamedTuple

import regex
from spacy.tokens import Doc

from ...doc.token_morphemes import get_morphemes
from ...lang.hebrew.prefixes import ARTICLE, list_stems
from ...lang.serbian.case_forms import list_readings
from ...lang.serbian.lexicon import is_listed
from ...lang.serbian.people import list_derivations, plain_name
from ...names.keys import WORD, listed_keys, name_key
from ...names.mentions import PERSON, Mention
from ...text.normalisation import shared_normaliser
from ...word_caches import word_cache
from .found_names import NAME_TAGS, Found, cover, find_pos

_MIN_LETTERS = 2
_MIN_GUESSED = 3
"""A shorter stem is taken only as the base form that the pipeline gave."""
_TELLING = range(4, 25)
"""A name of so many letters is seldom a part of another word by chance."""
_UNMISTAKABLE = 5
"""A Hebrew word of so many letters is seldom both a name and a common word."""
_LETTER = regex.compile(r"[\p{L}\p{N}][^\p{L}\p{N}]*")
_PIECE = regex.compile(r"\p{Lu}?[\p{Ll}\p{Lo}\p{M}]+|\p{Lu}+(?!\p{Ll})")
_HAS_DIGIT = regex.compile(r"\d")
_GAP = regex.compile(r"[\s\-־]{1,3}")


class _Name(NamedTuple):
    rest: tuple[frozenset[str], ...]
    """The keys that each word after its first may have."""
    kind: str


Names = dict[_Name, float]
"""With the confidence in each."""


@word_cache
def list_keys(word: str, lang: str) -> Mapping[str, int]:
    """Those of the names that a word may be a form of, each with the letters of its prefixes."""
    key = name_key(word, lang)
    if lang != "sr":
        return list_stems(key) if lang == "he" else {key: 0}
    plain = shared_normaliser(lang).word(word)
    names = [own.nominative for own in list_readings(plain)] + [
        m.name for m in list_derivations(plain)
    ]
    return dict.fromkeys([key, *map(plain_name, names)], 0)


class KnownNames:
    """Each word of a person's name counts by itself, and any other name as a whole."""

    def __init__(self, lang: str) -> None:
        self._lang = lang
        self._names: dict[str, dict[str, Names]] = defaultdict(lambda: defaultdict(dict))
        """By the keys of their first word, and then of their second, or ""."""
        self._openings: set[str] = set()
        self._spelt: dict[str, str] = {}
        """The kinds of those that are long enough to be told inside an address."""

    def add(self, mention: Mention, confidence: float) -> None:
        # A Hebrew mention's readings have its prefixes, which are to stay.
        guesses = (
            list_stems(key) if self._lang == "he" else mention.list_keys(i)
            for i, key in enumerate(mention.keys)
        )
        words = [
            frozenset([key, *(own for own in others if len(own) >= _MIN_GUESSED)])
            for key, others in zip(mention.keys, guesses, strict=True)
        ]
        particles = listed_keys(self._lang, "particles")
        names = [(words, "".join(mention.keys))] if words else []
        if mention.kind == PERSON:
            pairs = zip(words, mention.keys, strict=True)
            names = [([word], key) for word, key in pairs if key not in particles]
            if len(mention.keys) > 1:  # as in an account's name
                joined = "".join(mention.keys), "".join(reversed(mention.keys))
                names += [([frozenset([key])], key) for key in joined]
        for (first, *rest), spelling in names:
            if len(spelling) >= _MIN_LETTERS and not spelling.isdecimal():
                name = _Name(tuple(rest), mention.kind)
                for key, second in product(first, rest[0] if rest else [""]):
                    self._openings.add(key[:_MIN_LETTERS])
                    own = self._names[key][second]
                    own[name] = max(confidence, own.get(name, 0))
                if len(spelling) in _TELLING:
                    self._spelt[spelling] = mention.kind

    def find(
        self, doc: Doc, text: str, near_misses: Container[int], found: Container[int]
    ) -> Iterator[Found]:
        """By their ends, `near_misses` has the words that a pipeline thought might be names, and
        `found` the names that need not be found again.
        """
        words = list(WORD.finditer(text)) if self._names else []
        for i, word in enumerate(words):
            if word.end() in found:
                continue
            if not word[0].isalpha() and _HAS_DIGIT.search(word[0]):  # jelena92
                inside, at = self.find_in_raw(word[0], whole_words=True), word.start()
                yield from (own._replace(start=at + own.start, end=at + own.end) for own in inside)
            for key, own, last in self._match(text, words, i) if self._may_open(word[0]) else ():
                if last > i or own.end in near_misses or self._may_be_name(doc, own.start, key):
                    yield own

    def find_in_raw(self, text: str, *, whole_words: bool = False) -> Iterator[Found]:
        """In an address, an ID or a file's name, where names may be run together."""
        pieces = list(_PIECE.finditer(text)) if self._names else []
        for i, piece in enumerate(pieces):
            yield from (found for _, found, _ in self._match("", pieces, i))
            key = "" if whole_words else name_key(piece[0], self._lang)
            parts = (key[at : at + size] for at in range(len(key)) for size in _TELLING)
            if kind := next(filter(None, map(self._spelt.get, parts)), None):
                yield Found(piece.start(), piece.end(), kind, 1.0)

    def _match(
        self, text: str, words: Sequence[regex.Match[str]], i: int
    ) -> Iterator[tuple[str, Found, int]]:
        """The names that open with a word, each with its first key and its last word."""
        for key, n_prefixes in list_keys(words[i][0], self._lang).items():
            if not (by_second := self._names.get(key)):
                continue
            start = words[i].start() + _skip_letters(words[i][0], n_prefixes)
            seconds = [
                "",
                *(own for w in words[i + 1 : i + 2] for own in list_keys(w[0], self._lang)),
            ]
            for name, confidence in (
                pair for s in seconds for pair in by_second.get(s, {}).items()
            ):
                last = i + len(name.rest)
                if self._goes_on(text, words[i : last + 1], name):
                    yield key, Found(start, words[last].end(), name.kind, confidence), last

    def _may_open(self, word: str) -> bool:
        """A quick test. Serbian has no prefixes, and an ending never takes the first letters."""
        return self._lang != "sr" or name_key(word, "sr")[:_MIN_LETTERS] in self._openings

    def _goes_on(self, text: str, words: Sequence[regex.Match[str]], name: _Name) -> bool:
        """With no text, anything may stand between the words."""
        return len(words) == 1 + len(name.rest) and all(
            (not text or _GAP.fullmatch(text, before.end(), word.start()))
            and not keys.isdisjoint(list_keys(word[0], self._lang))
            for before, word, keys in zip(words, words[1:], name.rest, strict=False)
        )

    def _may_be_name(self, doc: Doc, start: int, key: str) -> bool:
        """A common word that is spelt like the name, and tagged as such a word, stays."""
        token = (cover(doc, start, start + 1) or doc)[0]
        if (pos := find_pos(token, start)) in (*NAME_TAGS, ""):
            return True
        if self._lang == "he":
            own = [m for m in get_morphemes(token) if m.start_char >= start]
            has_article = any(
                m.form == ARTICLE and m.end_char == start for m in get_morphemes(token)
            )
            is_bare_noun = pos == "NOUN" and len(own) == 1 and own[0].start_char == start
            return len(key) >= _UNMISTAKABLE or (is_bare_noun and not has_article)
        word = shared_normaliser(self._lang).word(token.text)
        if self._lang == "sr" and not is_listed(word.lower()):
            return pos in ("NOUN", "ADJ", "VERB", "INTJ", "ADV") or len(word) > _MIN_GUESSED
        return not word.islower() and pos in ("NOUN", "ADJ", "VERB")


def _skip_letters(word: str, count: int) -> int:
    """Where the word goes on after so many letters, with their points and any quotation mark."""
    return next(islice(_LETTER.finditer(word), count, None)).start() if count else 0
