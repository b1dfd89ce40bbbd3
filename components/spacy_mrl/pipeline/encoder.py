"""`mrl_encoder`: the transformer that the trainable components share."""

import threading
from collections import ChainMap
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, TypedDict
from weakref import WeakKeyDictionary, WeakSet, WeakValueDictionary

import numpy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import minibatch
from thinc.api import Model, Optimizer, noop

from ..errors import MrlError
from ..extras import hand_over
from ..files import json_sha256
from ..runtime.chunks import Chunk
from ..runtime.encoder import RuntimeName
from ..runtime.encoder.processor import has_int8_dot_products
from ..runtime.windows import check_window
from .checkpoint_pipe import FORMAT_VERSION, CheckpointPipe, GetExamples, SavedSettings

Precision = Literal["auto", "float32", "int8"]
Grouped = Sequence[Sequence[Chunk]]
"""The chunks of each Doc."""

CHUNKS_A_PASS = 256


class EncoderReference(TypedDict, total=False):
    """What a component saves to know its encoder by. One with no encoder has `folding` alone."""

    id: str
    name: str
    window: int
    folding: dict[str, Any] | None
    """How it normalises text."""


# The encoders that each live Doc has passed, in order. Nothing is put on the Doc itself, so it
# stays small and serialisable, and another transformer can't overwrite anything.
_ENCODERS: WeakKeyDictionary[Doc, WeakValueDictionary[int, "Encoder"]] = WeakKeyDictionary()
_LIVE: WeakSet["Encoder"] = WeakSet()


def encoders_passed(doc: Doc) -> list["Encoder"]:
    return list(_ENCODERS.get(doc, {}).values())


def find_frozen_encoder(reference: EncoderReference) -> "Encoder | None":
    """One whose vectors are those of the reference, for an update that spaCy has left it out of."""
    loaded = (e for e in list(_LIVE) if e._checkpoint and not e.is_trainable and "weights" in e.cfg)
    return next(
        (e for e in loaded if (e.id, e.window) == (reference["id"], reference.get("window"))), None
    )


class _Recent(threading.local):
    readings: Sequence[dict[Chunk, numpy.ndarray]] = ()
    """A thread's last two: a component that reads segments may stand between the others."""


