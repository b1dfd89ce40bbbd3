"""What a benchmark is given, and what it measures. Each figure has its label and its format."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, NamedTuple

from ..results.records import Record

Figure = float | None


class Inputs(NamedTuple):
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


class Figures(Record):
    tokens_a_second: Annotated[Figure, "Tokens a second", ",.0f"] = None
    items_a_second: Annotated[Figure, "Items a second", ".1f"] = None
    megabytes_a_second: Annotated[Figure, "MB a second", ".1f"] = None
    seconds: Annotated[float, "Seconds", ".2f"]
    ratio: Annotated[Figure, "Times the peer's speed", ".2f"] = None
    gflops: Annotated[Figure, "GFLOPS", ".0f"] = None
    batch_size: Annotated[int | None, "Best batch size", "d"] = None
    settings: Annotated[str | None, "Spans and batches", "s"] = None
    latency_ms: Annotated[Figure, "One sentence, ms", ".0f"] = None
    load_seconds: Annotated[Figure, "Loading, seconds", ".1f"] = None
    peak_mb: Annotated[Figure, "Peak memory, MB", ",.0f"] = None
    size_mb: Annotated[Figure, "On disk, MB", ",.0f"] = None
    names: Annotated[int | None, "Names", ",d"] = None
    sentences_found: Annotated[int | None, "Sentences found", ",d"] = None
    same_as_torch: Annotated[Figure, "Tokens analysed as on torch", ".2%"] = None
    same_top_five: Annotated[Figure, "Items with the same top five", ".2%"] = None
    token_f: Annotated[Figure, "Tokens", ".2%"] = None
    sents_f: Annotated[Figure, "Sentences", ".2%"] = None
    aligned_words_f: Annotated[Figure, "Words", ".2%"] = None
    aligned_upos_f: Annotated[Figure, "UPOS", ".2%"] = None
    aligned_las_f: Annotated[Figure, "LAS", ".2%"] = None
    morpheme_ents_f: Annotated[Figure, "Morpheme entities", ".2%"] = None


class Comparison(Record):
    """One part's systems, and what they were given."""

    model: str = ""
    text: list[str] = []
    tokens: int = 0
    items: int = 0
    threads: int = 1
    peak_gflops: float = 0
    systems: dict[str, Figures] = {}
    not_run: str = ""
