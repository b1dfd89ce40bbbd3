"""The weights of an encoder of BERT's shape, under names that are the same for every family."""

import hashlib
import json
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from typing import Any, Self

import numpy
import safetensors.numpy

from ....errors import MrlError, check_format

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
    "query": "encoder.layer.{}.attention.self.query",
    "key": "encoder.layer.{}.attention.self.key",
    "value": "encoder.layer.{}.attention.self.value",
    ATTENTION_OUTPUT: "encoder.layer.{}.attention.output.dense",
    ATTENTION_NORM: "encoder.layer.{}.attention.output.LayerNorm",
    FEED_FORWARD_IN: "encoder.layer.{}.intermediate.dense",
    FEED_FORWARD_OUT: "encoder.layer.{}.output.dense",
    "norm": "encoder.layer.{}.output.LayerNorm",
}
_DISTILBERT = {
    "query": "transformer.layer.{}.attention.q_lin",
    "key": "transformer.layer.{}.attention.k_lin",
    "value": "transformer.layer.{}.attention.v_lin",
    ATTENTION_OUTPUT: "transformer.layer.{}.attention.out_lin",
    ATTENTION_NORM: "transformer.layer.{}.sa_layer_norm",
    FEED_FORWARD_IN: "transformer.layer.{}.ffn.lin1",
    FEED_FORWARD_OUT: "transformer.layer.{}.ffn.lin2",
    "norm": "transformer.layer.{}.output_layer_norm",
}
_FAMILIES = {
    **dict.fromkeys(["bert", "camembert", "electra", "roberta", "xlm-roberta"], _BERT),
    "distilbert": _DISTILBERT,
}


class UnsupportedError(MrlError):
    """The network has another shape. The message says how, as the end of a sentence."""


@dataclass(frozen=True)
class Stack:
    """A matrix has a row an output. `quantise` says what one in int8 has beside it."""

    n_layers: int
    n_heads: int
    epsilon: float
    weights: dict[str, numpy.ndarray]
    has_small_pairs: bool = False
    """Whether no two neighbours in an int8 matrix add up to more than 128."""
    has_fused_norms: bool = False
    """As in version 1. The fused operator is slower, but in int8 another would change analyses."""
    saved_format: int | None = None

    @classmethod
    def of(cls, network: Any) -> Self:
        """The weights are shared with the Hugging Face network, unless some were pruned."""
        modules = name_modules(network)
        config, embeddings = network.config, network.base_model.embeddings
        weights = {
            f"{name}.{kind}": values.detach().cpu().numpy()
            for name, module in modules.items()
            for kind, values in module.named_parameters()
        }
        positions = embeddings.position_embeddings.weight[first_position(network) :]
        if types := getattr(embeddings, "token_type_embeddings", None):
            positions = positions + types.weight[0]
        weights["positions.weight"] = positions.detach().cpu().numpy()
        for name, live in find_live_channels(network).items():
            layer, output = name.split(".")
            weights[f"{name}.weight"] = weights[f"{name}.weight"].take(live, axis=1)
            for feeder, kind in product(_FEEDERS[output], ["weight", "bias"]):
                weights[f"{layer}.{feeder}.{kind}"] = weights[f"{layer}.{feeder}.{kind}"][live]
        heads = config.num_attention_heads
        return cls(config.num_hidden_layers, heads, embeddings.LayerNorm.eps, weights)

    @property
    def is_int8(self) -> bool:
        return "words.scale" in self.weights

    @property
    def variant(self) -> str:
        """What tells it from the weights that it was rounded or trimmed from, if it was."""
        changed = [w for name, w in sorted(self.weights.items()) if name.endswith(_SIGNS_OF_CHANGE)]
        return hashlib.sha256(b"".join(map(bytes, changed))).hexdigest()[:8] if changed else ""

    def count_heads(self, layer: int) -> int:
        """`n_heads`, less any that were pruned."""
        n_channels, width = self.weights[f"{layer}.query.weight"].shape
        return self.n_heads * n_channels // width

    def cut(self, n_layers: int) -> Self:
        """Without the layers above these."""
        above = tuple(f"{layer}." for layer in range(n_layers, self.n_layers))
        weights = {name: w for name, w in self.weights.items() if not name.startswith(above)}
        return replace(self, n_layers=n_layers, weights=weights)

    def to_disk(self, path: Path) -> None:
        names = "n_layers", "n_heads", "epsilon", "has_small_pairs", "has_fused_norms"
        spec = {name: getattr(self, name) for name in names}
        metadata = {"format": str(FORMAT_VERSION), "spec": json.dumps(spec)}
        arrays = {name: numpy.ascontiguousarray(w) for name, w in self.weights.items()}
        safetensors.numpy.save_file(arrays, path, metadata)

    @classmethod
    def from_disk(cls, path: Path) -> Self:
        with safetensors.safe_open(path, "pt") as file:  # torch's tensors are mapped, not read
            check_format(str(path), version := int(file.metadata()["format"]), FORMAT_VERSION)
            weights = {name: file.get_tensor(name).numpy() for name in file.keys()}  # noqa: SIM118
            spec = {"has_fused_norms": version == 1} | json.loads(file.metadata()["spec"])
            return cls(**spec, weights=weights, saved_format=version)

    def find_fault(self, config: Any) -> str | None:
        """What shows that these are not sound weights for a model with this config."""
        if self.n_heads != config.num_attention_heads or self.n_layers > config.num_hidden_layers:
            return "its layers or attention heads are not those of config.json"
        for name, shape in self._shapes(config).items():
            if name not in self.weights or self.weights[name].shape != shape:
                return f"it has no {name} of the shape {shape}"
        for name, values in self.weights.items():
            is_rounded = name.endswith(".weight") and f"{name[:-7]}.scale" in self.weights
            if values.dtype != (numpy.int8 if is_rounded else _INTEGERS.get(name, numpy.float32)):
                return f"its {name} is in {values.dtype}"
            if values.ndim == 1 and not numpy.isfinite(values).all():
                return f"its {name} is not finite"
            if name.endswith((".scale", ".shrink")) and values.min() <= 0:
                return f"its {name} is not positive"
        return None

    def _shapes(self, config: Any) -> dict[str, tuple[int, ...]]:
        width = config.hidden_size
        inner = getattr(config, "intermediate_size", None) or config.hidden_dim
        whole = {"words": (config.vocab_size, getattr(config, "embedding_size", width))}
        matrices = {} if "words.rows" in self.weights else whole
        may_be_pruned = (self.saved_format or FORMAT_VERSION) >= _FIRST_PRUNED_FORMAT
        for layer, (output, feeders) in product(range(self.n_layers), _FEEDERS.items()):
            n_channels = width if output == ATTENTION_OUTPUT else inner
            if may_be_pruned:
                n_channels = len(self.weights[f"{layer}.{feeders[0]}.bias"])
            matrices |= {f"{layer}.{name}": (n_channels, width) for name in feeders}
            matrices[f"{layer}.{output}"] = (width, n_channels)
        shapes: dict[str, tuple[int, ...]] = {f"{n}.weight": s for n, s in matrices.items()}
        return shapes | {f"{n}.scale": s[:1] for n, s in matrices.items() if self.is_int8}


