"""A component's network on torch: what `initialize` and `update` hand over to."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy
import safetensors.torch
import torch
from thinc.api import Ops, Optimizer
from torch import Tensor, nn

from ..doc.biose import tag_labels
from ..runtime.encoder.threads import limit_worker_threads
from ..runtime.engine import Graph
from ..runtime.predictor import Predictor, Spec
from ..runtime.samples import Sample
from ..runtime.saved_network import SavedNetwork
from .encoder.tuner import step_weights, swapped_weights
from .heap import HeapTrimmer
from .networks.entities import GazetteerEntityNetwork, PlainEntityNetwork
from .networks.graphs import TorchEngine, export_graphs
from .networks.morphemes.edit_script_network import (
    EditScriptNetwork,
    LexiconNetwork,
    SmallGazetteerNetwork,
    SmallLexiconNetwork,
    SmallNetwork,
    WholeScriptNetwork,
)
from .networks.morphemes.seq2seq_network import Seq2SeqNetwork
from .networks.network import Network
from .networks.parser import ParserNetwork, SmallParserNetwork
from .networks.standardiser import fit_standardisers
from .networks.teaching.adapter import EntityAdapter
from .networks.teaching.anchor import Anchor, list_trained_precisions
from .networks.teaching.experience import Experience

_STEPS_A_TRIM = 32
_NETWORKS: dict[type[Predictor], type[Network]] = {
    network.predictor_class: network
    for network in (
        *(EditScriptNetwork, WholeScriptNetwork, SmallNetwork, SmallGazetteerNetwork),
        *(LexiconNetwork, SmallLexiconNetwork, Seq2SeqNetwork, ParserNetwork, SmallParserNetwork),
        *(PlainEntityNetwork, GazetteerEntityNetwork),
    )
}


class Trainer:
    """A network that was loaded stays near its weights, and learns entities in its adapter.

    Docs with entities alone have all the mentions of the labels that they use, and say nothing of
    the others: a user who labels just a new kind of entity doesn't mean that a text has no names.
    """

    def __init__(
        self,
        predictor: Predictor,
        settings: dict[str, int],
        ops: Ops,
        key: int,
        saved: SavedNetwork | None,
    ) -> None:
        """An optimizer knows each parameter by `key` and its name."""
        limit_worker_threads()
        with torch.random.fork_rng([], enabled=bool(saved)):  # loading draws no random numbers
            self.network = _NETWORKS[type(predictor)](predictor, **settings)
        if saved:
            self.network.load_state_dict(safetensors.torch.load(saved.weights))
        self.network.to(_find_device(ops))
        self.is_new = not saved
        """Whether it was made for the data at hand."""
        self.first_labels: Collection[str] = ()
        """If it was made for Docs with entities alone, their labels. It then needs no adapter."""
        self._key, self._trim_heap = key, HeapTrimmer(_STEPS_A_TRIM)
        self._graphs: dict[str, Graph] = saved.graphs if saved else {}
        self._engine: TorchEngine | None = None
        self._anchor, self._trees, self._labelled = Anchor(), Experience(), Experience()

    @staticmethod
    def learn_spec(
        predictor_class: type[Predictor], words: Sequence[str], gold: Sequence[Any], lang: str
    ) -> Spec:
        return _NETWORKS[predictor_class].learn_spec(words, gold, lang)

    def standardise(self, vectors: numpy.ndarray) -> None:
        fit_standardisers(self.network, torch.from_numpy(vectors))

    def predict(self, samples: Sequence[Sample]) -> list[Any]:
        limit_worker_threads()
        self._engine = self._engine or TorchEngine(self.network.eval())
        return self.network.predictor.predict(self._engine, samples)

    def add_entity_labels(self, labels: Sequence[str]) -> list[str]:
        """Returns those that are new."""
        known = self.network.spec.get("entity_labels", [])
        if new := [label for label in labels if label not in known]:
            first = self.network.spec.get("first_labels", known)
            self._grow({"entity_labels": [*known, *new], "first_labels": first})
        return new

    def update(self, whole: list[Sample], entities_only: list[Sample], dropout: float) -> float:
        """Gather the gradient of a word's mean loss. Returns the summed loss."""
        limit_worker_threads()
        self.add_entity_labels(self._list_labels([*whole, *entities_only]))
        self._grow(self.network.extend_spec([value for sample in whole for value in sample.gold]))
        for sample in () if self.is_new else whole:
            self._trees.add(sample.words)
        labelled = self._prepare_adapter(entities_only if self.is_new else [*whole, *entities_only])
        self._engine = None
        for module in self.network.train().modules():
            if isinstance(module, nn.Dropout):
                module.p = dropout
        losses = [self.network.loss(whole)] if whole else []
        losses += [self.network.entity_loss(labelled)] if labelled else []
        for loss in losses:
            (loss / sum(len(sample.words) for sample in [*whole, *entities_only])).backward()
        return sum(loss.item() for loss in losses)

    def finish_update(self, optimizer: Optimizer) -> None:
        """A weight that took no part in the step doesn't move."""
        self._pull_to_anchor()
        tables = optimizer.mom1, optimizer.mom2, optimizer.averages or {}, optimizer.nr_update
        for key in self._list_outgrown(optimizer.mom1):
            for table in tables:
                table.pop(key, None)
        for name, weights in self.network.named_parameters():
            if weights.grad is not None:
                step_weights(optimizer, (self._key, name), weights)
        self._engine = None
        self._trim_heap()

    @contextmanager
    def use_params(self, params: dict[Any, Any]) -> Iterator[None]:
        fitting = {key: params[key] for key in params.keys() - self._list_outgrown(params)}
        self._engine = None
        try:
            with swapped_weights(dict(self.network.named_parameters()), fitting, self._key):
                yield
        finally:
            self._engine = None

    def round_to_half(self) -> None:
        """Its weights are then saved in half the space."""
        for weights in self.network.parameters():
            weights.data = weights.data.half().float()
        self._engine = None

    def save(self) -> SavedNetwork:
        self._graphs = self._graphs or export_graphs(self.network)
        weights = {name: _narrow(own) for name, own in self.network.state_dict().items()}
        return SavedNetwork.pack(self.network.spec, safetensors.torch.save(weights), self._graphs)

    def _grow(self, changes: Spec) -> None:
        if changes:
            self.network.grow(changes)
            self._graphs, self._engine = {}, None

    def _list_labels(self, samples: Sequence[Sample]) -> list[str]:
        rows = (tags for sample in samples for tags in self.network.list_entity_tags(sample.gold))
        return tag_labels(tag for tags in rows for tag in tags)

    def _prepare_adapter(self, samples: list[Sample]) -> list[Sample]:
        """Returns the samples to learn entities from, with the labels that the data has used."""
        for sample in samples:
            tags = (tag for own in self.network.list_entity_tags(sample.gold) for tag in own)
            self._labelled.add(sample.words, [tag[2:] for tag in tags if tag[:1] in ("B", "S")])
        adapted = self.network.spec.get("adapted_labels", [])
        new = [label for label in self._list_labels(samples) if label not in adapted]
        if new and not self.first_labels:
            self._grow({"adapted_labels": [*adapted, *new]})
        used = {*self.first_labels, *self._labelled.mentions}
        return [replace(sample, used_labels=used) for sample in samples if used]

    def _pull_to_anchor(self) -> None:
        network = self.network
        if not self.is_new:
            self._anchor.pull(network, list_trained_precisions(network), self._trees.n_words)
        for module in network.modules():
            if isinstance(module, EntityAdapter):
                precisions = dict(module.list_precisions(self._labelled))
                self._anchor.pull(network, precisions, self._labelled.n_words)

    def _list_outgrown(self, table: dict[Any, Any]) -> set[tuple[int, str]]:
        """The keys in an optimizer's table of the weights that have grown since."""
        sizes = (((self._key, name), own.numel()) for name, own in self.network.named_parameters())
        return {key for key, size in sizes if key in table and table[key].size != size}


def _find_device(ops: Ops) -> torch.device:
    if ops.device_type == "cpu":
        return torch.device("cpu")
    return torch.device("mps") if ops.name == "mps" else torch.device("cuda", ops.device_id)


def _narrow(weights: Tensor) -> Tensor:
    """In half precision, if that loses nothing."""
    is_exact = weights.is_floating_point() and torch.equal(weights.half().to(weights), weights)
    return weights.half() if is_exact else weights
