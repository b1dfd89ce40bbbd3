"""How fast a corpus is mined for names, and whether memory grows with it.

python -m scripts.measure.mining MEGABYTES SERBIAN.txt...
"""

import sys
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import count, islice, pairwise
from pathlib import Path

from spacy_mrl.errors import MrlError
from spacy_mrl.formats.documents import TextReader
from spacy_mrl.formats.name_lists import Name, read_names
from spacy_mrl.studies.benchmark.measuring import in_fresh_process, peak_megabytes, timed
from spacy_mrl.studies.probes.names.mining import mine
from spacy_mrl.studies.results.records import Record

from .printing import print_record

_N_MINED = 1300


class Run(Record):
    megabytes_a_second: float
    peak_mb: float
    names: int
    sentences_found: int


def measure(corpus: Path) -> Run:
    names, lines = _many_names(), TextReader().paragraphs(corpus)
    found, seconds = timed(mine, lines, names, corpus.with_suffix(".jsonl"))
    return Run(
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


def main(largest: str, *files: str) -> None:
    runs = {}
    for megabytes in (float(largest) / 10, float(largest)):
        with tempfile.TemporaryDirectory() as scratch:
            corpus = Path(scratch, "corpus.txt")
            _write_copies(list(map(Path, files)), corpus, megabytes * 1e6)
            runs[f"{megabytes:g} MB"] = in_fresh_process(partial(measure, corpus))
    print_record(runs=runs)


if __name__ == "__main__":
    main(*sys.argv[1:])
