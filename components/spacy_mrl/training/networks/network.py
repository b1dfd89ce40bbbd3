"""What a trainable network must offer, and its thinc wrapper."""

import json
import zlib
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import safetensors.torch
import srsly
import torch
from spacy.tokens import Doc
from thinc.api import ArgsKwargs, Model, Optimizer, PyTorchShim, get_torch_default_device
from torch import Tensor, nn

from ...doc.morpheme import Morpheme
from ...errors import check_format
from ...runtime.encoder.threads import limit_worker_threads
from ..encoder.tuner import swapped_weights
from .collector import without_collecting
from .growing import inherit_weights
from .standardiser import share_standardisers

FORMAT_VERSION = 3


@dataclass(frozen=True)
class Sample:
    """One chunk: its words, their encoder vectors and, in training, a gold value a word."""

    words: tuple[str, ...]
    vectors: Tensor
    gold: Sequence[Any] = ()
    morphemes: Sequence[Sequence[Morpheme]] = ()
    """Those of each word, for a network that reads them."""
    used_labels: Collection[str] | None = None
    """If the gold has entities alone, the labels whose mentions it has. The rest is a guess."""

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
        """The same, for samples with `used_labels`."""
        raise NotImplementedError

    def extend_spec(self, gold: Sequence[Any]) -> dict[str, Any]:
        """The changes to the spec that give the network the tags or relations that it lacks."""
        return {}

    def grow(self, changes: dict[str, Any]) -> None:
        """Take a larger spec. It keeps its weights, and predicts as before."""
        self.spec = self.spec | changes
        for name, larger in self.remake_outputs(changes).items():
            if larger:
                larger.to(next(self.parameters()).device).train(self.training)
                inherit_weights(getattr(self, name) or nn.Module(), larger)
                share_standardisers(self, larger)
                setattr(self, name, larger)

    def remake_outputs(self, changed: Collection[str]) -> dict[str, nn.Module | None]:
        """New layers, by their names, in the place of those that these keys of the spec size."""
        raise NotImplementedError

    @contextmanager
    def frozen(self) -> Iterator[None]:
        """Within a training step, compute as in prediction."""
        self.eval()
        with torch.no_grad():
            yield
        self.train()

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
        return self.loss(samples) if samples[0].used_labels is None else self.entity_loss(samples)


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

    def predict(self, inputs: ArgsKwargs) -> Any:
        """thinc's own sets the mode of every layer twice, which is slow for one sentence."""
        if self._model.training:
            self._model.eval()
        with torch.inference_mode():
            return self._model(*inputs.args)

    def finish_update(self, optimizer: Optimizer) -> None:
        """thinc leaves zeros, by which the next step would move weights that took no part in it."""
        tables = optimizer.mom1, optimizer.mom2, optimizer.averages or {}, optimizer.nr_update
        for key in self._list_outgrown(optimizer.mom1):
            for table in tables:
                table.pop(key, None)
        super().finish_update(optimizer)
        self._model.zero_grad(set_to_none=True)
        if not self._model.training:
            self._model.train()

    @contextmanager
    def use_params(self, params: dict[Any, Any]) -> Iterator[None]:
        """thinc's own looks for other keys than those that its optimizer keeps averages under."""
        network = self._model or nn.Module()
        fitting = {key: params[key] for key in params.keys() - self._list_outgrown(params)}
        try:
            with swapped_weights(dict(network.train().named_parameters()), fitting, self.id):
                yield
        finally:
            network.train()

    def _list_outgrown(self, table: dict[Any, Any]) -> set[tuple[int, str]]:
        """The keys in an optimizer's table of the weights that have grown since."""
        network = self._model or nn.Module()
        sizes = (((self.id, name), own.numel()) for name, own in network.named_parameters())
        return {key for key, size in sizes if key in table and table[key].size != size}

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
