"""`mrl_encoder`: the transformer that the trainable components share."""

from collections import ChainMap
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from random import SystemRandom
from typing import Any, Literal
from weakref import WeakKeyDictionary, WeakSet, WeakValueDictionary

import numpy
import safetensors.torch
import srsly
import torch
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import minibatch
from thinc.api import Model, Optimizer, noop

from ..errors import MrlError
from ..files import json_sha256
from ..progress import Progress
from ..runtime.chunks import Chunk
from ..runtime.windows import check_window
from ..training.encoder.cache import VectorCache
from ..training.encoder.checkpoint import BatchReader, RuntimeName
from ..training.encoder.onnx.runtime import Runtime
from ..training.encoder.top_layers import TopLayers
from ..training.encoder.tuner import Tuner
from ..training.encoder.word_vectors import choose_layers, pool_words, read_layers
from .checkpoint_pipe import FORMAT_VERSION, CheckpointPipe

EncoderReference = dict[str, Any]
"""What a component saves to know its encoder by, and how it normalises text for it."""

_CHUNKS_A_PASS = 256
_MAX_KEPT_BYTES = 2**29

# The encoders that each live Doc has passed, in order. Nothing is put on the Doc itself, so it
# stays small and serialisable, and another transformer can't overwrite anything.
_ENCODERS: WeakKeyDictionary[Doc, WeakValueDictionary[int, "Encoder"]] = WeakKeyDictionary()
_LIVE: WeakSet["Encoder"] = WeakSet()


def encoders_passed(doc: Doc) -> list["Encoder"]:
    return list(_ENCODERS.get(doc, {}).values())


def find_frozen_encoder(reference: EncoderReference) -> "Encoder | None":
    """One whose vectors are those of the reference, for an update that spaCy has left it out of."""
    loaded = (e for e in _LIVE if not e.is_trainable and "weights" in e.cfg)
    return next(
        (e for e in loaded if (e.id, e.window) == (reference["id"], reference.get("window"))), None
    )


@dataclass
class _State:
    """What an encoder holds for its present checkpoint, and never saves."""

    cache: VectorCache | None = None
    recent: list[dict[Chunk, numpy.ndarray]] = field(default_factory=list)
    """The last two readings: a component that reads segments may stand between the others."""
    kept: dict[Chunk, numpy.ndarray] = field(default_factory=dict)
    kept_bytes: int = 0
    top_layers: TopLayers | None = None
    tuner: Tuner | None = None
    training_docs: WeakSet[Doc] = field(default_factory=WeakSet)
    learners: list[EncoderReference] = field(default_factory=list)

    def __reduce__(self) -> tuple[Any, ...]:
        # A spawned worker gets its own copy of the checkpoint, and starts afresh.
        return _State, ()


