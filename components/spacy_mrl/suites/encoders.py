"""Make sure that the encoder can be had, and tell exactly which one it is."""

from pathlib import Path
from typing import Any

from .settings import Settings
from .steps import Step, signature


def encoder_step(settings: Settings) -> Step:
    source = settings.encoder

    def fetch() -> dict[str, Any]:
        from ..models.checkpoint import Checkpoint

        weights = Checkpoint(source, "encoder").fingerprint()
        folder = _local_folder(source)
        revision = folder.name if folder and not Path(source).is_dir() else None
        return {"name": source, "revision": revision, "weights": weights}

    def inputs() -> Any:
        folder = _local_folder(source)
        return source, signature(*folder.glob("*.*")) if folder else None

    return Step(settings.encoder_label, "assets", fetch, inputs)


def _local_folder(source: str) -> Path | None:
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
