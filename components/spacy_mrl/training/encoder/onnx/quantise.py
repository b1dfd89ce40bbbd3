"""Round an encoder's matrices to int8."""

from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from typing import Any

import numpy
import torch

from ..checkpoint import Checkpoint
from .stack import (
    ATTENTION_OUTPUT,
    FEED_FORWARD_IN,
    FEED_FORWARD_OUT,
    GELU_FLOOR,
    Stack,
    find_live_channels,
    name_modules,
)

# The matrices of a layer, by the input that they share, and the least size to assume for it.
_READERS = {
    ("query", "key", "value"): 0.1,
    (ATTENTION_OUTPUT,): 0.1,
    (FEED_FORWARD_IN,): 0.1,
    (FEED_FORWARD_OUT,): 1.0,
}
_SAMPLE_SHAPE = 16, 32


def quantise(checkpoint: Checkpoint, stack: Stack) -> Stack:
    """Each matrix gets a `.scale` a row, and the first of those that share an input a `.shrink`.

    A few channels of an input are far larger than the others, and would leave them no precision.
    `.shrink` moves half of that unevenness into the matrix, as in SmoothQuant (Xiao et al., 2023).
    """
    weights = dict(stack.weights)
    peaks = _measure_inputs(checkpoint)
    _round(weights, "words", weights["words.weight"])
    for layer in range(stack.n_layers):
        for group, least in _READERS.items():
            names = [f"{layer}.{name}" for name in group]
            matrices = [weights[f"{name}.weight"] for name in names]
            sizes = numpy.abs(numpy.concatenate(matrices)).max(axis=0).clip(min=1e-5)
            shrink = numpy.sqrt(sizes / peaks[names[0]].clip(min=least))
            weights[f"{names[0]}.shrink"] = shrink
            for name, matrix in zip(names, matrices, strict=True):
                _round(weights, name, matrix / shrink)
        # The graph measures this one's input from GELU's floor, so that it needs no sign.
        name = f"{layer}.{FEED_FORWARD_OUT}"
        lift = weights[f"{name}.weight"] @ weights[f"{name}.shrink"] * weights[f"{name}.scale"]
        weights[f"{name}.bias"] = weights[f"{name}.bias"] + GELU_FLOOR * lift
    return replace(stack, weights=weights, has_small_pairs=True)


def _round(weights: dict[str, numpy.ndarray], name: str, matrix: numpy.ndarray) -> None:
    """Neighbours' sums fit a byte too, so that two products fit in the 16 bits of AVX2."""
    pairs = numpy.add.reduceat(matrix, range(0, matrix.shape[1], 2), axis=1)
    scale = numpy.maximum(*(abs(m).max(axis=1) for m in (matrix, pairs))).clip(min=1e-12) / 127
    weights[f"{name}.weight"] = (matrix / scale[:, None]).round().astype(numpy.int8)
    weights[f"{name}.scale"] = scale


def _measure_inputs(checkpoint: Checkpoint) -> dict[str, numpy.ndarray]:
    """Each channel's largest value. The same ones are large for any text, random wordpieces too."""
    network, peaks = checkpoint.network, {}

    def note(name: str, module: Any, inputs: Any) -> None:
        peaks[name] = inputs[0].abs().amax(dim=(0, 1)).float().cpu().numpy()

    wordpieces = numpy.random.default_rng(0).integers(len(checkpoint.tokenizer), size=_SAMPLE_SHAPE)
    with ExitStack() as hooks:
        for name, module in name_modules(network).items():
            if isinstance(module, torch.nn.Linear):
                hooks.enter_context(module.register_forward_pre_hook(partial(note, name)))
        batch = checkpoint.framed(wordpieces[:, : checkpoint.max_length()].tolist())
        with torch.no_grad():
            network.eval().base_model(input_ids=torch.tensor(batch, device=network.device))
    return peaks | {name: peaks[name][live] for name, live in find_live_channels(network).items()}
