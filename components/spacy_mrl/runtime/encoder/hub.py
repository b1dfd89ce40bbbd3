"""Find a model's folder: its own, or its snapshot of the Hugging Face hub."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from fnmatch import fnmatch
from functools import partial
from pathlib import Path

from huggingface_hub import constants, model_info, snapshot_download, try_to_load_from_cache
from huggingface_hub.errors import HfHubHTTPError, HFValidationError, RepositoryNotFoundError

from ...errors import MrlError, UnavailableError, first_line

_SMALL_FILES = ["*.json", "*.txt", "*.model", "*.codes", "*.spm"]
_VOCABULARIES = ["tokenizer.json", "vocab.*", "*.model"]
_SAFE_WEIGHTS, _OLD_WEIGHTS = "model*.safetensors", "pytorch_model*.bin"
_SHARD = re.compile(r"-\d+-of-(\d+)\.")


@contextmanager
def loading(source: str) -> Iterator[None]:
    """Around the reading of a model: say in one line why it failed."""
    try:
        yield
    except MrlError:
        raise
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
    if folder and has_vocabulary(folder) and (not weights or _has_weights(folder)):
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


def has_vocabulary(folder: Path) -> bool:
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
