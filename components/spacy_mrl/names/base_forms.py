"""`span._.base_form`: a name as an index would list it."""

from collections import defaultdict
from weakref import WeakKeyDictionary

from spacy.tokens import Doc, Span, Token

from ..characters import count_shared
from ..doc.exact_chars import get_exact_chars, own_morphemes
from ..doc.morpheme_doc import get_surface_token
from ..doc.rule_matches import get_rule_match
from ..doc.token_morphemes import get_morphemes
from ..doc.words import word_tokens
from ..errors import MrlError
from ..lang.hebrew import people as hebrew
from ..lang.hebrew.prefixes import ARTICLE, HIDE_ARTICLE, VAV
from ..lang.serbian.alphabet import is_cyrillic, to_latin, transliterate, without_diacritics
from ..lang.serbian.hurried_names import respell_name
from ..lang.serbian.look_alikes import unmix_name
from ..lang.serbian.nominative import Word, list_candidates, to_nominative
from ..lang.serbian.people import list_given_genders
from ..text.normalisation import shared_normaliser
from ..text.verbatim import is_address, is_verbatim

PEOPLE = ("PER", "PERS", "PERSON")
_PLACE_LABELS = ("GPE", "LOC")
_CYRILLIC_LETTER = "ж"
"""A normaliser that is to keep one keeps the script."""
_NEIGHBOURS = 8
"""How many tokens on each side tell the script of a name whose own letters don't."""
_MAX_MENTIONS = 64
"""How many of a word's mentions are looked at, which keeps the time for a whole Doc linear."""
_PLACES: WeakKeyDictionary[Doc, tuple[int, dict[str, list[int]]]] = WeakKeyDictionary()
"""A Doc's number of tokens, and where each of its words is."""


class _Nominatives:
    """The proper nouns that a Doc has in the nominative, by the tags that it has now."""

    def __init__(self, doc: Doc) -> None:
        if doc not in _PLACES or _PLACES[doc][0] != len(doc):
            normalise, places = shared_normaliser("sr").word, defaultdict(list)
            for token in doc:
                places[normalise(token.text)].append(token.i)
            _PLACES[doc] = len(doc), places
        self._doc, self._places = doc, _PLACES[doc][1]

    def find(self, token: Token, form: str) -> frozenset[str]:
        """Those that a word may be a form of. Dragana as a subject is not a form of Dragan."""
        is_subject = "Case=Nom" in token.morph and not token.dep_.startswith(("nmod", "ob", "iobj"))
        if is_subject and list_given_genders(form):
            return frozenset()
        return frozenset(filter(self._has, list_candidates(form)))

    def _has(self, name: str) -> bool:
        tokens = (self._doc[i] for i in self._places.get(name, [])[:_MAX_MENTIONS])
        return any(token.pos_ == "PROPN" and "Case=Nom" in token.morph for token in tokens)


def get_base_form(span: Span) -> str:
    if (found := find_base_form(span)) is None:
        raise MrlError(
            "A Serbian base form needs each word's case and lemma. Add mrl_morphemes from "
            "sr_mrl_sm, or from a pipeline of the task sr-ud."
        )
    return found


def has_base_form(span: Span) -> bool:
    """Quicker than finding it, where the span has its tags."""
    is_tagged = span.doc.lang_ != "sr" or all(word.pos for word in word_tokens(span))
    return is_tagged or find_base_form(span) is not None


