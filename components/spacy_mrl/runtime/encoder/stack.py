"""The weights of an encoder of BERT's shape, under names that are the same for every family."""

import hashlib
import json
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from typing import Self

import numpy

from ...errors import MrlError, check_format
from .config import BASE_MODELS, Config, UnsupportedError
from .mapped import Weights, map_arrays, save_arrays

FORMAT_VERSION = 3
"""From 2 on, the file has `export.json` beside it, and its embeddings may be trimmed. From 3 on, a
layer may have fewer heads and neurons than the config says."""
_FIRST_PRUNED_FORMAT = 3
GELU_FLOOR = -0.17
_SIGNS_OF_CHANGE = (".scale", ".rows")
_INTEGERS = {"words.rows": numpy.int32, "coarse.codes": numpy.uint8}

# What stack.safetensors calls these parts of a layer.
ATTENTION_OUTPUT, ATTENTION_NORM = "mix", "mix_norm"
FEED_FORWARD_IN, FEED_FORWARD_OUT = "expand", "contract"
# Each output matrix of a layer, and those whose rows give its columns their input.
_FEEDERS = {ATTENTION_OUTPUT: ("query", "key", "value"), FEED_FORWARD_OUT: (FEED_FORWARD_IN,)}

_BERT = {
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    ATTENTION_OUTPUT: "attention.output.dense",
    ATTENTION_NORM: "attention.output.LayerNorm",
    FEED_FORWARD_IN: "intermediate.dense",
    FEED_FORWARD_OUT: "output.dense",
    "norm": "output.LayerNorm",
}
_DISTILBERT = {
    "query": "attention.q_lin",
    "key": "attention.k_lin",
    "value": "attention.v_lin",
    ATTENTION_OUTPUT: "attention.out_lin",
    ATTENTION_NORM: "sa_layer_norm",
    FEED_FORWARD_IN: "ffn.lin1",
    FEED_FORWARD_OUT: "ffn.lin2",
    "norm": "output_layer_norm",
}
_OUTSIDE_LAYERS = {
    "words": "embeddings.word_embeddings",
    "norm": "embeddings.LayerNorm",
    "widen": "embeddings_project",
    "classifier": "classifier",
}


