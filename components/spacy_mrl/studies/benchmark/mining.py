"""How fast a corpus is mined for names, and in how much memory."""

import tempfile
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import count, islice, pairwise
from pathlib import Path

from ...errors import MrlError
from ...formats.documents import TextReader
from ...formats.name_lists import Name, read_names
from ..probes.names.mining import mine
from .figures import Comparison, Figures
from .measuring import in_fresh_process, peak_megabytes, timed

_N_MINED = 1300


def time_mining(files: Sequence[Path], largest: float) -> Comparison:
    """At `largest` megabytes and a tenth of it, to show whether memory grows."""
    systems = {}
    for megabytes in (largest / 10, largest):
        with tempfile.TemporaryDirectory() as scratch:
            corpus = Path(scratch, "corpus.txt")
            _write_copies(files, corpus, megabytes * 1e6)
            systems[f"{megabytes:g} MB"] = in_fresh_process(partial(_run_mining, corpus))
    return Comparison(text=[file.name for file in files], threads=1, systems=systems)


def _run_mining(corpus: Path) -> Figures:
    names, lines = _many_names(), TextReader().paragraphs(corpus)
    found, seconds = timed(mine, lines, names, corpus.with_suffix(".jsonl"))
    return Figures(
        seconds=seconds,
        megabytes_a_second=corpus.stat().st_size / 1e6 / seconds,
        peak_mb=peak_megabytes(),
        names=len(names),
        sentences_found=found.sentences,
    )


def _write_copies(files: Sequence[Path], corpus: Path, n_bytes: float) -> None:
    """Each line ends with its copy's number, so that it is not a duplicate of the last copy's."""
    if not (lines := [line for file in files for line in TextReader().paragraphs(file)]):
        raise MrlError(f"There is no text in {', '.join(map(str, files))}.")
    with corpus.open("wb") as output:
        copies = (f"{line} {number}\n".encode() for number in count() for line in lines)
        while n_bytes > 0:
            n_bytes -= output.write(next(copies))


def _many_names() -> list[Name]:
    """The package's list, filled up with its first names before other surnames."""
    listed = read_names()
    made_up = (
        replace(first, name=f"{first.name.split()[0]} {other.name.split()[-1]}", given_forms={})
        for first, other in pairwise(listed)
    )
    return list(islice({name.name: name for name in [*listed, *made_up]}.values(), _N_MINED))