def find_base_form(span: Span, exact: tuple[int, int] | None = None) -> str | None:
    """None if the span lacks the annotation that its language needs for it.

    `exact` is what `get_exact_chars` gives, if that is at hand.
    """
    if not (words := word_tokens(span)):
        return ""
    start, end = exact or get_exact_chars(span)
    first, last = (get_surface_token(word) or word for word in (words[0], words[-1]))
    written = first.doc[first.i : last.i + 1].text[start - first.idx : end - first.idx]
    phrase = get_rule_match(first, start, end, span.label_).phrase
    if is_address(written):
        return phrase or written
    if span.doc.lang_ == "sr":
        if phrase:
            return _in_script_of("".join(_respell(words)), phrase)
        return _serbian(words, span.label_) if all(word.pos for word in words) else None
    written = _without_doubled_vav(written, span, start > first.idx)
    is_given_name = span.label_ in PEOPLE and hebrew.list_given_genders(written.split(" ")[0])
    article = ARTICLE if not is_given_name and _has_unwritten_article(span, first) else ""
    return " ".join(shared_normaliser().word(phrase or article + written).split())


def _without_doubled_vav(written: str, span: Span, has_prefix: bool) -> str:
    """A prefix doubles the vav that opens a name: לווינה. The lemma tells, where it is known."""
    if not has_prefix or not written.startswith(2 * VAV) or not (own := own_morphemes(span)):
        return written
    # Before these letters it is a v, which a place has once and a brand often twice.
    is_doubled = span.label_ in _PLACE_LABELS and written[2:3] in ("י", "א")
    is_doubled |= own[0].lemma == own[0].form[1:]
    return written[is_doubled:]


def _has_unwritten_article(span: Span, first: Token) -> bool:
    """It is a morpheme without letters or, in IAHLT's scheme, a feature of the preposition."""
    if not (morphemes := own_morphemes(span)):
        return False
    opening = morphemes[0]
    if opening.start_char == opening.end_char:
        return opening.form.strip("_") == ARTICLE
    return any(
        m.end_char == opening.start_char and m.form in HIDE_ARTICLE and "PronType=Art" in m.feats
        for m in get_morphemes(first)
    )


def _serbian(tokens: list[Token], label: str) -> str:
    normalise, nominatives = shared_normaliser("sr").word, _Nominatives(tokens[0].doc)
    spellings = _respell(tokens)
    typed = [
        Word(form, normalise(t.lemma_), t.pos_, str(t.morph), nominatives.find(t, form))
        for t, form in zip(tokens, map(normalise, spellings), strict=True)
    ]
    is_person = label.upper() in PEOPLE
    meant = respell_name(typed, is_person=is_person)
    forms, parts = to_nominative(tuple(meant), is_person=is_person), []
    for token, spelling, old, new, form in zip(tokens, spellings, typed, meant, forms, strict=True):
        if new is not old and old.form.islower():
            spelling = _in_script_of(spelling, new.form)
        elif new is not old:  # it may be a foreign name, which only looks like one of ours
            form = without_diacritics(form)
        parts.append(token.text if is_verbatim(token.text, "sr") else _with_ending(spelling, form))
        parts.append(
            " " if token.whitespace_ or token.nbor(token is not tokens[-1]).is_space else ""
        )
    return "".join(parts[:-1])


def _respell(tokens: list[Token]) -> list[str]:
    """The words of a Serbian name, each in the plainest letters of one script."""
    plain = shared_normaliser("sr", keep=_CYRILLIC_LETTER).word
    around = tokens[0].doc[max(0, tokens[0].i - _NEIGHBOURS) : tokens[-1].i + 1 + _NEIGHBOURS]
    words = [t.text if t.is_punct or is_verbatim(t.text, "sr") else plain(t.text) for t in tokens]
    return unmix_name(words, around.text)


def _with_ending(spelling: str, form: str) -> str:
    """`form` is in Latin. The part that it shares with the word keeps the word's own letters."""
    read, offsets = shared_normaliser("sr").align(spelling)
    if form == (read or spelling):
        return spelling
    cut = offsets[count_shared(read, form)]  # never inside a letter that is two in Latin
    stem, ending = spelling[:cut], form[offsets.index(cut) :]
    return stem + _in_script_of(stem or spelling, ending)


def _in_script_of(written: str, text: str) -> str:
    if is_verbatim(text, "sr"):
        return text
    return transliterate(text, "cyrillic") if is_cyrillic(written) else to_latin(text)