@dataclass(frozen=True)
class Stack:
    """A matrix has a row an output. `quantize` says what one in int8 has beside it."""

    n_layers: int
    n_heads: int
    epsilon: float
    weights: Weights
    has_small_pairs: bool = False
    """Whether no two neighbours in an int8 matrix add up to more than 128."""
    has_fused_norms: bool = False
    """Version 1 ran SkipLayerNormalization. It is slower, but in int8 another changes analyses."""
    saved_format: int | None = None

    @classmethod
    def of(cls, config: Config, network: Weights) -> Self:
        """From the arrays of transformers' network, which it shares unless some were pruned."""
        weights = {
            f"{name}.{kind}": network[f"{path}.{kind}"]
            for name, path in name_modules(config).items()
            for kind in ("weight", "bias")
            if f"{path}.{kind}" in network
        }
        if (positions := network.get("embeddings.position_embeddings.weight")) is None:
            raise UnsupportedError("it has no embeddings of positions in float32 or float16")
        types = network.get("embeddings.token_type_embeddings.weight", [0])
        weights["positions.weight"] = positions[config.first_position :] + types[0]
        stack = cls(
            config.num_hidden_layers, config.num_attention_heads, config.layer_norm_eps, weights
        )
        if config.pruned_from:
            stack._drop_zeros()
        return stack

    @property
    def is_int8(self) -> bool:
        return "words.scale" in self.weights or "0.query.scale" in self.weights

    @property
    def variant(self) -> str:
        """What tells it from the weights that it was quantized or trimmed from, if it was."""
        changed = [w for name, w in sorted(self.weights.items()) if name.endswith(_SIGNS_OF_CHANGE)]
        return hashlib.sha256(b"".join(map(bytes, changed))).hexdigest()[:8] if changed else ""

    def count_heads(self, layer: int) -> int:
        """`n_heads`, less any that were pruned."""
        n_channels, width = self.weights[f"{layer}.query.weight"].shape
        return self.n_heads * n_channels // width

    def cut(self, n_layers: int) -> Self:
        """Without the layers above these."""
        if n_layers > self.n_layers:
            raise MrlError(f"This model was exported with {self.n_layers} layers only.")
        above = tuple(f"{layer}." for layer in range(n_layers, self.n_layers))
        weights = {name: w for name, w in self.weights.items() if not name.startswith(above)}
        return replace(self, n_layers=n_layers, weights=weights)

    def to_disk(self, path: Path) -> None:
        names = "n_layers", "n_heads", "epsilon", "has_small_pairs", "has_fused_norms"
        spec = {name: getattr(self, name) for name in names}
        metadata = {"format": str(FORMAT_VERSION), "spec": json.dumps(spec)}
        save_arrays(path, self.weights, metadata)

    @classmethod
    def from_disk(cls, path: Path) -> Self:
        weights, metadata = map_arrays(path)
        check_format(str(path), version := int(metadata["format"]), FORMAT_VERSION)
        spec = {"has_fused_norms": version == 1} | json.loads(metadata["spec"])
        return cls(**spec, weights=weights, saved_format=version)

    def find_fault(self, config: Config) -> str | None:
        """What shows that these are not sound weights for a model with this config."""
        if self.n_heads != config.num_attention_heads or self.n_layers > config.num_hidden_layers:
            return "its layers or attention heads are not those of config.json"
        for name, shape in self._shapes(config).items():
            if name not in self.weights or self.weights[name].shape != shape:
                return f"it has no {name} of the shape {shape}"
        for name, values in self.weights.items():
            is_quantized = name.endswith(".weight") and f"{name[:-7]}.scale" in self.weights
            if values.dtype != (numpy.int8 if is_quantized else _INTEGERS.get(name, numpy.float32)):
                return f"its {name} is in {values.dtype}"
            if values.ndim == 1 and not numpy.isfinite(values).all():
                return f"its {name} is not finite"
            if name.endswith((".scale", ".shrink")) and values.min() <= 0:
                return f"its {name} is not positive"
        return None

    def _shapes(self, config: Config) -> dict[str, tuple[int, ...]]:
        width, inner = config.hidden_size, config.intermediate_size
        whole = {"words": (config.vocab_size, config.embedding_size or width)}
        matrices = {} if "words.rows" in self.weights else whole
        may_be_pruned = (self.saved_format or FORMAT_VERSION) >= _FIRST_PRUNED_FORMAT
        for layer, (output, feeders) in product(range(self.n_layers), _FEEDERS.items()):
            n_channels = width if output == ATTENTION_OUTPUT else inner
            if may_be_pruned:
                n_channels = len(self.weights.get(f"{layer}.{feeders[0]}.bias", ()))
            matrices |= {f"{layer}.{name}": (n_channels, width) for name in feeders}
            matrices[f"{layer}.{output}"] = (width, n_channels)
        shapes: dict[str, tuple[int, ...]] = {f"{n}.weight": s for n, s in matrices.items()}
        return shapes | {f"{n}.scale": s[:1] for n, s in matrices.items() if self.is_int8}

    def _drop_zeros(self) -> None:
        """Leave out the heads and neurons whose columns of an output matrix were pruned."""
        weights = self.weights
        for layer, output in product(range(self.n_layers), _FEEDERS):
            is_live = weights[name := f"{layer}.{output}.weight"].any(axis=0)
            if output == ATTENTION_OUTPUT:
                heads = is_live.reshape(self.n_heads, -1)
                is_live = heads.any(axis=1).repeat(heads.shape[1])
            if is_live.any() and not is_live.all():
                weights[name] = weights[name].compress(is_live, axis=1)
                for feeder, kind in product(_FEEDERS[output], ["weight", "bias"]):
                    name = f"{layer}.{feeder}.{kind}"
                    weights[name] = weights[name][is_live]


def layer_prefix(config: Config) -> str:
    return "transformer.layer" if config.model_type == "distilbert" else "encoder.layer"


def name_modules(config: Config) -> dict[str, str]:
    """Where transformers' network has each part of a stack, if it has that part."""
    parts = _DISTILBERT if config.model_type == "distilbert" else _BERT
    return _OUTSIDE_LAYERS | {
        f"{layer}.{name}": f"{layer_prefix(config)}.{layer}.{path}"
        for layer in range(config.num_hidden_layers)
        for name, path in parts.items()
    }


def drop_prefix(config: Config, weights: Weights) -> Weights:
    """Under the names that they have today, in a network with no head."""
    prefix = f"{BASE_MODELS[config.model_type]}."
    return {
        name.removeprefix(prefix).replace(".gamma", ".weight").replace(".beta", ".bias"): array
        for name, array in weights.items()
    }