def find_live_channels(network: Any) -> dict[str, numpy.ndarray]:
    """For each output matrix that has zeros for some heads or neurons, its other columns."""
    config, modules, found = network.config, name_modules(network), {}
    for layer, output in product(range(config.num_hidden_layers), _FEEDERS):
        is_live = modules[name := f"{layer}.{output}"].weight.detach().cpu().numpy().any(axis=0)
        if output == ATTENTION_OUTPUT:
            heads = is_live.reshape(config.num_attention_heads, -1)
            is_live = heads.any(axis=1).repeat(heads.shape[1])
        if is_live.any() and not is_live.all():
            found[name] = numpy.flatnonzero(is_live)
    return found


def drop_layers_above(network: Any, n_layers: int) -> None:
    """In a family of BERT's shape alone. Another may treat its last layer's output apart."""
    config = network.config
    if config.model_type in _FAMILIES and n_layers < config.num_hidden_layers:
        path = _FAMILIES[config.model_type]["norm"].partition(".{}")[0]
        del network.base_model.get_submodule(path)[n_layers:]
        config.whole_depth, config.num_hidden_layers = whole_depth(config), n_layers


def whole_depth(config: Any) -> int:
    """With any layers that were dropped."""
    return getattr(config, "whole_depth", config.num_hidden_layers)


def name_modules(network: Any) -> dict[str, Any]:
    config, base = network.config, network.base_model
    activation = getattr(config, "hidden_act", None) or getattr(config, "activation", None)
    if config.model_type not in _FAMILIES:
        raise UnsupportedError(f"its architecture is {config.model_type}")
    if activation != "gelu":
        raise UnsupportedError(f"its activation is {activation}")
    embeddings = base.embeddings
    modules = {"words": embeddings.word_embeddings, "norm": embeddings.LayerNorm}
    modules |= {
        f"{layer}.{name}": base.get_submodule(path.format(layer))
        for layer in range(config.num_hidden_layers)
        for name, path in _FAMILIES[config.model_type].items()
    }
    extras = {"widen": getattr(base, "embeddings_project", None)}
    extras["classifier"] = getattr(network, "classifier", None)
    modules |= {name: module for name, module in extras.items() if module}
    return modules


def first_position(network: Any) -> int:
    """RoBERTa's family numbers positions from after its padding index."""
    return getattr(getattr(network.base_model, "embeddings", None), "padding_idx", -1) + 1
