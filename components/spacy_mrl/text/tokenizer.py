"""`spacy_mrl.Tokenizer.v1`: tokens as the Hebrew and Serbian treebanks cut them."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import regex
import spacy
import yaml
from spacy.language import Language
from spacy.scorer import Scorer
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import DummyTokenizer, registry
from spacy.vocab import Vocab

from ..characters import INVISIBLE
from ..doc.building import lay_out
from .normalisation import EMOJI, shared_normaliser

_RULES = yaml.safe_load((Path(__file__).parent / "data" / "tokens.yml").read_text("utf-8"))
_PART = regex.compile(r"(?<!\\p)\{([a-z_]+)\}")
# Selectors and tags shape the sign before them. Other invisible marks belong to no token.
_LOOSE_MARKS = regex.compile(
    rf"(?rV1)[[{INVISIBLE}]--[\p{{Variation_Selector}}\U000e0020-\U000e007f]]*"
)
_STRAY = regex.compile(rf"[^\s{INVISIBLE}]+")
# A model reads these as hyphens, but they join no words.
_DASHES = "–—―"


@registry.tokenizers("spacy_mrl.Tokenizer.v1")
def create_tokenizer() -> Callable[[Language], Any]:
    """For a language without rules here, spaCy's own tokenizer for it."""

    def make(nlp: Language) -> Any:
        if nlp.lang and nlp.lang in _RULES["languages"]:
            return RuleTokenizer(nlp.vocab, nlp.lang)
        return registry.resolve({"stock": nlp.default_config["nlp"]["tokenizer"]})["stock"](nlp)

    return make


class RuleTokenizer(DummyTokenizer):
    """Cuts the normalised text, so that points, marks and script move no boundary."""

    def __init__(self, vocab: Vocab, lang: str) -> None:
        self.vocab = vocab
        self.lang = lang

    def __call__(self, text: str) -> Doc:
        words, gaps, position = [], [], 0
        for start, end in self._find_words(text):
            gaps.append(text[position:start])
            words.append(text[start:end])
            position = end
        tokens, spaces = lay_out(words, [*gaps, text[position:]])
        return Doc(self.vocab, words=tokens, spaces=spaces)

    def score(self, examples: Iterable[Example], **options: Any) -> dict[str, Any]:
        return Scorer.score_tokenization(examples)

    def _find_words(self, text: str) -> Iterator[tuple[int, int]]:
        normalised, offsets = shared_normaliser(self.lang, _DASHES).align(text)
        position = 0
        for found in _pattern(self.lang).finditer(normalised):
            start, end = offsets[found.start()], offsets[found.end()]
            # What was dropped after white space, such as a point without a letter, is a word.
            yield from _strays(text, position, start)
            if start < end:
                position = _LOOSE_MARKS.match(text, start + 1, end).start()
                yield start, position
        yield from _strays(text, position, len(text))


def _strays(text: str, start: int, end: int) -> list[tuple[int, int]]:
    return [found.span() for found in _STRAY.finditer(text, start, max(start, end))]


@cache
def _pattern(lang: str) -> regex.Pattern[str]:
    own = _RULES["languages"][lang]
    parts = _RULES["parts"] | own["parts"]

    def expand(pattern: str) -> str:
        return _PART.sub(lambda found: expand(parts[found[1]]), pattern)

    choices = [EMOJI, *map(expand, [*_RULES["first"], *own["patterns"], *_RULES["last"]])]
    return regex.compile(rf"(?![\s\p{{Cc}}])(?:{'|'.join(choices)})", regex.VERBOSE | regex.DOTALL)


def make_blank(lang: str) -> Language:
    """A pipeline with this tokenizer, and no component."""
    return spacy.blank(
        lang, config={"nlp": {"tokenizer": {"@tokenizers": "spacy_mrl.Tokenizer.v1"}}}
    )
