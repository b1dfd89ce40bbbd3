"""The patterns of `mrl_ruler`, and their matches among a Doc's morphemes."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from spacy.matcher import Matcher
from spacy.tokens import Doc, Token
from spacy.vocab import Vocab

from ..doc.morpheme import Morpheme
from ..doc.morpheme_doc import get_morpheme_doc
from ..doc.rule_matches import RuleMatch
from ..doc.token_morphemes import has_morphemes
from ..doc.words import word_tokens
from ..errors import MrlError, first_line
from ..lang.hebrew.prefixes import ARTICLE, HIDE_ARTICLE
from ..lang.serbian.people import list_women_surnames
from ..names.mentions import PERSON, name_kind
from ..text.normalisation import shared_normaliser
from ..text.phrases import Phrase, PhraseTable

Pattern = Mapping[str, Any]
"""As for `entity_ruler`: a `label`, a `pattern` and perhaps an `id`."""
Analyses = Sequence[Sequence[Morpheme]]

_SPELLINGS = ("ORTH", "TEXT", "LOWER", "NORM", "LEMMA")


class Rule(NamedTuple):
    label: str
    match: RuleMatch


class Hit(NamedTuple):
    """Its place counts the Doc's morphemes."""

    start: int
    end: int
    rule: Rule


class Patterns:
    def __init__(self, vocab: Vocab, tokenize: Callable[[str], Doc]) -> None:
        self._vocab = vocab
        self._tokenize = tokenize
        self._normalise = shared_normaliser(vocab.lang or "").word
        self._phrases = PhraseTable[Rule](vocab.lang or "")
        self._token_rules: dict[int, Rule] = {}
        self._over_tokens = Matcher(vocab)
        self._over_morphemes = Matcher(vocab)

    def check(self, entry: Any) -> None:
        is_whole = isinstance(entry, Mapping) and isinstance(entry.get("label"), str)
        pattern = entry.get("pattern") if is_whole and entry["label"] else None
        if not (
            (isinstance(pattern, list) and pattern)
            or (isinstance(pattern, str) and pattern.strip())
        ):
            raise MrlError(f"Expected a `label` and a `pattern` with words, got {entry!r:.200}.")
        if isinstance(pattern, list) and not _literal_key(pattern):
            try:
                Matcher(self._vocab, validate=True).add("check", [pattern])
            except ValueError as error:
                cause = " ".join(str(error).split()) or first_line(error)
                raise MrlError(f"Can't use the pattern {entry!r:.200}: {cause}") from None

    def add(self, entry: Pattern) -> None:
        pattern, label, own_id = entry["pattern"], entry["label"], str(entry.get("id") or "")
        self._vocab.strings.add(label)
        if isinstance(pattern, str):
            self._add_phrase(self._split(pattern), Rule(label, RuleMatch(own_id, pattern)))
        elif key := _literal_key(pattern):
            words = [value for token in pattern for value in token.values()]
            rule = Rule(label, RuleMatch(own_id, "" if key == "LOWER" else " ".join(words)))
            self._add_phrase(tuple(map(self._normalise, words)), rule, any_case=key == "LOWER")
        else:
            number = self._vocab.strings.add(f"mrl_ruler {len(self._token_rules)}")
            self._token_rules[number] = Rule(label, RuleMatch(own_id))
            self._over_tokens.add(number, [pattern])
            self._over_morphemes.add(number, [list(map(self._normalise_token, pattern))])

    def find(self, doc: Doc, words: Sequence[Token], analyses: Analyses) -> Iterator[Hit]:
        firsts = list(accumulate(map(len, analyses), initial=0))
        if self._phrases:
            yield from self._find_in_words(words, analyses, firsts)
            if firsts[-1] > len(words):
                yield from self._find_in_morphemes([m for own in analyses for m in own])
        if self._token_rules:
            places = [word.i for word in words]
            for key, start, end in self._over_tokens(doc):
                first, last = bisect_left(places, start), bisect_right(places, end - 1)
                yield Hit(firsts[first], firsts[last], self._token_rules[key])
            if has_morphemes(doc):
                for key, start, end in self._over_morphemes(get_morpheme_doc(doc)):
                    yield Hit(start, end, self._token_rules[key])

    def _add_phrase(self, words: Phrase, rule: Rule, *, any_case: bool = False) -> None:
        """A Serbian surname brings those that are made from it for a woman."""
        self._phrases.add(words, rule, any_case=any_case)
        if self._vocab.lang == "sr" and name_kind(rule.label) == PERSON and words:
            for surname in list_women_surnames(words[-1]):
                self._phrases.add((*words[:-1], surname), rule, any_case=any_case, is_made=True)

    def _split(self, phrase: str) -> tuple[str, ...]:
        words = phrase.split()
        if not all(map(str.isalpha, words)):
            words = [token.text for token in word_tokens(self._tokenize(phrase))]
        return tuple(map(self._normalise, words))

    def _normalise_token(self, token: Mapping[str, Any]) -> dict[str, Any]:
        def normalise(value: Any) -> Any:
            if isinstance(value, dict):
                return {
                    k: normalise(v) if k.upper().endswith("IN") else v for k, v in value.items()
                }
            if isinstance(value, list):
                return list(map(normalise, value))
            return self._normalise(value) if isinstance(value, str) else value

        return {k: normalise(v) if k.upper() in _SPELLINGS else v for k, v in token.items()}

    def _find_in_words(
        self, words: Sequence[Token], analyses: Analyses, firsts: Sequence[int]
    ) -> Iterator[Hit]:
        """A phrase may start at any morpheme, however its own words were segmented."""
        texts = [self._normalise(word.text) for word in words]
        for start, end in self._phrases.find_candidates(texts):
            for i, opening in self._list_openings(words[start], analyses[start]):
                if rule := self._phrases.look_up([opening, *texts[start + 1 : end]]):
                    yield Hit(firsts[start] + i, firsts[end], rule)
                    break

    def _list_openings(
        self, word: Token, morphemes: Sequence[Morpheme]
    ) -> Iterator[tuple[int, str]]:
        """The word from each of its morphemes on, and with any article that is not written."""
        previous, text, at = "", word.text, word.idx
        for i, morpheme in enumerate(morphemes):
            rest = self._normalise(text[morpheme.start_char - at :])
            is_written = morpheme.start_char < morpheme.end_char
            if is_written:
                yield i, rest
            if previous in HIDE_ARTICLE:
                yield i, ARTICLE + rest
            previous = morpheme.form

    def _find_in_morphemes(self, morphemes: Sequence[Morpheme]) -> Iterator[Hit]:
        forms = [morpheme.form.strip("_") or morpheme.form for morpheme in morphemes]
        for start, end in self._phrases.find_candidates(forms):
            if rule := self._phrases.look_up(forms[start:end]):
                yield Hit(start, end, rule)


def _literal_key(pattern: Sequence[Any]) -> str:
    """ORTH or LOWER, for a token pattern that just spells out a phrase."""
    if not all(isinstance(token, Mapping) and len(token) == 1 for token in pattern):
        return ""
    items = [item for token in pattern for item in token.items()]
    keys = {str(key).upper().replace("TEXT", "ORTH") for key, _ in items}
    is_literal = all(isinstance(value, str) and value.strip() for _, value in items)
    return keys.pop() if is_literal and keys in ({"ORTH"}, {"LOWER"}) else ""
