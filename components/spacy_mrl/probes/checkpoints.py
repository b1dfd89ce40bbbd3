"""Tell exactly which checkpoint a name stands for."""

from pathlib import Path
from typing import Any

from ..encoder.checkpoint import Checkpoint


def describe_checkpoint(source: str, checkpoint: "Checkpoint") -> dict[str, Any]:
    folder = local_folder(source)
    revision = folder.name if folder and not Path(source).is_dir() else None
    return {"name": source, "revision": revision, "weights": checkpoint.fingerprint()}


def local_folder(source: str) -> Path | None:
    """Where the model's files are: its own folder, or its snapshot in the hub's cache."""
    if Path(source).is_dir():
        return Path(source)
    from huggingface_hub import try_to_load_from_cache
    from huggingface_hub.errors import HFValidationError

    try:
        config = try_to_load_from_cache(source, "config.json")
    except HFValidationError:
        return None
    return Path(config).parent if isinstance(config, str) else None
