"""spaCy's own tokenizer, for a language that has no rules here."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import accumulate
from typing import Any

import regex
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.training import Example
from spacy.util import registry

_LETTERS = regex.compile(r"[\p{L}\p{M}]+")
_MAX_LENGTH = 4
_MIN_GAIN = 3
"""How many more of a corpus's stops the rule must get right than wrong."""


class InitialsTokenizer(Tokenizer):
    """Learns from gold tokens whether short words keep their stop, as Tamil initials do."""

    token_match: Callable[[str], Any] | None

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        gains: Counter[int] = Counter()
        letters: set[str] = set()
        for doc in (example.reference for example in get_examples()):
            ends = {token.idx + len(token) for token in doc}
            for word in _LETTERS.finditer(text := doc.text):
                letters.update(word[0])
                if text.startswith(".", word.end()):
                    gains[len(word[0])] += -1 if word.end() in ends else 1
        totals = list(accumulate(gains[length] for length in range(_MAX_LENGTH + 1)))
        if max(totals) >= _MIN_GAIN and self.token_match is None:
            part = f"[{''.join(sorted(letters))}]{{1,{totals.index(max(totals))}}}"
            self.token_match = re.compile(rf"(?:{part}\.)+$").match


def make_stock_tokenizer(nlp: Language) -> Any:
    stock = registry.resolve({"stock": nlp.default_config["nlp"]["tokenizer"]})["stock"](nlp)
    if type(stock) is not Tokenizer:  # a word segmenter, as for Japanese
        return stock
    return InitialsTokenizer(nlp.vocab).from_bytes(stock.to_bytes(exclude=["vocab"]))
