"""Load a Hugging Face checkpoint, and refuse one that lacks a part."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from fnmatch import fnmatch
from functools import partial
from pathlib import Path
from typing import Any

import torch
import transformers
from huggingface_hub import constants, model_info, snapshot_download, try_to_load_from_cache
from huggingface_hub.errors import HfHubHTTPError, HFValidationError, RepositoryNotFoundError
from thinc.api import get_torch_default_device
from tokenizers import Tokenizer, models, normalizers
from transformers import AutoTokenizer
from transformers.models.auto.tokenization_auto import get_tokenizer_config
from transformers.utils import logging

from ...errors import UnavailableError, first_line
from .arithmetic import use_onednn
from .presets import Head

_AUTO_CLASSES: dict[Head, str] = {
    "encoder": "AutoModel",
    "token-classification": "AutoModelForTokenClassification",
    "masked-LM": "AutoModelForMaskedLM",
}
_SMALL_FILES = ["*.json", "*.txt", "*.model", "*.codes", "*.spm"]
_VOCABULARIES = ["tokenizer.json", "vocab.*", "*.model"]
_SAFE_WEIGHTS, _OLD_WEIGHTS = "model*.safetensors", "pytorch_model*.bin"
_SHARD = re.compile(r"-\d+-of-(\d+)\.")


def load_checkpoint(source: str, head: Head, device: torch.device | None = None) -> tuple[Any, Any]:
    try:
        files = fetch(source)
        with quiet():
            network, report = getattr(transformers, _AUTO_CLASSES[head]).from_pretrained(
                files, output_loading_info=True, dtype=torch.float32, trust_remote_code=False
            )
            tokenizer = load_tokenizer(files)
    except Exception as error:  # the hub client, torch and safetensors share no narrower class
        if "trust_remote_code" in str(error):
            raise UnavailableError(
                f"Can't load {source}: it needs code of its own, which is never run.",
                "Choose a checkpoint of a family that transformers has.",
            ) from error
        raise UnavailableError(
            f"Can't load {source}: {first_line(error)}.",
            "Check the name and the network, or give a folder that holds the model.",
        ) from error
    # transformers fills missing weights at random, and the output would look like a result.
    if missing := sorted(name for name in report["missing_keys"] if not is_unused(name)):
        part = head if head == "encoder" else f"{head} head"
        raise UnavailableError(
            f"{source} has no trained {part}: it lacks weights such as {missing[0]}.",
            f"Choose a checkpoint that was saved with its {part}.",
        )
    if len(tokenizer) <= len(tokenizer.all_special_ids):
        raise UnavailableError(f"{source} has no vocabulary.", "Save its tokenizer beside it.")
    use_onednn(network)
    return tokenizer, network.to(device or get_torch_default_device())


def load_tokenizer(folder: str) -> Any:
    tokenizer = AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
    # A bare vocab.txt is taken as uncased, which would strip a cased model's capitals and accents.
    if getattr(tokenizer, "do_lower_case", False):
        n_capitalised = sum(wordpiece[:1].isupper() for wordpiece in tokenizer.get_vocab())
        is_cased = n_capitalised > len(tokenizer) / 100
        if is_cased and "do_lower_case" not in get_tokenizer_config(folder):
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


def split_revision(source: str) -> tuple[str, str | None]:
    """A name on the hub may end in @ and a commit, a tag or a branch."""
    name, _, revision = source.partition("@")
    return (name, revision) if revision and not Path(source).is_dir() else (source, None)


def fetch(source: str, *, weights: bool = True) -> str:
    """A model's folder. The hub is asked only for one that is not in its cache.

    Given a name, transformers would ask on every load, and offline would retry for minutes.
    """
    if Path(source).is_dir():
        return source
    folder = local_folder(source)
    if folder and _has_vocabulary(folder) and (not weights or _has_weights(folder)):
        return str(folder)
    name, revision = split_revision(source)
    is_safe = any(fnmatch(file, _SAFE_WEIGHTS) for file in _list_on_hub(name, revision))
    download = partial(snapshot_download, name, revision=revision, ignore_patterns="*/*")
    # The weights come last, so that a download which has them is whole.
    downloaded = download(allow_patterns=_SMALL_FILES)
    if not weights:
        return downloaded
    return download(allow_patterns=_SAFE_WEIGHTS if is_safe else _OLD_WEIGHTS)


def _list_on_hub(name: str, revision: str | None) -> list[str]:
    """One request, with a time limit."""
    try:
        found = model_info(name, revision=revision, timeout=constants.HF_HUB_ETAG_TIMEOUT)
    except (HFValidationError, RepositoryNotFoundError) as error:
        raise OSError("it is neither a folder nor a model that the hub offers") from error
    except HfHubHTTPError:
        raise
    except Exception as error:  # offline mode, or any fault of the connection
        cause = f"it is not in the cache, and the hub can't be reached ({first_line(error)})"
        raise OSError(cause) from error
    return [file.rfilename for file in found.siblings or ()]


def _has_vocabulary(folder: Path) -> bool:
    return any(any(folder.glob(pattern)) for pattern in _VOCABULARIES)


def _has_weights(folder: Path) -> bool:
    """In one file, or in as many shards as their names say."""
    for pattern in (_SAFE_WEIGHTS, _OLD_WEIGHTS):
        if files := list(folder.glob(pattern)):
            shard = _SHARD.search(files[0].name)
            return not shard or len(files) >= int(shard[1])
    return False


def local_folder(source: str) -> Path | None:
    """Where a model's files are: its own folder, or its snapshot in the hub's cache."""
    if Path(source).is_dir():
        return Path(source)
    name, revision = split_revision(source)
    try:
        config = try_to_load_from_cache(name, "config.json", revision=revision)
    except HFValidationError:
        return None
    return Path(config).parent if isinstance(config, str) else None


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
