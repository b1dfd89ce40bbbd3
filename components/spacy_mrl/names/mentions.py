"""What a mention says of whom or what it names, in a record that needs no Doc."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from spacy.tokens import Span, Token

from ..doc.confidence import get_confidence
from ..doc.exact_chars import get_exact_chars
from ..doc.token_morphemes import get_morphemes
from ..doc.words import word_tokens
from ..lang.hebrew import people as hebrew
from ..lang.hebrew.prefixes import list_stems
from ..lang.serbian import people as serbian
from ..lang.serbian.case_forms import list_readings
from ..lang.serbian.inflection import CASES
from ..text.normalisation import shared_normaliser
from ..word_caches import word_cache
from .base_forms import PEOPLE, find_base_form
from .keys import Keys, listed_keys, name_key, name_keys, split_name

PERSON, PLACE = "PER", "LOC"
_KINDS = dict.fromkeys(PEOPLE, PERSON) | dict.fromkeys(("GPE", "LOC", "FAC", "LOCATION"), PLACE)
_MAX_WORDS = 8
"""A longer name is taken in its base form alone."""


class Reading(NamedTuple):
    """Another base form that a mention's letters allow."""

    words: tuple[frozenset[str], ...]
    """The keys that each may have."""
    gender: str = ""


class Mention(NamedTuple):
    start: int
    end: int
    kind: str
    base_form: str
    keys: Keys
    readings: tuple[Reading, ...] = ()
    gender: str = ""
    """If a given name, a title, a predicate or an ending shows it."""
    tagged_gender: str = ""
    marked: frozenset[str] = frozenset()
    """Its words in lower-case Latin, if it is Serbian and was typed with diacritics."""
    case: str = ""
    rule_id: str = ""
    is_bracketed: bool = False
    confidence: float | None = None

    def list_keys(self, i: int) -> set[str]:
        """Those that one of its words has in any reading."""
        aligned = (own.words for own in self.readings if len(own.words) == len(self.keys))
        return {self.keys[i]}.union(*(words[i] for words in aligned))


def name_kind(label: str) -> str:
    """All the labels of people are one kind, and so are those of places."""
    return _KINDS.get(label.upper(), label)


def read_mention(span: Span, letters: tuple[int, int] | None = None) -> Mention:
    """`letters` are its offsets, if they may be others than `get_exact_chars` gives."""
    doc, kind, tokens = span.doc, name_kind(span.label_), word_tokens(span) or list(span)
    lang, text, exact = doc.lang_, span.text, get_exact_chars(span)
    base_form = find_base_form(span, exact) or text
    if letters and letters != exact:
        base_form = text = text[letters[0] - span.start_char : letters[1] - span.start_char]
    keys, words = name_keys(base_form, lang), split_name(shared_normaliser(lang).word(text))
    if kind == PERSON and len(keys) > 1 and keys[0] in listed_keys(lang, "honorifics"):
        keys, words = keys[1:], words[1:]
    mention = Mention(
        *(letters or exact),
        kind,
        base_form,
        keys,
        readings=_list_readings(tuple(words), keys, kind, lang),
        marked=_list_marked(base_form) if lang == "sr" else frozenset(),
        case=_find_case(tokens),
        rule_id=span[0].ent_id_ if span[0].ent_type == span.label else "",
        is_bracketed=span.start > 0 and span.end < len(doc) and _brackets(span) == "()",
        confidence=get_confidence(span, exact),
    )
    if kind != PERSON or not keys:
        return mention
    gender = _find_gender(mention, tokens, words)
    return mention._replace(gender=gender, tagged_gender=_tagged_gender(tokens[0]))


@word_cache
def _list_readings(words: Keys, keys: Keys, kind: str, lang: str) -> tuple[Reading, ...]:
    if not 0 < len(words) <= _MAX_WORDS or lang not in ("he", "sr"):
        return ()
    found = _read_serbian(words, kind) if lang == "sr" else _read_hebrew(words, keys, kind)
    return tuple(dict.fromkeys(found))


def _list_marked(base_form: str) -> frozenset[str]:
    latin = shared_normaliser("sr").word(base_form).lower()
    return frozenset(() if base_form.isascii() else split_name(latin))


def _find_case(tokens: list[Token]) -> str:
    """A name that doesn't decline has that of its preposition. One that is called is a vocative."""
    doc, first, last = tokens[0].doc, tokens[0], tokens[-1]
    is_opening = first.is_sent_start or not first.i or first.nbor(-1).pos_ == "INTJ"
    if is_opening and last.i + 1 < len(doc) and last.nbor().text in (",", "!"):
        return "Voc"
    case = next((case for token in tokens for case in token.morph.get("Case", [])), "")
    if case in ("", "Nom") and tokens[0].i and (before := tokens[0].nbor(-1)).pos_ == "ADP":
        return next(iter(before.morph.get("Case", [])), case)
    return case


