"""Make sure that a checkpoint can be had, and tell exactly which one it is."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from .presets import Model
from .steps import Step, signature

if TYPE_CHECKING:
    from ..models.checkpoint import Checkpoint
    from ..models.loading import Head


def checkpoint_step(model: Model, head: "Head") -> Step:
    def fetch() -> dict[str, Any]:
        from ..models.checkpoint import Checkpoint

        return describe_checkpoint(model.source, Checkpoint(model.source, head))

    def inputs() -> Any:
        folder = _local_folder(model.source)
        return model.source, signature(*folder.glob("*.*")) if folder else None

    name = model.label if head == "encoder" else f"{model.label}-{head.lower()}"
    return Step(name, "assets", fetch, inputs)


def describe_checkpoint(source: str, checkpoint: "Checkpoint") -> dict[str, Any]:
    folder = _local_folder(source)
    revision = folder.name if folder and not Path(source).is_dir() else None
    return {"name": source, "revision": revision, "weights": checkpoint.fingerprint()}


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
