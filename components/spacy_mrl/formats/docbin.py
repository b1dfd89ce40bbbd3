"""DocBins that keep their morphemes, and the corpus reader for `spacy train`."""

import random
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, TypeVar

from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from spacy.util import registry
from spacy.vocab import Vocab

from ..doc.morpheme import Morpheme
from ..doc.token_morphemes import get_morphemes, set_morphemes
from ..doc.words import mark_as_word, word_tokens
from ..errors import MrlError, first_line
from ..files import replacing
from .lines import open_bytes

Item = TypeVar("Item")
TRANSFORMER_DATA: Any = ("._.", "trf_data", None, None)
"""Where a stock transformer keeps its output, which is too large to save with a Doc."""


def write_docbin(path: Path, docs: Iterable[Doc]) -> None:
    with replacing(path) as scratch:
        DocBin(docs=docs, store_user_data=True).to_disk(scratch)


def read_docbin(path: Path, vocab: Vocab) -> list[Doc]:
    with open_bytes(path) as file:
        try:
            return list(DocBin().from_bytes(file.read()).get_docs(vocab))
        except (ValueError, KeyError, TypeError, EOFError) as error:
            raise MrlError(f"{path} is not a whole .spacy file: {first_line(error)}.") from None


def gold_token_example(
    reference: Doc, *, sentences: bool = False, segments: bool = False
) -> Example:
    """An Example whose input has the gold tokens, as both studies assume.

    It gets the gold sentence boundaries and the forms of the gold morphemes only if asked.
    """
    words = [token.text for token in reference]
    spaces = [bool(token.whitespace_) for token in reference]
    starts: Any = [token.is_sent_start for token in reference] if sentences else None
    doc = Doc(reference.vocab, words=words, spaces=spaces, sent_starts=starts)
    for token in word_tokens(reference):
        mark_as_word(doc[token.i])
    for token, gold in zip(doc, reference, strict=True) if segments else ():
        morphemes = get_morphemes(gold)
        bare = (Morpheme(m.form, start_char=m.start_char, end_char=m.end_char) for m in morphemes)
        set_morphemes(token, bare)
    return Example(doc, reference)


def take_sample(items: list[Item], size: int) -> list[Item]:
    """The same random part of a corpus every time, in its order. A size of 0 means all of it."""
    if not 0 < size < len(items):
        return items
    return [items[i] for i in sorted(random.Random(0).sample(range(len(items)), size))]


@registry.readers("spacy_mrl.Corpus.v1")
def create_corpus_reader(
    path: str | None,
    sample: int = 0,
    sentences: bool = False,
    segments: bool = False,
    augmenter: Callable[[Language, Example], Iterator[Example]] | None = None,
) -> Callable[[Language], Iterator[Example]]:
    """Read a DocBin with gold tokens and morphemes. `sample` takes that many Docs at random."""

    # Training asks for the corpus many times: at each evaluation, and for each component.
    @lru_cache(maxsize=1)
    def load(vocab: Vocab) -> list[Doc]:
        if path is None or not Path(path).is_file():
            raise MrlError(
                f"Expected a .spacy corpus file, got {path!r}. Set --paths.train and --paths.dev."
            )
        return take_sample(read_docbin(Path(path), vocab), sample)

    make_example = partial(gold_token_example, sentences=sentences, segments=segments)

    def read(nlp: Language) -> Iterator[Example]:
        for example in map(make_example, load(nlp.vocab)):
            yield from augmenter(nlp, example) if augmenter else [example]

    return read
