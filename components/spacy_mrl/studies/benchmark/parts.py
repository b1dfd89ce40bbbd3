"""What the parts of a benchmark are given."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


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