class Encoder(CheckpointPipe):
    """Gives word vectors to the components after it.

    The transformer runs when the first of them asks, so it sees the tokens as they are then, and
    the others get the same vectors.
    """

    head = "encoder"

    def __init__(
        self,
        name: str,
        *,
        model: str,
        depths: Sequence[float],
        window: int,
        tuned_layers: int | Literal["all"],
        learn_rate_scale: float,
        tuned_embeddings: bool = True,
        mixed_precision: bool = False,
        normalisation: dict[str, Any] | None = None,
        runtime: RuntimeName = "onnx",
    ) -> None:
        super().__init__(name, model, runtime)
        if not depths or not all(0 <= depth <= 1 for depth in depths):
            raise MrlError(f"Expected depths from 0 (embeddings) to 1 (last layer), got {depths}.")
        if tuned_layers != "all" and tuned_layers < 0:
            raise MrlError(f'Expected tuned_layers to be 0, more, or "all", got {tuned_layers}.')
        self.depths = depths
        self.window = check_window(window)
        self.tuned_layers = tuned_layers
        self.tuned_embeddings = tuned_embeddings
        self.learn_rate_scale = learn_rate_scale
        self.mixed_precision = mixed_precision
        self.normalisation = normalisation
        self.model: Model = noop()  # spaCy finishes an update only for a component with a model
        self._state = _State()
        _LIVE.add(self)

    @property
    def is_trainable(self) -> bool:
        return bool(self.tuned_layers)

    @property
    def layers(self) -> list[int]:
        return choose_layers(self.checkpoint, self.depths)

    @property
    def shape(self) -> tuple[int, int]:
        """The layers and width of one word's vectors."""
        return len(self.layers), self.checkpoint.config.hidden_size

    @property
    def n_layers_read(self) -> int:
        return max(self.layers)

    @property
    def id(self) -> str:
        """The same for any two encoders with the same weights and layers."""
        if "weights" not in self.cfg:
            self.cfg["weights"] = self.checkpoint.fingerprint()
        return json_sha256([self.cfg["weights"], self.layers])[:16]

    def reference(self) -> EncoderReference:
        return {
            "id": self.id,
            "name": self.name,
            "window": self.window,
            "folding": self.normalisation,
        }

    def explain_misfit(self, reader: str) -> None:
        """Raise, if there is more to say than that `reader` was trained with another encoder."""

    def export(self, *, int8: bool, scripts: Sequence[str] = ()) -> None:
        _ = self.id  # the components know it by the weights that it has now
        super().export(int8=int8, scripts=scripts)
        self.tuned_layers = 0
        self._state = _State()

    def use_cache(self, folder: str | Path) -> None:
        """Keep what frozen layers give on disk from now on. This is not saved with the pipeline."""
        if top_layers := self._split():
            top_layers.use_cache(Path(folder))
        elif not self.tuned_layers:
            parts = self.id, str(self.checkpoint.max_length(self.window)), self.checkpoint.variant
            name = "-".join(filter(None, parts))
            self._state.cache = VectorCache(Path(folder), name, self.shape)

    def encode(self, chunks: Sequence[Chunk]) -> list[numpy.ndarray]:
        """For each chunk, an array of shape (words, layers, width)."""
        recent = ChainMap(*self._state.recent, self._state.kept)
        known = {chunk: recent[chunk] for chunk in chunks if chunk in recent}
        if self._state.cache:
            known |= self._state.cache.get([chunk for chunk in chunks if chunk not in known])
        unread = sorted({p for p in chunks if p not in known}, key=_length_order)
        for batch in minibatch(unread, _CHUNKS_A_PASS):
            # Always rounded, so that a cache changes no result.
            vectors = (tensor.half().numpy() for tensor in self._pool(batch, learn=False))
            fresh = dict(zip(batch, vectors, strict=True))
            if self._state.cache:
                self._state.cache.put(fresh)
            known |= fresh
        self._state.recent = [known, *self._state.recent[:1]]
        return [known[chunk] for chunk in chunks]

    def read(
        self,
        docs: Sequence[Doc],
        grouped: Sequence[Sequence[Chunk]],
        learner: EncoderReference | None,
    ) -> list[torch.Tensor]:
        """The vectors of all these Docs' chunks, to predict from or for `learner` to train on."""
        chunks = [chunk for group in grouped for chunk in group]
        if learner:
            return self.get_training_vectors(docs[0], chunks, learner)
        return list(map(torch.from_numpy, self.encode(chunks)))

    def get_training_vectors(
        self, doc: Doc, chunks: Sequence[Chunk], reference: EncoderReference
    ) -> list[torch.Tensor]:
        """Vectors to train on, for the batch that holds `doc`.

        If this encoder learns from that batch, their gradients reach it, and `reference` is kept
        true as the weights change.
        """
        if self._state.tuner is None or doc not in self._state.training_docs:
            vectors = self.encode(chunks)
            self._keep_for_next_epoch(chunks, vectors)
            return list(map(torch.from_numpy, vectors))
        self._state.learners.append(reference)
        return self._state.tuner.get_training_vectors(chunks, partial(self._pool, learn=True))

    def fill_cache(self, chunks: Iterable[Chunk]) -> None:
        """Read a corpus ahead of time, which pads less than reading it batch by batch."""
        if self._state.cache is None:
            return
        unread = self._state.cache.missing(sorted(set(chunks), key=_length_order))
        total = sum(map(len, unread))
        with Progress(total=total, desc="Encoding", unit=" words", disable=not total) as progress:
            # In no fixed order, so that two processes with the same text share the work.
            batches = list(minibatch(unread, _CHUNKS_A_PASS // 2))
            for batch in SystemRandom().sample(batches, len(batches)):
                self.encode(batch)
                progress.update(sum(map(len, batch)))

    def predict(self, docs: list[Doc]) -> None:
        """Nothing runs until a component asks, but a model that can't be had fails here."""
        _ = self.id

    def set_annotations(self, docs: list[Doc], predictions: None) -> None:
        for doc in docs:
            _ENCODERS.setdefault(doc, WeakValueDictionary())[id(self)] = self

    def update(
        self, examples: Iterable[Example], *, losses: dict[str, float] | None = None, **options: Any
    ) -> None:
        docs = [example.predicted for example in examples]
        self.set_annotations(docs, None)
        if self.tuned_layers:
            if losses is not None:
                losses.setdefault(self.name, 0.0)  # it has none of its own, but loggers want one
            if self._state.tuner is None:
                self._state.tuner = Tuner(
                    self.checkpoint.network, self.tuned_weights(), self.model.id
                )
            self._state.tuner.backward()  # of the last batch, if gradients are being accumulated
            self._state.training_docs = WeakSet(docs)

    def finish_update(self, sgd: Optimizer) -> None:
        before = self.id
        if self._state.tuner and (change := self._state.tuner.step(sgd, self.learn_rate_scale)):
            self.cfg["weights"] = json_sha256([before, change])
            self._state.recent = []
            self.checkpoint.drop_runtimes()
            for reference in self._state.learners:
                reference["id"] = self.id
        self._state.learners = []

    def use_params(self, params: dict[Any, Any]) -> Iterator[None]:
        """spaCy steps through this by hand, so it is a plain generator."""
        with self._state.tuner.use_params(params) if self._state.tuner else nullcontext():
            self._state.recent = []
            yield
        self._state.recent = []

    def tuned_weights(self) -> dict[str, torch.nn.Parameter]:
        if top_layers := self._split():
            return top_layers.parameters()
        if not self.tuned_layers:
            return {}
        network = self.checkpoint.network
        fixed = None if self.tuned_embeddings else network.get_input_embeddings().weight
        return {name: own for name, own in network.named_parameters() if own is not fixed}

    def learnt_to_bytes(self) -> bytes:
        """Just what training changes, which may be a small part of the model."""
        self.predict([])
        weights = {name: weights.data for name, weights in self.tuned_weights().items()}
        return srsly.msgpack_dumps({"cfg": self.cfg, "weights": safetensors.torch.save(weights)})

    def learnt_from_bytes(self, data: bytes) -> None:
        saved = srsly.msgpack_loads(data)
        self.checkpoint.network.load_state_dict(
            safetensors.torch.load(saved["weights"]), strict=False
        )
        self.checkpoint.drop_runtimes()
        self.cfg, self._state.recent = saved["cfg"], []

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        cache: str | None = None,
    ) -> None:
        """Load the model. `cache` names a folder to keep the training data's vectors in."""
        super().initialize(get_examples, nlp=nlp)  # its ID is that of the whole model
        self.checkpoint.keep_layers(self.n_layers_read)
        self.cfg["format"] = FORMAT_VERSION
        self._split()
        if cache:
            self.use_cache(cache)

    def _set_cfg(self, cfg: dict[str, Any]) -> None:
        super()._set_cfg(cfg)
        self._state = _State()

    def _keep_for_next_epoch(self, chunks: Sequence[Chunk], vectors: list[numpy.ndarray]) -> None:
        """With no cache on disk, as when this encoder was sourced, memory holds a small corpus."""
        state = self._state
        if state.cache or self.is_trainable:
            return
        for chunk, own in zip(chunks, vectors, strict=True):
            if chunk not in state.kept and state.kept_bytes < _MAX_KEPT_BYTES:
                state.kept[chunk] = own
                state.kept_bytes += own.nbytes

    def _split(self) -> TopLayers | None:
        if self._state.top_layers is None and self.tuned_layers and self.tuned_layers != "all":
            self._state.top_layers = TopLayers(self.checkpoint, self.tuned_layers, self.layers)
        return self._state.top_layers

    def _pool(self, chunks: Sequence[Chunk], *, learn: bool) -> list[torch.Tensor]:
        self.checkpoint.mixed_precision = self.mixed_precision
        return pool_words(self.checkpoint, chunks, self._reader(learn), self.window)

    def _reader(self, learn: bool) -> BatchReader | Runtime:
        """Weights that are being tuned stay in torch."""
        is_fixed = not (self._state.tuner or self._state.top_layers)
        if is_fixed and (runtime := self.checkpoint.runtime(self.layers)):
            return runtime
        top_layers = self._split()
        read = top_layers.read if top_layers else partial(read_layers, self.checkpoint, self.layers)
        return partial(read, learn=learn)


def _length_order(chunk: Chunk) -> tuple[int, Chunk]:
    return sum(map(len, chunk)), chunk
