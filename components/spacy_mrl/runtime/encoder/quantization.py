"""Quantize an encoder's matrices to int8, and keep the result on disk."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy
from huggingface_hub import constants
from safetensors import SafetensorError

from ...files import replacing
from . import Sequences
from .mapped import Weights, hash_arrays, map_arrays, release, save_arrays
from .session import measure_inputs
from .stack import ATTENTION_OUTPUT, FEED_FORWARD_IN, FEED_FORWARD_OUT, GELU_FLOOR, Stack

# The matrices of a layer, by the input that they share, and the least size to assume for it.
_SHARED_INPUTS = {
    ("query", "key", "value"): 0.1,
    (ATTENTION_OUTPUT,): 0.1,
    (FEED_FORWARD_IN,): 0.1,
    (FEED_FORWARD_OUT,): 1.0,
}
_CACHE_VERSION = 1


def load_quantized(stack: Stack, draw_sample: Callable[[], Sequences]) -> Stack:
    """With its layers in int8, from the cache if they are there. The embeddings stay as they are.

    The cache's file appears whole or not at all, so processes may race to make it. Where it can't
    be written, each load quantizes again.
    """
    layers = sorted(name for name in stack.weights if name[0].isdecimal())
    key = hash_arrays(hashlib.sha256(), (stack.weights[name] for name in layers))
    path = Path(constants.HF_ASSETS_CACHE, "spacy-mrl", f"{key[:32]}.v{_CACHE_VERSION}.safetensors")
    with suppress(OSError, SafetensorError):
        return replace(stack, weights=stack.weights | map_arrays(path)[0], has_small_pairs=True)
    quantized = quantize(stack, draw_sample())
    own = {name: w for name, w in quantized.weights.items() if name[0].isdecimal()}
    with suppress(OSError, SafetensorError), replacing(path) as partial:
        save_arrays(partial, own, {"format": "np"})
    return quantized


def quantize(stack: Stack, sample: Sequences) -> Stack:
    """Each matrix gets a `.scale` a row, and the first of those that share an input a `.shrink`.

    A few channels of an input are far larger than the others, and would leave them no precision.
    `.shrink` moves half of that unevenness into the matrix, as in SmoothQuant (Xiao et al., 2023).
    """
    weights = dict(stack.weights)
    peaks = measure_inputs(stack, sample)
    for layer in range(stack.n_layers):
        for group, least in _SHARED_INPUTS.items():
            names = [f"{layer}.{name}" for name in group]
            matrices = [weights[f"{name}.weight"] for name in names]
            sizes = numpy.abs(numpy.concatenate(matrices)).max(axis=0).clip(min=1e-5)
            shrink = numpy.sqrt(sizes / peaks[names[0]].clip(min=least))
            weights[f"{names[0]}.shrink"] = shrink
            for name, matrix in zip(names, matrices, strict=True):
                _quantize_matrix(weights, name, matrix / shrink)
                release(matrix)
        # The graph measures this one's input from GELU's floor, so that it needs no sign.
        name = f"{layer}.{FEED_FORWARD_OUT}"
        lift = weights[f"{name}.weight"] @ weights[f"{name}.shrink"] * weights[f"{name}.scale"]
        weights[f"{name}.bias"] = weights[f"{name}.bias"] + GELU_FLOOR * lift
    return replace(stack, weights=weights, has_small_pairs=True)


def quantize_embeddings(stack: Stack) -> Stack:
    weights = dict(stack.weights)
    _quantize_matrix(weights, "words", weights["words.weight"])
    return replace(stack, weights=weights)


def _quantize_matrix(weights: Weights, name: str, matrix: numpy.ndarray) -> None:
    """Neighbours' sums fit a byte too, so that two products fit in the 16 bits of AVX2."""
    pairs = numpy.add.reduceat(matrix, range(0, matrix.shape[1], 2), axis=1)
    scale = numpy.maximum(*(abs(m).max(axis=1) for m in (matrix, pairs))).clip(min=1e-12) / 127
    weights[f"{name}.weight"] = (matrix / scale[:, None]).round().astype(numpy.int8)
    weights[f"{name}.scale"] = scale
