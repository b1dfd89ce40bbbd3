"""Remember what was worked out for the words of recent batches."""

from collections.abc import Callable, Hashable, Sequence
from typing import Generic, TypeVar

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")

_MAX_SIZE = 100_000


class Recent(Generic[Key, Value]):
    """Unlike `lru_cache`, it has all of a batch's new keys worked out in one call."""

    def __init__(self) -> None:
        self._known: dict[Key, Value] = {}

    def get(self, keys: Sequence[Key], find: Callable[[list[Key]], Sequence[Value]]) -> list[Value]:
        if len(self._known) > _MAX_SIZE:
            self._known = {}
        known = self._known
        if new := [key for key in dict.fromkeys(keys) if key not in known]:
            known.update(zip(new, find(new), strict=True))
        return [known[key] for key in keys]
