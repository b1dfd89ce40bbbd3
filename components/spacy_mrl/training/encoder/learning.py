"""The part of `mrl_encoder` that only training needs: tuning, and caches of its vectors."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path
from random import SystemRandom
from typing import Any
from weakref import WeakSet

import numpy
import safetensors.torch
import srsly
import torch
from spacy.tokens import Doc
from spacy.util import minibatch
from thinc.api import Optimizer, torch2xp, xp2torch
from torch import Tensor

from ...files import json_sha256
from ...pipeline.encoder import CHUNKS_A_PASS, Encoder, EncoderReference, length_order
from ...progress import Progress
from ...runtime.chunks import Chunk
from ...runtime.encoder.checkpoint import Reader, Sequences
from ...runtime.encoder.word_vectors import read_words
from .cache import VectorCache
from .top_layers import TopLayers
from .tuner import Tuner

_MAX_KEPT_BYTES = 2**29


class EncoderLearning:
    """What an encoder holds while components learn from it. None of it is saved."""

    def __init__(self, encoder: Encoder) -> None:
        self.cache_folder: Path | None = None
        self._encoder = encoder
        self._cache: VectorCache | None = None
        self._kept: dict[Chunk, numpy.ndarray] = {}
        self._kept_bytes = 0
        self._tuner: Tuner | None = None
        self._docs: WeakSet[Doc] = WeakSet()
        self._learners: list[EncoderReference] = []
        self._top_layers: TopLayers | None = None

    def split(self) -> TopLayers | None:
        """Set the top layers apart, if those alone are tuned."""
        encoder = self._encoder
        if self._top_layers is None and encoder.tuned_layers and encoder.tuned_layers != "all":
            self._top_layers = TopLayers(
                encoder.torch_checkpoint, encoder.tuned_layers, encoder.layers
            )
        return self._top_layers

    def use_cache(self, folder: Path) -> None:
        encoder, self.cache_folder = self._encoder, folder
        if top_layers := self.split():
            top_layers.use_cache(folder)
        elif not encoder.tuned_layers:
            length = encoder.checkpoint.max_length(encoder.window)
            parts = encoder.id, str(length), encoder.checkpoint.variant(int8=encoder.is_int8)
            self._cache = VectorCache(folder, "-".join(filter(None, parts)), encoder.shape)

    def fill_cache(self, chunks: Iterable[Chunk]) -> None:
        if self._cache is None:
            return
        unread = self._cache.missing(sorted(set(chunks), key=length_order))
        total = sum(map(len, unread))
        with Progress(total=total, desc="Encoding", unit=" words", disable=not total) as progress:
            # In no fixed order, so that two processes with the same text share the work.
            batches = list(minibatch(unread, CHUNKS_A_PASS // 2))
            for batch in SystemRandom().sample(batches, len(batches)):
                self._encoder.encode(batch)
                progress.update(sum(map(len, batch)))

    def look_up(self, chunks: Sequence[Chunk]) -> dict[Chunk, numpy.ndarray]:
        if self._cache:
            return self._cache.get(chunks)
        return {chunk: self._kept[chunk] for chunk in chunks if chunk in self._kept}

    def store(self, vectors: dict[Chunk, numpy.ndarray]) -> None:
        if self._cache:
            self._cache.put(vectors)

    def reader(self) -> Reader | None:
        """Weights that are being tuned stay in torch, to predict too."""
        if self._tuner or self._top_layers:
            return self._encoder.torch_checkpoint.as_reader(self._read_states)
        return None

    def get_vectors(
        self, doc: Doc, chunks: Sequence[Chunk], reference: EncoderReference
    ) -> list[Tensor]:
        """Vectors to train on, for the batch that holds `doc`.

        If the encoder learns from that batch, their gradients reach it, and `reference` is kept
        true as the weights change.
        """
        if self._tuner is None or doc not in self._docs:
            vectors = self._encoder.encode(chunks)
            self._keep_for_next_epoch(chunks, vectors)
            return list(map(torch.from_numpy, vectors))
        self._learners.append(reference)
        return self._tuner.get_training_vectors(chunks, self._pool)

    def begin_update(self, docs: Sequence[Doc]) -> None:
        if self._tuner is None:
            network = self._encoder.torch_checkpoint.network
            self._tuner = Tuner(network, self.tuned_weights(), self._encoder.model.id)
        self._tuner.backward()  # of the last batch, if gradients are being accumulated
        self._docs = WeakSet(docs)

    def finish_update(self, sgd: Optimizer) -> None:
        encoder, before = self._encoder, self._encoder.id
        if self._tuner and (change := self._tuner.step(sgd, encoder.learn_rate_scale)):
            encoder.cfg["weights"] = json_sha256([before, change])
            self._forget_weights()
            for reference in self._learners:
                reference["id"] = encoder.id
        self._learners = []

    def use_params(self, params: dict[Any, Any]) -> AbstractContextManager[None]:
        return self._tuner.use_params(params) if self._tuner else nullcontext()

    def tuned_weights(self) -> dict[str, torch.nn.Parameter]:
        if top_layers := self.split():
            return top_layers.parameters()
        if not self._encoder.tuned_layers:
            return {}
        network = self._encoder.torch_checkpoint.network
        fixed = None if self._encoder.tuned_embeddings else network.get_input_embeddings().weight
        return {name: own for name, own in network.named_parameters() if own is not fixed}

    def to_bytes(self) -> bytes:
        """Just what training changes, which may be a small part of the model."""
        self._encoder.predict([])
        weights = safetensors.torch.save({k: w.data for k, w in self.tuned_weights().items()})
        return srsly.msgpack_dumps({"cfg": self._encoder.cfg, "weights": weights})

    def from_bytes(self, data: bytes) -> None:
        saved = srsly.msgpack_loads(data)
        weights = safetensors.torch.load(saved["weights"])
        self._encoder.torch_checkpoint.network.load_state_dict(weights, strict=False)
        self._encoder.cfg = saved["cfg"]
        self._forget_weights()

    def _forget_weights(self) -> None:
        self._encoder.checkpoint.drop_runtimes()
        self._encoder.forget_vectors()

    def _keep_for_next_epoch(self, chunks: Sequence[Chunk], vectors: list[numpy.ndarray]) -> None:
        """With no cache on disk, as when the encoder was sourced, memory holds a small corpus."""
        if self._cache or self._encoder.is_trainable:
            return
        for chunk, own in zip(chunks, vectors, strict=True):
            if chunk not in self._kept and self._kept_bytes < _MAX_KEPT_BYTES:
                self._kept[chunk] = own
                self._kept_bytes += own.nbytes

    def _read_states(self, batch: Sequences, *, learn: bool = False) -> Tensor:
        checkpoint = self._encoder.torch_checkpoint
        checkpoint.mixed_precision = self._encoder.mixed_precision
        if self._top_layers:
            return self._top_layers.read(batch, learn=learn)
        return checkpoint.read_layers(self._encoder.layers, batch, learn=learn)

    def _pool(self, chunks: Sequence[Chunk]) -> list[Tensor]:
        """As `pool_words` does, with gradients."""
        checkpoint, read = self._encoder.torch_checkpoint, partial(self._read_states, learn=True)
        reader = Reader(lambda batch: list(read(batch).float().cpu()), checkpoint.batch_wordpieces)
        sums = [torch.zeros(len(chunk), *self._encoder.shape) for chunk in chunks]
        for i, owners, rows in read_words(checkpoint, chunks, reader, self._encoder.window):
            sums[i].index_add_(0, torch.from_numpy(owners), rows)
        return [torch.nn.functional.layer_norm(own, own.shape[-1:]) for own in sums]


def join_vectors(vectors: Sequence[Tensor]) -> tuple[Any, Callable[[Any], None]]:
    """For a Thinc layer: an array with a row a word, and a callback that takes its gradient."""
    joined = torch.cat(list(vectors)).flatten(1).float()

    def backprop(gradient: Any) -> None:
        if joined.requires_grad:
            joined.backward(xp2torch(gradient).cpu())

    return torch2xp(joined.detach()), backprop