def _brackets(span: Span) -> str:
    return span.doc[span.start - 1].text + span.doc[span.end].text


def _read_hebrew(words: Sequence[str], keys: Keys, kind: str) -> Iterator[Reading]:
    """A name may have been cut from its prefixes in the wrong place, or spelt with other vowels."""
    first, *others = (name_key(word, "he") for word in words)
    yield Reading((frozenset(list_stems(first)), *(frozenset([key]) for key in others)))
    if kind == PERSON:
        *given, surname = keys or ("",)
        spellings = frozenset([surname, hebrew.without_vowels(surname)])
        yield Reading((*(frozenset([key]) for key in given), spellings))


def _read_serbian(words: Sequence[str], kind: str) -> Iterator[Reading]:
    def read(names: list[list[str]], gender: str = "") -> Reading:
        return Reading(tuple(frozenset(map(serbian.plain_name, own)) for own in names), gender)

    yield read([[word] for word in words])
    if kind != PERSON:
        yield read([[word, *(r.nominative for r in list_readings(word))] for word in words])
        return
    for gender, case in product(serbian.GENDERS, CASES[1:]):
        names = [
            list(serbian.list_nominatives(word, gender, case)) if len(word) > 2 else [word]
            for word in words
        ]
        if all(names):
            yield read(names, gender)
    before = [[word, *(r.nominative for r in list_readings(word))] for word in words[:-1]]
    for made in serbian.list_derivations(words[-1]):
        yield read([*before, [made.name]], made.gender)


def _find_gender(mention: Mention, tokens: list[Token], words: list[str]) -> str:
    doc, first = tokens[0].doc, tokens[0]
    language = serbian if doc.lang_ == "sr" else hebrew
    listed = language.list_given_genders(mention.keys[0])
    if len(listed) == 1 and (doc.lang_ == "sr" or len(mention.keys) > 1):  # דוד is a surname too
        return listed[0]
    before = doc[first.i - 1] if first.i else None
    if before and before.text == "." and before.i:
        before = before.nbor(-1)
    if before and (gender := _title_gender(before)):
        return gender
    if gender := _predicate_gender(tokens):
        return gender
    return _ending_gender(mention, tokens, words, before) if doc.lang_ == "sr" and words else ""


def _title_gender(token: Token) -> str:
    lang = token.doc.lang_
    if lang == "sr":
        return serbian.title_gender(shared_normaliser(lang).word(token.lemma_ or token.text))
    if gender := hebrew.title_gender(name_key(token.text, lang)):
        return gender
    is_title = any(morpheme.ent_tag == "S-TTL" for morpheme in get_morphemes(token))
    is_shortened = not shared_normaliser(lang).word(token.text).isalpha()  # ד"ר may be a woman
    return _tagged_gender(token) if is_title and not is_shortened else ""


def _predicate_gender(tokens: list[Token]) -> str:
    """That of the verb or adjective whose one subject the name is."""
    for token in tokens:
        is_alone = not any(child.dep_ == "conj" for child in token.children)
        if token.dep_.startswith("nsubj") and token.head.pos_ in ("VERB", "ADJ") and is_alone:
            return _tagged_gender(token.head)
    return ""


def _ending_gender(
    mention: Mention, tokens: list[Token], words: list[str], before: Token | None
) -> str:
    """A man's surname declines, and a woman's doesn't, or has a suffix."""
    last, word = tokens[-1], words[-1]
    if last.pos_ == "ADJ":
        return ""
    women = (made for made in serbian.list_derivations(word) if not made.is_possessive)
    if any(made.name.lower().endswith(("ić", "ic")) for made in women):
        return "Fem"
    if serbian.plain_name(word) != mention.keys[-1]:
        return "" if mention.keys[-1].endswith("a") else "Masc"
    is_governed = before is not None and before.pos_ == "ADP" and bool(before.morph.get("Case", []))
    return "Fem" if is_governed and serbian.has_surname_ending(word) and len(words) == 1 else ""


def _tagged_gender(token: Token) -> str:
    genders = token.morph.get("Gender", [])
    is_one = len(genders) == 1 and genders != ["Neut"] and "Number=Plur" not in token.morph
    return genders[0] if is_one else ""