@dataclass
class _State:
    """What an encoder holds for its present checkpoint, and never saves."""

    recent: _Recent = field(default_factory=_Recent)
    learning: Any = None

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
        precision: Precision = "auto",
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
        self.precision = precision
        self.normalisation = normalisation
        self._may_run_in_int8 = runtime == "onnx" and self._device == "cpu" and not tuned_layers
        if precision == "int8" and not self._may_run_in_int8:
            raise MrlError(
                f"'{name}' runs in int8 only on a CPU, with runtime = \"onnx\", tuned_layers = 0 "
                "and no `transformer`. Set those, or another `precision`."
            )
        self.model: Model = noop()  # spaCy finishes an update only for a component with a model
        self._state = _State()
        _LIVE.add(self)

    @property
    def is_trainable(self) -> bool:
        return bool(self.tuned_layers)

    @property
    def layers(self) -> list[int]:
        """By their shares of the depth, so that one setting suits any encoder."""
        n_whole, n_kept = self.checkpoint.whole_depth, self.checkpoint.config.num_hidden_layers
        layers = sorted({round(depth * n_whole) for depth in self.depths})
        if layers[-1] > n_kept:
            raise MrlError(
                f"The depths {list(self.depths)} read layer {layers[-1]}, but this encoder was "
                f"saved with the lowest {n_kept} of its {n_whole}. Read lower ones, or name the "
                "whole model."
            )
        return layers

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

    @property
    def is_int8(self) -> bool:
        """Whether float32 weights are quantized as they are loaded."""
        if self.precision != "auto":
            return self.precision == "int8"
        is_ready = self.cfg.get("may_quantize", False)
        return is_ready and self._may_run_in_int8 and has_int8_dot_products()

    @property
    def learning(self) -> Any:
        """Its part in `training/`."""
        if self._state.learning is None:
            start = hand_over("spacy_mrl.EncoderLearning.v1", f"Training with '{self.name}'")
            self._state.learning = start(self)
        return self._state.learning

    def reference(self) -> EncoderReference:
        return {
            "id": self.id,
            "name": self.name,
            "window": self.window,
            "folding": self.normalisation,
        }

    def explain_misfit(self, reader: str) -> None:
        """Raise, if there is more to say than that `reader` was trained with another encoder."""

    def leave_on_hub(self) -> None:
        """Save the model's name and revision in its place, for as long as it stays as it is."""
        if not self.model_name.partition("@")[2] or Path(self.model_name).is_dir():
            raise MrlError(f"Expected a model as NAME@REVISION, got {self.model_name}.")
        self.predict([])
        self.cfg["hub"] = {"model": self.model_name, "weights": self.cfg["weights"]}
        self._set_cfg({**self.cfg, "may_quantize": True})

    def adopt_export(self, checkpoint: Any) -> None:
        super().adopt_export(checkpoint)
        self.cfg.pop("may_quantize", None)
        self.tuned_layers = 0
        self._state = _State()

    def use_cache(self, folder: str | Path) -> None:
        """Keep what frozen layers give on disk from now on. This is not saved with the pipeline."""
        self.learning.use_cache(Path(folder))

    def fill_cache(self, chunks: Iterable[Chunk]) -> None:
        """Read a corpus ahead of training, which pads less than reading it batch by batch."""
        self._keep_to_float32()
        self.learning.fill_cache(chunks)

    def forget_vectors(self) -> None:
        self._state.recent = _Recent()

    def encode(self, chunks: Sequence[Chunk]) -> list[numpy.ndarray]:
        """For each chunk, an array of shape (words, layers, width)."""
        recent, learning = self._state.recent, self._state.learning
        read = ChainMap(*recent.readings)
        known = {chunk: read[chunk] for chunk in chunks if chunk in read}
        if learning:
            known |= learning.look_up([chunk for chunk in chunks if chunk not in known])
        unread = sorted({chunk for chunk in chunks if chunk not in known}, key=length_order)
        for batch in minibatch(unread, CHUNKS_A_PASS):
            with (checkpoint := self.checkpoint).running():
                reader = learning and learning.reader()
                reader = reader or checkpoint.reader(self.layers, int8=self.is_int8)
                vectors = checkpoint.pool_words(batch, reader, self.window)
            known |= (fresh := dict(zip(batch, vectors, strict=True)))
            if learning:
                learning.store(fresh)
        recent.readings = [known, *recent.readings[:1]]
        return [known[chunk] for chunk in chunks]

    def read(
        self, docs: Sequence[Doc], grouped: Grouped, learner: EncoderReference | None
    ) -> list[Any]:
        """The vectors of all these Docs' chunks: arrays, or tensors for `learner` to train on."""
        chunks = [chunk for group in grouped for chunk in group]
        if not learner:
            return self.encode(chunks)
        self._keep_to_float32()
        return self.learning.get_vectors(docs[0], chunks, learner)

    def predict(self, docs: list[Doc]) -> None:
        """Nothing runs until a component asks, but a model that can't be had fails here."""
        _ = self.id

    def set_annotations(self, docs: list[Doc], predictions: None) -> None:
        for doc in docs:
            _ENCODERS.setdefault(doc, WeakValueDictionary())[id(self)] = self

    def update(
        self, examples: Iterable[Example], *, losses: dict[str, float] | None = None, **options: Any
    ) -> None:
        if self.is_trainable and losses is not None:
            losses.setdefault(self.name, 0.0)  # it has none of its own, but loggers want one
        self._begin_update([example.predicted for example in examples])

    def finish_update(self, sgd: Optimizer) -> None:
        if self._state.learning:
            self.learning.finish_update(sgd)

    def use_params(self, params: dict[Any, Any]) -> Iterator[None]:
        """spaCy steps through this by hand, so it is a plain generator."""
        with self.learning.use_params(params) if self._state.learning else nullcontext():
            self.forget_vectors()
            yield
        self.forget_vectors()

    def initialize(
        self, get_examples: GetExamples, *, nlp: Language | None = None, cache: str | None = None
    ) -> None:
        """Load the model. `cache` names a folder to keep the training data's vectors in."""
        super().initialize(get_examples, nlp=nlp)  # its ID is that of the whole model
        self.checkpoint.keep_layers(self.n_layers_read)
        self.cfg["format"] = FORMAT_VERSION
        self._keep_to_float32()
        if self.tuned_layers:
            self.learning.split()  # layers that can't be tuned are refused now
        if cache:
            self.use_cache(cache)

    def _begin_update(self, docs: list[Doc]) -> None:
        self.set_annotations(docs, None)
        if self.tuned_layers:
            self._keep_to_float32()
            self.learning.begin_update(docs)

    def _keep_to_float32(self) -> None:
        """A pipeline that learns does so in float32, and keeps to it on every processor."""
        if self.cfg.get("may_quantize"):
            self.cfg["may_quantize"], learning = False, self._state.learning
            self.forget_vectors()
            if learning and learning.cache_folder:
                self.use_cache(learning.cache_folder)

    def _set_cfg(self, cfg: SavedSettings) -> None:
        super()._set_cfg(cfg)
        if self._is_on_hub:
            self.cfg.setdefault("may_quantize", True)
        self._state = _State()


def length_order(chunk: Chunk) -> tuple[int, Chunk]:
    return sum(map(len, chunk)), chunk
