"""Arrays that stay in their safetensors file, and take memory only where they are read."""

import json
import mmap
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy
import safetensors.numpy

Weights = dict[str, numpy.ndarray]

_TYPES = {"F32": "<f4", "F16": "<f2", "I64": "<i8", "I32": "<i4", "I8": "i1", "U8": "u1"}
_HEADER_START = 8
_HASHED_ROWS = 8192


def map_arrays(path: Path) -> tuple[Weights, dict[str, str]]:
    """And the file's metadata. Arrays of a type that NumPy lacks are left out."""
    with safetensors.safe_open(path, "np") as checked:  # its own arrays would be copies
        metadata = checked.metadata() or {}
    with path.open("rb") as file:
        content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    start = _HEADER_START + int.from_bytes(content[:_HEADER_START], "little")
    header = json.loads(content[_HEADER_START:start])
    return {
        name: numpy.ndarray(
            at["shape"], _TYPES[at["dtype"]], content, start + at["data_offsets"][0]
        )
        for name, at in header.items()
        if name != "__metadata__" and at["dtype"] in _TYPES
    }, metadata


def save_arrays(path: Path, arrays: Weights, metadata: dict[str, str]) -> None:
    path.touch()
    mode = path.stat().st_mode  # safetensors would leave the file to its owner alone
    arrays = {name: numpy.ascontiguousarray(array) for name, array in arrays.items()}
    safetensors.numpy.save_file(arrays, path, metadata)
    path.chmod(mode)
    for array in arrays.values():
        release(array)


def release(array: numpy.ndarray) -> None:
    """Give the system back what has been read of the file that holds this array, if any does."""
    owner: Any = array
    while isinstance(owner, numpy.ndarray):
        owner = owner.base
    if isinstance(owner, mmap.mmap) and hasattr(mmap, "MADV_DONTNEED"):
        owner.madvise(mmap.MADV_DONTNEED)


def hash_arrays(digest: Any, arrays: Iterable[numpy.ndarray]) -> str:
    for array in map(numpy.atleast_1d, arrays):
        for start in range(0, len(array), _HASHED_ROWS):
            digest.update(numpy.ascontiguousarray(array[start : start + _HASHED_ROWS]))
            release(array)
    return digest.hexdigest()
