"""Remember what was worked out for recent words, in bounded memory."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import filterfalse
from typing import Any, Generic, TypeVar
from weakref import WeakSet

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")
Function = TypeVar("Function", bound=Callable[..., Any])

_MAX_SIZE = 100_000
_MAX_SIZE_AFTER_ZONE = 2000
"""Below this a cache is kept, so that a zone for each short request stays quick."""

_FUNCTIONS: WeakSet[Any] = WeakSet()
_TABLES: WeakSet["Recent[Any, Any]"] = WeakSet()


def word_cache(function: Function) -> Function:
    _FUNCTIONS.add(cached := lru_cache(_MAX_SIZE)(function))
    return cached  # type: ignore[return-value]


class Recent(Generic[Key, Value]):
    """Unlike `word_cache`, it has all of a batch's new keys worked out in one call."""

    def __init__(self) -> None:
        self._known: dict[Key, Value] = {}

    def get(self, keys: Sequence[Key], find: Callable[[list[Key]], Sequence[Value]]) -> list[Value]:
        _TABLES.add(self)
        self.limit(_MAX_SIZE)
        known = self._known
        if new := list(dict.fromkeys(filterfalse(known.__contains__, keys))):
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
            for table in list(_TABLES):
                table.limit(_MAX_SIZE_AFTER_ZONE)
            for function in list(_FUNCTIONS):
                if function.cache_info().currsize > _MAX_SIZE_AFTER_ZONE:
                    function.cache_clear()
