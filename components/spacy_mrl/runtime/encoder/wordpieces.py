"""A checkpoint's tokenizer, as transformers would build it, by the `tokenizers` library alone."""

import json
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors

from .config import Config, UnsupportedError

_BERT_CLASSES = ("bert", "distilbert", "electra")
_PLAIN_CLASSES = ("roberta", "pretrained", "tokenizersbackend")
"""These read a word after a space just as their file says."""
_BERT_SPECIALS = ("unk", "cls", "sep", "pad", "mask")


class Wordpieces(ABC):
    frame: tuple[list[int], list[int]]
    """The special wordpieces that go before and after a text."""
    unknown: int
    size: int
    limit: int
    """The longest input that the tokenizer allows."""

    @abstractmethod
    def encode(self, texts: list[str]) -> list[list[int]]:
        """With no frame, and with any special wordpiece in a text read as plain letters."""

    @abstractmethod
    def get_vocab(self) -> dict[str, int]: ...

    def split_words(self, chunks: Sequence[Sequence[str]]) -> list[list[list[int]]]:
        """The wordpieces of each word. One that the tokenizer would drop is read as unknown."""
        words = list({word for chunk in chunks for word in chunk})
        # The space is how byte-level and SentencePiece vocabularies mark the start of a word.
        found = dict(zip(words, self.encode([f" {word}" for word in words]), strict=True))
        return [[found[word] or [self.unknown] for word in chunk] for chunk in chunks]

    def _find_frame(self, ids: list[int], is_special: list[int]) -> None:
        self.frame = ids[: is_special.index(0)], ids[len(ids) - is_special[::-1].index(0) :]


class FileWordpieces(Wordpieces):
    def __init__(self, files: Mapping[str, bytes], config: Config) -> None:
        settings = json.loads(files.get("tokenizer_config.json", b"{}"))
        self._tokenizer = tokenizer = _build(files, settings, config)
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.encode_special_tokens = True
        sample = tokenizer.encode("a")
        self._find_frame(sample.ids, sample.special_tokens_mask)
        unknown = _name_special(settings, "unk", getattr(tokenizer.model, "unk_token", None))
        self.unknown = tokenizer.token_to_id(unknown or "<unk>") or 0
        added = tokenizer.get_added_tokens_decoder()
        self.size = max(tokenizer.get_vocab_size(False), max(added, default=0) + 1)
        self.limit = int(settings.get("model_max_length") or 2**31)

    def encode(self, texts: list[str]) -> list[list[int]]:
        # One at a time: a batch would start threads, which a forked worker lacks.
        return [self._tokenizer.encode(text, add_special_tokens=False).ids for text in texts]

    def get_vocab(self) -> dict[str, int]:
        return self._tokenizer.get_vocab()


def check_tokenizer(files: Mapping[str, bytes], config: Config) -> None:
    """Raises UnsupportedError if it takes transformers to build this one."""
    _choose_kind(files, json.loads(files.get("tokenizer_config.json", b"{}")), config)


def _choose_kind(files: Mapping[str, bytes], settings: dict[str, Any], config: Config) -> str:
    name = settings.get("tokenizer_class") or config.tokenizer_class or config.model_type
    kind = name.lower().replace("-", "").removesuffix("fast").removesuffix("tokenizer")
    has_additions = json.loads(files.get("added_tokens.json", b"{}"))
    if "tokenizer.json" in files:
        # From version 5, transformers saves the very tokenizer that it has built.
        if settings.get("backend") == "tokenizers" or kind in _PLAIN_CLASSES:
            return "saved"
        if kind in (*_BERT_CLASSES, "xlmroberta"):
            return kind
    elif "vocab.txt" in files and kind in _BERT_CLASSES and not has_additions:
        return kind
    raise UnsupportedError("only transformers can build its tokenizer")


def _build(files: Mapping[str, bytes], settings: dict[str, Any], config: Config) -> Tokenizer:
    """transformers takes some of a tokenizer from its class and settings, and not from its file."""
    kind = _choose_kind(files, settings, config)
    if "tokenizer.json" in files:
        tokenizer = Tokenizer.from_buffer(files["tokenizer.json"])
    else:
        tokenizer = _read_vocab(files["vocab.txt"].decode(), settings)
    own = tokenizer.normalizer
    if kind == "xlmroberta":
        steps: Any = own if isinstance(own, normalizers.Sequence) else [own]
        tables = [step for step in steps if isinstance(step, normalizers.Precompiled)]
        tokenizer.normalizer = tables[0] if tables else None
        scheme = "always" if settings.get("add_prefix_space", True) else "never"
        tokenizer.pre_tokenizer = pre_tokenizers.Sequence(
            [pre_tokenizers.WhitespaceSplit(), pre_tokenizers.Metaspace(prepend_scheme=scheme)]
        )
    elif kind != "saved" and isinstance(own, normalizers.BertNormalizer):
        is_uncased = settings.get("do_lower_case")
        tokenizer.normalizer = normalizers.BertNormalizer(
            handle_chinese_chars=settings.get("tokenize_chinese_chars", True),
            strip_accents=settings.get("strip_accents"),
            lowercase=not is_cased(tokenizer.get_vocab()) if is_uncased is None else is_uncased,
        )
    return tokenizer


def _read_vocab(text: str, settings: dict[str, Any]) -> Tokenizer:
    lines = text.replace("\r\n", "\n").removesuffix("\n").split("\n")
    vocab = {wordpiece: number for number, wordpiece in enumerate(lines)}
    specials = [_name_special(settings, role, f"[{role.upper()}]") for role in _BERT_SPECIALS]
    unknown, first, last, *_ = specials
    tokenizer = Tokenizer(models.WordPiece(vocab, unk_token=unknown))
    tokenizer.add_special_tokens(specials)
    tokenizer.normalizer = normalizers.BertNormalizer()
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.BertProcessing((last, vocab[last]), (first, vocab[first]))
    return tokenizer


def _name_special(settings: dict[str, Any], role: str, default: str | None) -> Any:
    found = settings.get(f"{role}_token") or default
    return found["content"] if isinstance(found, dict) else found


def is_cased(vocab: Mapping[str, int]) -> bool:
    """For a bare vocabulary, which transformers would strip of its capitals and accents."""
    return sum(wordpiece[:1].isupper() for wordpiece in vocab) > len(vocab) / 100
