"""Load a Hugging Face checkpoint, and refuse one that lacks a part."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
import transformers
from thinc.api import get_torch_default_device
from tokenizers import Tokenizer, models, normalizers
from transformers import AutoTokenizer
from transformers.models.auto.tokenization_auto import get_tokenizer_config
from transformers.utils import logging

from ...runtime.encoder import Head
from ...runtime.encoder.hub import fetch, loading
from ...runtime.encoder.pretrained import describe_missing, describe_no_vocabulary
from ...runtime.encoder.wordpieces import Wordpieces, find_frame, is_cased
from .arithmetic import use_onednn

_AUTO_CLASSES: dict[Head, str] = {
    "encoder": "AutoModel",
    "token-classification": "AutoModelForTokenClassification",
    "masked-LM": "AutoModelForMaskedLM",
}


def as_wordpieces(tokenizer: Any) -> Wordpieces:
    options = {"add_special_tokens": False, "split_special_tokens": True, "verbose": False}
    sample = tokenizer("a", return_special_tokens_mask=True)
    return Wordpieces(
        encode=lambda texts: tokenizer(texts, **options)["input_ids"] if texts else [],
        get_vocab=tokenizer.get_vocab,
        frame=find_frame(sample["input_ids"], sample["special_tokens_mask"]),
        unknown=tokenizer.unk_token_id or 0,
        size=len(tokenizer),
        limit=tokenizer.model_max_length,
    )


def load_wordpieces(folder: str) -> Wordpieces:
    with quiet():
        return as_wordpieces(load_tokenizer(folder))


def load_checkpoint(source: str, head: Head, device: Any = None) -> tuple[Any, Any]:
    # Unused weights that a file lacks are drawn at random, which would move the user's generator.
    with loading(source), quiet(), torch.random.fork_rng(devices=[]):
        files = fetch(source)
        network, report = getattr(transformers, _AUTO_CLASSES[head]).from_pretrained(
            files, output_loading_info=True, dtype=torch.float32, trust_remote_code=False
        )
        tokenizer = load_tokenizer(files)
    if missing := sorted(name for name in report["missing_keys"] if not is_unused(name)):
        raise describe_missing(source, head, missing[0])
    if len(tokenizer) <= len(tokenizer.all_special_ids):
        raise describe_no_vocabulary(source)
    use_onednn(network)
    return tokenizer, network.to(device or get_torch_default_device())


def load_tokenizer(folder: str) -> Any:
    tokenizer = AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
    is_assumed_uncased = getattr(tokenizer, "do_lower_case", False) and (
        "do_lower_case" not in get_tokenizer_config(folder)
    )
    if is_assumed_uncased and is_cased(tokenizer.get_vocab()):
        tokenizer = type(tokenizer).from_pretrained(folder, do_lower_case=False)
    if (file := Path(folder, "tokenizer.json")).is_file():
        _restore_text_handling(tokenizer.backend_tokenizer, file)
    return tokenizer


def _restore_text_handling(rebuilt: Tokenizer, file: Path) -> None:
    """transformers gives any WordPiece vocabulary BERT's normaliser and pre-tokeniser."""
    if isinstance(rebuilt.model, models.WordPiece):
        saved = Tokenizer.from_file(str(file))
        rebuilt.pre_tokenizer = saved.pre_tokenizer
        # BERT's own takes its options from tokenizer_config.json.
        if not isinstance(saved.normalizer, normalizers.BertNormalizer):
            rebuilt.normalizer = saved.normalizer


def is_unused(weight_name: str) -> bool:
    return "pooler." in weight_name


@contextmanager
def quiet() -> Iterator[None]:
    """Hide the load reports and progress bars of transformers: we check the weights ourselves."""
    verbosity = logging.get_verbosity()
    logging.set_verbosity_error()
    hook = logging.set_tqdm_hook(
        lambda make, args, kwargs: make(*args, **kwargs | {"disable": True})
    )
    try:
        yield
    finally:
        logging.set_tqdm_hook(hook)
        logging.set_verbosity(verbosity)
