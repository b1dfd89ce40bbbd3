"""Remember what was worked out for recent words, in bounded memory."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import filterfalse
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")
Function = TypeVar("Function", bound=Callable[..., Any])

_MAX_SIZE = 50_000
_MAX_SIZE_AFTER_ZONE = 2000
"""Below this a cache is kept, so that a zone for each short request stays quick."""

_CACHES: WeakValueDictionary[int, Any] = WeakValueDictionary()
"""Unlike a WeakSet, it can be listed while another thread adds to it."""


def word_cache(function: Function) -> Function:
    cached = lru_cache(_MAX_SIZE)(function)
    _CACHES[id(cached)] = cached
    return cached  # type: ignore[return-value]


class Recent(Generic[Key, Value]):
    """Unlike `word_cache`, it has all of a batch's new keys worked out in one call.

    Threads need no lock: a full table is replaced, never emptied under one that is reading it.
    """

    def __init__(self) -> None:
        self._known: dict[Key, Value] = {}

    def get(self, keys: Sequence[Key], find: Callable[[list[Key]], Sequence[Value]]) -> list[Value]:
        self.limit(_MAX_SIZE)
        known = self._known
        if new := list(dict.fromkeys(filterfalse(known.__contains__, keys))):
            _CACHES.setdefault(id(self), self)
            known.update(zip(new, find(new), strict=True))
        return list(map(known.__getitem__, keys))

    def limit(self, size: int) -> None:
        if len(self._known) > size:
            self._known = {}


class ForgetsWords:
    """For a tokenizer or a component: `nlp.memory_zone` ends by emptying the caches."""

    @contextmanager
    def memory_zone(self, mem: Any = None) -> Iterator[Any]:
        try:
            yield mem
        finally:
            for cache in (reference() for reference in _CACHES.valuerefs()):
                if isinstance(cache, Recent):
                    cache.limit(_MAX_SIZE_AFTER_ZONE)
                elif cache and cache.cache_info().currsize > _MAX_SIZE_AFTER_ZONE:
                    cache.cache_clear()
