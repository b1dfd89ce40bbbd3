"""All of a network but its weights: tables from the training data, features, and decoding."""

from collections.abc import Collection, Sequence
from typing import Any, ClassVar

import numpy

from ..doc.morpheme import Tags
from .engine import Engine
from .samples import Sample, Segments

Spec = dict[str, Any]
"""The labels, rules and sizes that the training data decides, as they are saved."""


class Predictor:
    """Training gets its features from the same methods as prediction does."""

    reads_encoder: ClassVar[bool] = True

    def __init__(self, spec: Spec) -> None:
        self.spec = spec

    @property
    def labels(self) -> list[str]:
        raise NotImplementedError

    def predict(self, engine: Engine, samples: Sequence[Sample]) -> list[Any]:
        """For each sample, a named tuple of lists."""
        raise NotImplementedError

    def drop_tables(self) -> None:
        """Free the parts of the spec that its own tables were made from. It can't then be saved."""
        self.spec = {key: value for key, value in self.spec.items() if not isinstance(value, dict)}

    def grow(self, changed: Collection[str]) -> None:
        """Follow the spec, which has gained labels under these keys."""
        raise NotImplementedError

    def run_every_stage(self, engine: Engine) -> None:
        """On made-up words, so that the stages can be traced."""
        self.predict(engine, self._make_up_samples())

    def _make_up_samples(self) -> list[Sample]:
        shape, samples = self.spec["vector_shape"], []
        for words in ("ab", "c", "def"), ("gh", "i"):
            vectors = shape and numpy.zeros((len(words), *shape), numpy.float16)
            segments = Segments([1] * len(words), words, [Tags("", "", "")] * len(words))
            samples.append(Sample(words, vectors, segments))
        return samples
