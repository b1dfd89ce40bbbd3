"""What a pipeline and its optimizer have learnt, apart from all that training leaves as it is."""

from collections.abc import Iterator
from typing import Any

import numpy
from spacy.language import Language
from thinc.api import Model, Optimizer, get_current_ops, to_numpy

from ....pipeline.encoder import Encoder

Weights = dict[str, numpy.ndarray]
"""Each component's bytes."""
Moments = dict[str, numpy.ndarray]
"""The optimizer's tables, by the place of each parameter: its own keys differ between processes."""

_TABLES = ("mom1", "mom2", "averages", "nr_update")


def save_weights(nlp: Language) -> Weights:
    return {name: numpy.frombuffer(_to_bytes(pipe), "uint8") for name, pipe in _list_learners(nlp)}


def load_weights(nlp: Language, weights: Weights) -> None:
    for name, pipe in _list_learners(nlp):
        if isinstance(pipe, Encoder):
            pipe.learning.from_bytes(weights[name].tobytes())
        else:
            pipe.from_bytes(weights[name].tobytes(), exclude=["vocab"])


def save_moments(nlp: Language, optimizer: Optimizer) -> Moments:
    keys = list(enumerate(_list_keys(nlp)))
    tables = {name: getattr(optimizer, name) or {} for name in _TABLES}
    return {
        f"{name} {place}": to_numpy(table[key])
        for name, table in tables.items()
        for place, key in keys
        if key in table
    }


def load_moments(nlp: Language, optimizer: Optimizer, moments: Moments) -> None:
    keys, ops = list(_list_keys(nlp)), get_current_ops()
    for label, value in moments.items():
        name, place = label.split()
        getattr(optimizer, name)[keys[int(place)]] = (
            ops.xp.asarray(value) if value.ndim else int(value)
        )


def _to_bytes(pipe: Any) -> bytes:
    return (
        pipe.learning.to_bytes() if isinstance(pipe, Encoder) else pipe.to_bytes(exclude=["vocab"])
    )


def _list_learners(nlp: Language) -> Iterator[tuple[str, Any]]:
    frozen = nlp.config["training"]["frozen_components"]
    for name, pipe in nlp.pipeline:
        has_model = isinstance(getattr(pipe, "model", None), Model)
        if has_model and name not in frozen and getattr(pipe, "is_trainable", False):
            yield name, pipe


def _list_keys(nlp: Language) -> Iterator[tuple[int, str]]:
    for _, pipe in _list_learners(nlp):
        if isinstance(pipe, Encoder):
            yield from ((pipe.model.id, name) for name in pipe.learning.tuned_weights())
        for node in pipe.model.walk():
            yield from ((node.id, name) for name in node.param_names)
            for shim in node.shims:
                yield from ((shim.id, name) for name, _ in shim.trainer.network.named_parameters())
