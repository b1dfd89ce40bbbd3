"""What a trainable network must offer, and its thinc wrapper."""

import json
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import safetensors.torch
import srsly
import torch
from spacy.tokens import Doc
from thinc.api import ArgsKwargs, Model, Optimizer, PyTorchShim, Shim, get_torch_default_device
from torch import Tensor, nn

from ..doc.morpheme import Morpheme
from ..encoder.threads import limit_worker_threads
from ..encoder.tuner import swapped_weights
from ..errors import check_format
from .collector import without_collecting
from .crf import EntityCrf

FORMAT_VERSION = 2


@dataclass(frozen=True)
class Sample:
    """One chunk: its words, their encoder vectors and, in training, a gold value a word."""

    words: tuple[str, ...]
    vectors: Tensor
    gold: Sequence[Any] = ()
    morphemes: Sequence[Sequence[Morpheme]] = ()
    """Those of each word, for a network that reads them."""
    has_entities_only: bool = False
    """Whether the rest of the gold is a model's guess."""

    @property
    def length(self) -> int:
        """In morphemes, if it has them."""
        return sum(map(len, self.morphemes)) or len(self.words)


class Network(nn.Module):
    """A network is built from a spec: the labels, scripts and sizes that its data decides."""

    reads_encoder: ClassVar[bool] = True

    def __init__(self, spec: dict[str, Any]) -> None:
        super().__init__()
        self.spec = spec

    @classmethod
    def learn_spec(cls, words: Sequence[str], gold: Sequence[Any]) -> dict[str, Any]:
        """The spec for these training words, as JSON values."""
        raise NotImplementedError

    @classmethod
    def add_language(cls, spec: dict[str, Any], lang: str) -> None:
        """Add to a spec what the network is to know of its language, beyond the training data."""

    def loss(self, samples: Sequence[Sample]) -> Tensor:
        """The loss summed over the words."""
        raise NotImplementedError

    def entity_loss(self, samples: Sequence[Sample]) -> Tensor:
        """The same, for gold of which the entities alone are sure."""
        return self.loss(samples)

    def tag_entities(self, samples: Sequence[Sample]) -> list[list[str]]:
        """For each sample, the predicted outermost tag of each of the gold's words or segments."""
        raise NotImplementedError

    def predict(self, samples: Sequence[Sample]) -> list[Any]:
        """One value for each word of each sample, end to end, of the same kind as the gold."""
        raise NotImplementedError

    def forward(self, samples: Sequence[Sample], dropout: float) -> Any:
        if not self.training:
            return self.predict(samples)
        # spaCy sets its dropout rate on thinc layers only.
        for module in self.modules():
            if isinstance(module, nn.Dropout):
                module.p = dropout
        return self.entity_loss(samples) if samples[0].has_entities_only else self.loss(samples)


class NetworkShim(PyTorchShim):
    """Holds no network until it has a spec, from training data or from disk."""

    def __init__(self, network_class: type[Network], settings: dict[str, Any]) -> None:
        super().__init__(None)
        self.network_class = network_class
        self.settings = settings
        self.predict_docs: Callable[[Sequence[Doc]], Any] | None = None
        """For `spacy debug model`, which gives a model Docs."""
        self._device = get_torch_default_device()  # another thread would have its own default

    def build(self, spec: dict[str, Any]) -> Network:
        limit_worker_threads()
        self._model = self.network_class(spec, **self.settings).to(self._device)
        return self._model

    @property
    def network(self) -> Network:
        return self._model

    @property
    def is_on_cpu(self) -> bool:
        return self._device.type == "cpu"

    @property
    def spec(self) -> dict[str, Any]:
        return self._model.spec

    def grow(self, changes: dict[str, Any]) -> Network:
        """Build the network for a larger spec. It keeps its weights, and predicts as before."""
        learnt, network = self._model.state_dict(), self.build(self.spec | changes)
        for module in network.modules():
            if isinstance(module, EntityCrf):
                module.silence()
        grown = network.state_dict()
        for name, weights in learnt.items():
            grown[name][tuple(map(slice, weights.shape))] = weights
        self.id = Shim(None).id  # an optimizer's moments have the old shapes
        return network

    def predict(self, inputs: ArgsKwargs) -> Any:
        """thinc's own sets the mode of every layer twice, which is slow for one sentence."""
        if self._model.training:
            self._model.eval()
        with torch.inference_mode():
            return self._model(*inputs.args)

    def finish_update(self, optimizer: Optimizer) -> None:
        """thinc leaves zeros, by which the next step would move weights that took no part in it."""
        super().finish_update(optimizer)
        self._model.zero_grad(set_to_none=True)
        if not self._model.training:
            self._model.train()

    @contextmanager
    def use_params(self, params: dict[Any, Any]) -> Iterator[None]:
        """thinc's own looks for other keys than those that its optimizer keeps averages under."""
        network = self._model or nn.Module()
        try:
            with swapped_weights(dict(network.train().named_parameters()), params, self.id):
                yield
        finally:
            network.train()

    def round_to_half(self) -> None:
        """Its weights are then saved in half the space."""
        for weights in self._model.train().parameters():
            weights.data = weights.data.half().float()

    def to_bytes(self) -> bytes:
        saved: dict[str, Any] = {"format": FORMAT_VERSION}
        if self._model is not None:
            spec = json.dumps(self._model.spec, ensure_ascii=False, separators=(",", ":"))
            weights = {name: _narrow(w) for name, w in self._model.state_dict().items()}
            saved["spec"] = zlib.compress(spec.encode())
            saved["weights"] = safetensors.torch.save(weights)
        return srsly.msgpack_dumps(saved)

    @without_collecting()
    def from_bytes(self, data: bytes) -> Self:
        saved = srsly.msgpack_loads(data)
        check_format("This model", saved["format"], FORMAT_VERSION)
        if "spec" in saved:
            spec = saved["spec"]
            self.build(srsly.json_loads(spec if isinstance(spec, str) else zlib.decompress(spec)))
            self._model.load_state_dict(safetensors.torch.load(saved["weights"]))
        return self


def _narrow(weights: Tensor) -> Tensor:
    """In half precision, if that loses nothing."""
    is_exact = weights.is_floating_point() and torch.equal(weights.half().to(weights), weights)
    return weights.half() if is_exact else weights


def wrap_network(name: str, network_class: type[Network], **settings: Any) -> Model:
    """A thinc model from samples to predictions or, in training, to the loss.

    The loss is computed in torch, since a CRF's gradient can't be told from its scores alone. The
    backward callback takes the factor to scale the loss by.
    """
    shim = NetworkShim(network_class, settings)
    return Model(name, _forward, shims=[shim], attrs={"dropout_rate": 0.0})


def _forward(model: Model, samples: Sequence[Any], is_train: bool) -> tuple[Any, Callable]:
    if samples and isinstance(samples[0], Doc):
        return model.shims[0].predict_docs(samples), lambda gradient: []  # type: ignore[attr-defined]
    inputs = ArgsKwargs((samples, model.attrs["dropout_rate"]), {})
    output, backward = model.shims[0](inputs, is_train)
    if not is_train:
        return output, backward

    def backprop(scale: float) -> None:
        backward(ArgsKwargs((output,), {"grad_tensors": [torch.full_like(output, scale)]}))

    return output.item(), backprop
