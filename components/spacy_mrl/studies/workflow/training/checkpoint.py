"""How far a training has come, and the file that holds it."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import numpy
import srsly

from ....files import replacing
from ...results.records import Scores
from .state import Moments, Weights

_GROUPS = ("weights", "moments", "best_weights")


@dataclass
class TrainingCheckpoint:
    steps: int = 0
    seconds: float = 0
    evaluations: list[tuple[float, Scores]] = field(default_factory=list)
    weights: Weights = field(default_factory=dict)
    moments: Moments = field(default_factory=dict)
    best_weights: Weights = field(default_factory=dict)
    best_scores: Scores = field(default_factory=dict)

    @classmethod
    def read(cls, path: Path) -> Self:
        with numpy.load(path) as arrays:
            facts: Any = srsly.msgpack_loads(arrays["facts"].tobytes())
            checkpoint = cls(**facts)
            for group, _, name in (key.partition("/") for key in arrays if key != "facts"):
                getattr(checkpoint, group)[name] = arrays[f"{group}/{name}"]
        return checkpoint

    def write(self, path: Path) -> None:
        """An array at a time: a tuned encoder's take gigabytes, too many to copy in memory."""
        facts = srsly.msgpack_dumps({k: v for k, v in vars(self).items() if k not in _GROUPS})
        arrays = {f"{g}/{name}": own for g in _GROUPS for name, own in getattr(self, g).items()}
        with replacing(path) as scratch, scratch.open("wb") as file:
            numpy.savez(file, facts=numpy.frombuffer(facts, "uint8"), **arrays)
