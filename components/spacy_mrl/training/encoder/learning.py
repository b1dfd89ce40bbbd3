"""The part of `mrl_encoder` that only training needs: tuning, and caches of its vectors."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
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
from ...runtime.encoder import Sequences
from ...runtime.encoder.checkpoint import Reader
from ..heap import HeapTrimmer
from .cache import VectorCache
from .top_layers import TopLayers
from .tuner import step_weights, swapped_weights

_MAX_KEPT_BYTES = 2**29
_STEPS_A_TRIM = 4


class EncoderLearning:
    """What an encoder holds while components learn from it. None of it is saved.

    To be tuned, it gives out detached word vectors, gathers their gradients from all those
    components, and runs backward once.
    """

    def __init__(self, encoder: Encoder) -> None:
        self.cache_folder: Path | None = None
        self._encoder = encoder
        self._cache: VectorCache | None = None
        self._kept: dict[Chunk, numpy.ndarray] = {}
        self._kept_bytes = 0
        self._tuned: dict[str, torch.nn.Parameter] = {}
        self._outputs: dict[Chunk, tuple[Tensor, Tensor]] = {}
        """A batch's vectors, and their detached copies."""
        self._trim_heap = HeapTrimmer(_STEPS_A_TRIM)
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
        if self._tuned or self._top_layers:
            return self._encoder.torch_checkpoint.as_reader(self._read_states)
        return None

    def get_vectors(
        self, doc: Doc, chunks: Sequence[Chunk], reference: EncoderReference
    ) -> list[Tensor]:
        """Vectors to train on, for the batch that holds `doc`.

        If the encoder learns from that batch, their gradients reach it, and `reference` is kept
        true as the weights change.
        """
        if doc not in self._docs:
            vectors = self._encoder.encode(chunks)
            self._keep_for_next_epoch(chunks, vectors)
            return list(map(torch.from_numpy, vectors))
        self._learners.append(reference)
        if unread := [chunk for chunk in dict.fromkeys(chunks) if chunk not in self._outputs]:
            for chunk, own in zip(unread, self._pool(unread), strict=True):
                self._outputs[chunk] = own, own.detach().requires_grad_()
        return [self._outputs[chunk][1] for chunk in chunks]

    def begin_update(self, docs: Sequence[Doc]) -> None:
        if not self._tuned:
            self._tuned = self.tuned_weights()
            for name, weights in self._encoder.torch_checkpoint.network.named_parameters():
                weights.requires_grad_(name in self._tuned)
        self._backward()  # of the last batch, if gradients are being accumulated
        self._docs = WeakSet(docs)

    def finish_update(self, sgd: Optimizer) -> None:
        """The encoder gets a new ID, from a hash that tells this update from any other."""
        self._backward()
        encoder, learners, self._learners = self._encoder, self._learners, []
        if not (learnt := {n: w for n, w in self._tuned.items() if w.grad is not None}):
            return
        before, digest = encoder.id, hashlib.sha256()
        for name, weights in learnt.items():
            step_weights(sgd, (encoder.model.id, name), weights, encoder.learn_rate_scale)
            if weights.ndim == 1:
                digest.update(weights.data.cpu().numpy().data)
        encoder.cfg["weights"] = json_sha256([before, digest.hexdigest()])
        self._forget_weights()
        for reference in learners:
            reference["id"] = encoder.id
        self._trim_heap()

    def use_params(self, params: dict[Any, Any]) -> AbstractContextManager[None]:
        return swapped_weights(self._tuned, params, self._encoder.model.id)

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

    def _backward(self) -> None:
        outputs, self._outputs = self._outputs.values(), {}
        if read := [(own, copy.grad) for own, copy in outputs if copy.grad is not None]:
            torch.autograd.backward([own for own, _ in read], [gradient for _, gradient in read])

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
        for i, owners, rows in checkpoint.read_words(chunks, reader, self._encoder.window):
            sums[i].index_add_(0, torch.from_numpy(owners), rows)
        return [torch.nn.functional.layer_norm(own, own.shape[-1:]) for own in sums]


def join_vectors(vectors: Sequence[Tensor]) -> tuple[Any, Callable[[Any], None]]:
    """For a Thinc layer: an array with a row a word, and a callback that takes its gradient."""
    joined = torch.cat(list(vectors)).flatten(1).float()

    def backprop(gradient: Any) -> None:
        if joined.requires_grad:
            joined.backward(xp2torch(gradient).cpu())

    return torch2xp(joined.detach()), backprop
