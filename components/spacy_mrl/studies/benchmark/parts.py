"""The parts of a benchmark, and what they are given."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path


class Part(StrEnum):
    PIPELINE = "pipeline"
    SMALL = "small"
    PROBE = "probe"
    MINING = "mining"
    STARTUP = "startup"


@dataclass(frozen=True)
class Inputs:
    model: Path | None
    small: Path | None
    udpipe: Path | None
    cnn: Path | None
    corpus: Path
    scripts: Sequence[str]
    masked_lm: str
    serbian: Sequence[Path]
    limit: int | None
    megabytes: float
    threads: int
