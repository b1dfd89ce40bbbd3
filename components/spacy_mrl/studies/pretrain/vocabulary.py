"""Learn a cased WordPiece vocabulary."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from tokenizers import Tokenizer, models, trainers
from transformers import BertTokenizer

from ...errors import MrlError, first_line
from ...runtime.encoder.hub import fetch
from ...training.encoder.loading import load_tokenizer, quiet
from ..results.records import Record

MAX_WORDPIECES = 512
MBERT = "google-bert/bert-base-multilingual-cased"
_SPECIAL = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
_MAX_ALPHABET = 1000
_MIN_COUNT = 2
_COVERAGE = 0.9995
"""Past the first thousand characters, only enough are kept to spell this much of the text."""


class Vocabulary(Record):
    size: int
    pieces_a_word: float
    mbert_pieces_a_word: float | None = None
    mbert_not_run: str = ""
    """Why there is no such figure."""


def learn_vocabulary(read: Callable[[], Iterable[str]], size: int) -> Any:
    """`read` streams the text. The same text always gives the same vocabulary."""
    pattern = _make_tokenizer(_SPECIAL).backend_tokenizer
    learner = Tokenizer(models.WordPiece(unk_token="[UNK]"))
    learner.normalizer, learner.pre_tokenizer = pattern.normalizer, pattern.pre_tokenizer
    alphabet = _choose_alphabet(map(pattern.normalizer.normalize_str, read()))
    split = pattern.pre_tokenizer.pre_tokenize_str
    inner = [c for c in alphabet if len(split(pattern.normalizer.normalize_str(f"a{c}"))) == 1]
    # The trainer would number these by chance, and it breaks ties by their numbers.
    first = [*_SPECIAL, *alphabet, *(f"##{char}" for char in inner)]
    if size < len(first):
        raise MrlError(f"This text's characters alone need a --vocab-size of {len(first):,}.")
    trainer = trainers.WordPieceTrainer(
        vocab_size=size,
        min_frequency=_MIN_COUNT,
        special_tokens=first,
        initial_alphabet=alphabet,
        limit_alphabet=len(alphabet),
        show_progress=False,
    )
    learner.train_from_iterator(read(), trainer)
    vocab = learner.get_vocab()
    if len(vocab) < size:
        raise MrlError(
            f"A vocabulary of {size:,} is too large for this text, which repeats only "
            f"{len(vocab):,} wordpieces. Add text, or set --vocab-size to that or less."
        )
    return _make_tokenizer(sorted(vocab, key=vocab.__getitem__))


def describe_vocabulary(tokenizer: Any, sentences: Sequence[str]) -> Vocabulary:
    own = _pieces_a_word(tokenizer, sentences)
    return Vocabulary(size=len(tokenizer), pieces_a_word=own, **compare_with_mbert(sentences))


def compare_with_mbert(sentences: Sequence[str]) -> dict[str, Any]:
    """The field of a `Vocabulary` that has mBERT's figure, or why there is none."""
    try:
        with quiet():
            tokenizer = load_tokenizer(fetch(MBERT, weights=False))
    except Exception as error:  # the hub client's errors share no narrower class
        return {"mbert_not_run": first_line(error)}
    return {"mbert_pieces_a_word": _pieces_a_word(tokenizer, sentences)}


def _pieces_a_word(tokenizer: Any, sentences: Sequence[str]) -> float:
    """Words are divided by white space."""
    wordpieces = tokenizer(list(sentences), add_special_tokens=False, verbose=False)["input_ids"]
    return sum(map(len, wordpieces)) / sum(len(sentence.split()) for sentence in sentences)


def _make_tokenizer(wordpieces: Sequence[str]) -> Any:
    vocab = {wordpiece: number for number, wordpiece in enumerate(wordpieces)}
    return BertTokenizer(vocab=vocab, do_lower_case=False, model_max_length=MAX_WORDPIECES)


def _choose_alphabet(texts: Iterable[str]) -> list[str]:
    counts: Counter[str] = Counter()
    for text in texts:
        counts.update(text)
    del counts[" "]
    alphabet: list[str] = []
    needed = _COVERAGE * counts.total()
    for char, count in counts.most_common():
        if len(alphabet) >= _MAX_ALPHABET and needed <= 0:
            break
        alphabet.append(char)
        needed -= count
    return sorted(alphabet)
