"""Make sure that a checkpoint can be had, and tell exactly which one it is."""

from typing import TYPE_CHECKING, Any

from ..files import signature
from .presets import Model
from .steps import Step

if TYPE_CHECKING:
    from ..encoder.loading import Head


def checkpoint_step(model: Model, head: "Head") -> Step:
    def fetch() -> dict[str, Any]:
        from ..encoder.checkpoint import Checkpoint
        from ..probes.checkpoints import describe_checkpoint

        return describe_checkpoint(model.source, Checkpoint(model.source, head))

    def inputs() -> Any:
        from ..probes.checkpoints import local_folder

        folder = local_folder(model.source)
        return model.source, signature(*folder.glob("*.*")) if folder else None

    name = model.label if head == "encoder" else f"{model.label}-{head.lower()}"
    return Step(name, "assets", fetch, inputs)
