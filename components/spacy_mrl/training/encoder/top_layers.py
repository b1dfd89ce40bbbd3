"""Run the top layers of a transformer over the saved output of the others."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from ...errors import MrlError
from ...files import json_sha256
from ...runtime.encoder import Sequences
from .cache import VectorCache
from .checkpoint import TorchCheckpoint

_HALF_MAX = torch.finfo(torch.float16).max
_REMEDY = 'Set tuned_layers to 0 or "all".'


class _Reached(Exception):
    """Ends a pass at the first tuned layer."""


class TopLayers:
    """Splits a transformer in two. State `k` is what enters layer `k`, and the last what leaves."""

    def __init__(self, checkpoint: TorchCheckpoint, n_tuned: int, layers: Sequence[int]) -> None:
        self.checkpoint = checkpoint
        self.layers = layers
        self._owner, self._attribute = _find_stack(checkpoint.network)
        self._stack = getattr(self._owner, self._attribute)
        self._top = max(layers)  # one above it could not learn, since nothing reads it
        if n_tuned > self._top:
            raise MrlError(
                f"Can't tune {n_tuned} layers of an encoder that is read up to layer {self._top}."
            )
        self._boundary = self._top - n_tuned
        self._saved = sorted({self._boundary, *(k for k in layers if k < self._boundary)})
        self._cache: VectorCache | None = None
        self._runtime = checkpoint.runtime(self._saved)
        self._check()

    def parameters(self) -> dict[str, nn.Parameter]:
        tuned = set(self._stack[self._boundary : self._top].parameters())
        return {name: p for name, p in self.checkpoint.network.named_parameters() if p in tuned}

    def use_cache(self, folder: Path) -> None:
        name = json_sha256([self.checkpoint.fingerprint(self.parameters()), self._saved])[:16]
        shape = len(self._saved), self.checkpoint.config.hidden_size
        variant = "-gpu" * self.checkpoint.is_on_gpu
        self._cache = VectorCache(folder, f"{name}-pieces{variant}", shape)

    def read(self, batch: Sequences, *, learn: bool = False) -> Tensor:
        """A batch's states, as (sequence, wordpiece, layer, width)."""
        lower = pad_sequence(list(map(torch.from_numpy, self._read_lower(batch))), batch_first=True)
        lower = lower.to(self.checkpoint.network.device, torch.float32)
        states = dict(zip(self._saved, lower.unbind(dim=2), strict=True))
        setattr(self._owner, self._attribute, self._stack[self._boundary : self._top])
        try:
            with self._watching(range(self._boundary, self._top), states.setdefault):
                states[self._top] = self.checkpoint.run(batch, learn=learn)[0]
        finally:
            setattr(self._owner, self._attribute, self._stack)
        return torch.stack([states[k] for k in self.layers], dim=2)

    def _read_lower(self, batch: Sequences) -> list[numpy.ndarray]:
        keys = list(map(tuple, batch))
        known = self._cache.get(keys) if self._cache else {}
        if unread := [key for key in dict.fromkeys(keys) if key not in known]:
            # Always in half precision, so that a cache changes no result.
            rows = (r.clamp(-_HALF_MAX, _HALF_MAX).half().numpy() for r in self._run_lower(unread))
            fresh = dict(zip(unread, rows, strict=True))
            if self._cache:
                self._cache.put(fresh)
            known |= fresh
        return [known[key] for key in keys]

    def _run_lower(self, batch: Sequences) -> list[Tensor]:
        framed = self.checkpoint.framed(batch)
        if self._runtime:
            return list(map(torch.from_numpy, self._runtime.read(framed)))
        states = []

        def enter(k: int, given: Tensor) -> Tensor:
            states.append(given)
            if k == self._boundary:
                raise _Reached
            return given

        with self._watching(self._saved, enter), suppress(_Reached):
            self.checkpoint.run(batch)
        padded = torch.stack(states, dim=2).cpu()
        return [rows[: len(wordpieces)] for rows, wordpieces in zip(padded, framed, strict=True)]

    @contextmanager
    def _watching(
        self, numbers: Sequence[int], enter: Callable[[int, Tensor], Tensor]
    ) -> Iterator[None]:
        """Pass what enters each of these layers through `enter`."""

        def make_hook(k: int) -> Callable[[nn.Module, Any], Any]:
            return lambda layer, inputs: (enter(k, inputs[0]), *inputs[1:])

        with ExitStack() as hooks:
            for k in numbers:
                hooks.enter_context(self._stack[k].register_forward_pre_hook(make_hook(k)))
            yield

    def _check(self) -> None:
        """Families differ in how they call their layers, so try the split on this one."""
        batch = [wordpieces for (wordpieces,) in self.checkpoint.split_words([["a b c d"], ["e"]])]
        expected = self.checkpoint.read_layers(self.layers, batch)
        cause = None
        try:
            if torch.cosine_similarity(self.read(batch), expected, dim=3)[:, :3].min() > 0.999:
                return
        except (IndexError, RuntimeError, TypeError) as error:
            cause = error
        raise MrlError(f"This encoder's top layers can't be run alone. {_REMEDY}") from cause


def _find_stack(network: Any) -> tuple[nn.Module, str]:
    """The module that holds the list of layers, and its name for the list."""
    for module in network.modules():
        for name, child in module.named_children():
            if isinstance(child, nn.ModuleList) and len(child) == network.config.num_hidden_layers:
                return module, name
    raise MrlError(f"This encoder's layers share their weights, so none is the top. {_REMEDY}")
