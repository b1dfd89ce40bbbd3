"""A checkpoint's tokenizer, as transformers would build it, by the `tokenizers` library alone."""

import json
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors

from .config import Config, UnsupportedError

_BERT_CLASSES = ("bert", "distilbert", "electra")
_PLAIN_CLASSES = ("roberta", "pretrained", "tokenizersbackend")
"""These read a word after a space just as their file says."""
_BERT_SPECIALS = ("unk", "cls", "sep", "pad", "mask")


class Wordpieces(NamedTuple):
    encode: Callable[[list[str]], list[list[int]]]
    """With no frame, and with any special wordpiece in a text read as plain letters."""
    get_vocab: Callable[[], dict[str, int]]
    frame: tuple[list[int], list[int]]
    """The special wordpieces that go before and after a text."""
    unknown: int
    size: int
    limit: int
    """The longest input that the tokenizer allows."""


def find_frame(ids: list[int], is_special: list[int]) -> tuple[list[int], list[int]]:
    return ids[: is_special.index(0)], ids[len(ids) - is_special[::-1].index(0) :]


def build_wordpieces(files: Mapping[str, bytes], config: Config) -> Wordpieces:
    kind, settings = choose_tokenizer(files, config)
    if "tokenizer.json" in files:
        tokenizer = Tokenizer.from_buffer(files["tokenizer.json"])
    else:
        tokenizer = _read_vocab(files["vocab.txt"].decode(), settings)
    _apply_settings(tokenizer, kind, settings)
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.encode_special_tokens = True
    sample, added = tokenizer.encode("a"), tokenizer.get_added_tokens_decoder()
    unknown = _name_special(settings, "unk", getattr(tokenizer.model, "unk_token", None))
    return Wordpieces(
        # One at a time: a batch would start threads, which a forked worker lacks.
        encode=lambda texts: [tokenizer.encode(t, add_special_tokens=False).ids for t in texts],
        get_vocab=tokenizer.get_vocab,
        frame=find_frame(sample.ids, sample.special_tokens_mask),
        unknown=tokenizer.token_to_id(unknown or "<unk>") or 0,
        size=max(tokenizer.get_vocab_size(False), max(added, default=0) + 1),
        limit=int(settings.get("model_max_length") or 2**31),
    )


def choose_tokenizer(files: Mapping[str, bytes], config: Config) -> tuple[str, dict[str, Any]]:
    """Its kind and its settings. Raises UnsupportedError if it takes transformers to build it."""
    settings = json.loads(files.get("tokenizer_config.json", b"{}"))
    name = settings.get("tokenizer_class") or config.tokenizer_class or config.model_type
    kind = name.lower().replace("-", "").removesuffix("fast").removesuffix("tokenizer")
    has_additions = json.loads(files.get("added_tokens.json", b"{}"))
    if "tokenizer.json" in files:
        # From version 5, transformers saves the very tokenizer that it has built.
        if settings.get("backend") == "tokenizers" or kind in _PLAIN_CLASSES:
            return "saved", settings
        if kind in (*_BERT_CLASSES, "xlmroberta"):
            return kind, settings
    elif "vocab.txt" in files and kind in _BERT_CLASSES and not has_additions:
        return kind, settings
    raise UnsupportedError("only transformers can build its tokenizer")


def _apply_settings(tokenizer: Tokenizer, kind: str, settings: dict[str, Any]) -> None:
    """transformers takes some of a tokenizer from its class and settings, and not from its file."""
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
