"""`spacy_mrl.Tokenizer.v1`: tokens as the Hebrew and Serbian treebanks cut them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Self

import regex
import spacy
import srsly
from spacy.language import Language
from spacy.scorer import Scorer
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry
from spacy.vocab import Vocab

from ..characters import INVISIBLE, Normalised, is_blank
from ..doc.building import lay_out
from ..doc.noun_chunks import offer_noun_chunks
from ..errors import check_format
from ..word_caches import ForgetsWords
from .boundaries.model import judge_boundaries, normalise
from .lexical_attributes import extend_lexical_attributes
from .normalisation import is_plain
from .sentences import JUDGED, Judged
from .special_cases import Place, SpecialCases
from .stock_tokenizer import make_stock_tokenizer
from .token_patterns import LANGUAGES, compile_tokens

FORMAT_VERSION = 1

# Selectors and tags shape the sign before them. Other invisible marks belong to no token.
_LOOSE_MARKS = regex.compile(
    rf"(?rV1)[[{INVISIBLE}]--[\p{{Variation_Selector}}\U000e0020-\U000e007f]]*"
)
_WORD = regex.compile("[^ ]+")
_STRAY = regex.compile(rf"[^\s{INVISIBLE}]+")


@registry.tokenizers("spacy_mrl.Tokenizer.v1")
def create_tokenizer() -> Callable[[Language], Any]:
    """For a language without rules here, spaCy's own tokenizer for it."""

    def make(nlp: Language) -> Any:
        if nlp.lang and nlp.lang in LANGUAGES:
            return RuleTokenizer(nlp.vocab, nlp.lang)
        return make_stock_tokenizer(nlp)

    return make


def make_blank(lang: str) -> Language:
    """A pipeline with this tokenizer, and no component."""
    config = {"nlp": {"tokenizer": {"@tokenizers": "spacy_mrl.Tokenizer.v1"}}}
    return spacy.blank(lang, config=config)


class RuleTokenizer(ForgetsWords):
    """Cuts the normalised text, so that points, marks and script move no boundary."""

    def __init__(self, vocab: Vocab, lang: str) -> None:
        self.vocab = vocab
        self.lang = lang
        self._cases = SpecialCases()
        offer_noun_chunks(vocab)
        extend_lexical_attributes(vocab)

    def __call__(self, text: str) -> Doc:
        normalised = normalise(text, self.lang)
        boundaries = list(judge_boundaries(normalised, self.lang))
        ends = {boundary.mark for boundary in boundaries if boundary.probability > 0.5}
        places, norms = _find_words(text, normalised, self.lang, ends), dict[int, str]()
        if self._cases.listed:
            places = [word.span() for place in places for word in _WORD.finditer(text, *place)]
            places, norms = self._cases.apply(text, places)
        tokens, spaces = _lay_out_runs(text, places, has_runs=not self._cases.listed)
        doc = Doc(self.vocab, words=tokens, spaces=spaces)
        for token in (token for token in doc if token.idx in norms) if norms else ():
            token.norm_ = norms[token.idx]
        JUDGED[doc] = Judged(text, boundaries)
        return doc

    def pipe(self, texts: Iterable[str], **options: Any) -> Iterator[Doc]:
        return map(self, texts)

    def add_special_case(self, string: str, substrings: Iterable[Mapping[Any, str]]) -> None:
        """As spaCy's own: each substring has an ORTH, and may have a NORM."""
        self._cases.add(string, substrings)

    def score(self, examples: Iterable[Example], **options: Any) -> dict[str, Any]:
        return Scorer.score_tokenization(examples)

    def to_bytes(self, **options: Any) -> bytes:
        return srsly.msgpack_dumps({"format": FORMAT_VERSION, "special_cases": self._cases.listed})

    def from_bytes(self, data: bytes, **options: Any) -> Self:
        saved: Any = srsly.msgpack_loads(data) if data else {"format": 1, "special_cases": {}}
        check_format("This tokenizer", saved["format"], FORMAT_VERSION)
        self._cases = SpecialCases(saved["special_cases"])
        return self

    def to_disk(self, path: str | Path, **options: Any) -> None:
        Path(path).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, **options: Any) -> Self:
        """A pipeline may have been saved with no such file."""
        return self.from_bytes(Path(path).read_bytes() if Path(path).is_file() else b"")


def _find_words(text: str, source: Normalised, lang: str, sentence_ends: set[int]) -> list[Place]:
    """The place of each word as it is written, or of a run of words with single spaces between."""
    (normalised, offsets), places, position, taken = source, [], 0, 0
    pattern, takes_stop = compile_tokens(lang)
    for found in pattern.finditer(normalised):
        first, last = found.span()
        if last <= taken:
            continue
        has_stop = normalised[last : last + 1] == "." and offsets[last] not in sentence_ends
        if has_stop and (whole := takes_stop.match(normalised, first)) and whole.end() == last + 1:
            taken = last = last + 1
        start, end = offsets[first], offsets[last]
        spans = [(start, end)]
        if normalised is not text and " " in found[0] and not is_plain(text, start, end):
            words = _WORD.finditer(normalised, first, last)
            spans = [(offsets[word.start()], offsets[word.end()]) for word in words]
        for start, end in spans:
            # What was dropped after white space, such as a point without a letter, is a word.
            if start != position and text[position:start] != " ":
                places += _strays(text, position, start)
            if start < end:
                position = end
                if is_blank(text[end - 1]):
                    position = _LOOSE_MARKS.match(text, start + 1, end).start()
                places.append((start, position))
    return places + _strays(text, position, len(text)) if position < len(text) else places


def _lay_out_runs(
    text: str, places: list[Place], *, has_runs: bool
) -> tuple[list[str], list[bool]]:
    """The `words` and `spaces` of a Doc. Without `has_runs`, a place with spaces is one token."""
    starts = [*[start for start, _ in places], len(text)]
    tokens, spaces = lay_out([], [text[: starts[0]]])
    for (start, end), following in zip(places, starts[1:], strict=True):
        run = text[start:end].split(" ") if has_runs else [text[start:end]]
        tokens += run
        spaces += [True] * len(run)
        if end == following:
            spaces[-1] = False
        elif (gap := text[end:following]) != " ":
            tokens[-1:], spaces[-1:] = lay_out(run[-1:], ["", gap])
    return tokens, spaces


def _strays(text: str, start: int, end: int) -> list[Place]:
    return [found.span() for found in _STRAY.finditer(text, start, max(start, end))]
