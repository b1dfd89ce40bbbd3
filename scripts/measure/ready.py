"""The ready pipelines' speed, start and memory, beside spaCy's own. It runs on Linux.

python -m scripts.measure.ready PEER SERBIAN.spacy HEBREW.bmes > results/ready.json
"""

import json
import os
import random
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Annotated, NamedTuple

import typer
from spacy.tokens import Token
from spacy.util import minibatch

from spacy_mrl.doc.building import neutral_vocab
from spacy_mrl.formats.columns.reader import read_columns
from spacy_mrl.formats.docbin import read_docbin
from spacy_mrl.scoring.corpora import PARAGRAPH
from spacy_mrl.studies.results.records import Record

from .printing import print_record

_PROCESS = Path(__file__).with_name("ready_process.py")
_FIRST = {
    "sr": "Ana Ilić je 14. maja otputovala iz Novog Sada. Vratiće se u petak.",
    "he": "דנה לוי נסעה ב-14 במאי לחיפה. היא תחזור ביום שישי.",
}
_SPACE_AT_MARK = re.compile(r" (?=[.,:;?!)])|(?<=\() ")


class System(NamedTuple):
    job: str
    """A "peer" runs without this package's entry points."""
    model: str
    lang: str
    n_words: int


class Run(Record):
    first_answer_seconds: float
    tokens: int
    seconds: float
    peak_mb: float


class Speed(Record):
    tokens: int
    tokens_a_second: float
    times_the_peer: float
    peak_mb: float


class Start(Record):
    seconds: float
    times_blank: float
    peak_mb: float


class LongRun(Record):
    words: int
    new_words: int
    mb_by_tenths: list[float]
    peak_mb: float


def run_process(*arguments: str | Path) -> str:
    print("Running", *arguments[:2], file=sys.stderr)
    environment = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, "-P", _PROCESS, *arguments]
    return subprocess.check_output(command, env=environment, text=True).splitlines()[-1]


def join_tokens(tokens: Iterable[Token]) -> str:
    """These corpora don't keep their spacing."""
    return _SPACE_AT_MARK.sub("", " ".join(token.text for token in tokens))


def take_words(paragraphs: Sequence[str], n_words: int) -> Iterator[str]:
    for paragraph in paragraphs:
        if n_words <= 0:
            return
        n_words -= len(words := paragraph.split())
        yield " ".join(words)


def take_turns(
    systems: dict[str, System], texts: dict[str, list[str]], rounds: int, folder: Path
) -> dict[str, list[Run]]:
    runs: dict[str, list[Run]] = {name: [] for name in systems}
    for name, (job, model, lang, n_words) in list(systems.items()) * rounds:
        lines = [_FIRST[lang], *take_words(texts[lang], n_words)]
        (path := folder / "text.txt").write_text("\n".join(lines), "utf-8")
        runs[name].append(Run.model_validate_json(run_process(job, model, path)))
    return runs


def compare_speeds(runs: dict[str, list[Run]]) -> dict[str, Speed]:
    """By each system's fastest round. The first is the peer."""
    speeds = {name: max(run.tokens / run.seconds for run in own) for name, own in runs.items()}
    return {
        name: Speed(
            tokens=own[0].tokens,
            tokens_a_second=speeds[name],
            times_the_peer=speeds[name] / next(iter(speeds.values())),
            peak_mb=own[-1].peak_mb,
        )
        for name, own in runs.items()
    }


def compare_starts(runs: dict[str, list[Run]]) -> dict[str, Start]:
    times = {name: min(run.first_answer_seconds for run in own) for name, own in runs.items()}
    blank = next(iter(times.values()))
    return {
        name: Start(seconds=times[name], times_blank=times[name] / blank, peak_mb=own[-1].peak_mb)
        for name, own in runs.items()
    }


def annotate_new_words(paragraphs: list[str], n_words: int, folder: Path) -> LongRun:
    """Each word of five letters or more is given three letters of another in its middle."""
    chance, known = random.Random(0), " ".join(paragraphs).split()
    middles = [word[1:4] for word in known if word.isalpha() and len(word) > 4]
    lines = [
        " ".join(
            w[:3] + chance.choice(middles) + w[3:] if w[4:5].isalpha() else w for w in p.split()
        )
        for p in take_words(paragraphs * (n_words // len(known) + 1), n_words)
    ]
    (path := folder / "long.txt").write_text("\n\n".join(lines), "utf-8")
    found = json.loads(run_process("annotate", "sr_mrl_sm", path, "-o", folder / "long.jsonl"))
    words, sizes = " ".join(lines).split(), found["sizes"]
    tenths = (sizes[len(sizes) * i // 10 : len(sizes) * (i + 1) // 10 + 1] for i in range(10))
    return LongRun(
        words=len(words),
        new_words=len(set(words) - set(known)),
        mb_by_tenths=[round(max(tenth)) for tenth in tenths],
        peak_mb=found["peak_mb"],
    )


def main(
    peer: Annotated[str, typer.Argument(help="The name or folder of hr_core_news_md.")],
    serbian: Annotated[Path, typer.Argument(help="A DocBin of text that is new to the pipelines.")],
    hebrew: Annotated[Path, typer.Argument(help="Columns of such text.")],
    words: Annotated[int, typer.Option(help="How many are timed in each language.")] = 50_000,
    rounds: int = 3,
    trf_words: Annotated[int, typer.Option(help="With 0, the trf pipelines don't run.")] = 1000,
    long_run: Annotated[int, typer.Option(help="How many words `annotate` is given.")] = 250_000,
) -> None:
    texts = {
        "sr": [join_tokens(doc) for doc in read_docbin(serbian, neutral_vocab())],
        "he": [join_tokens(chain(*docs)) for docs in minibatch(read_columns(hebrew), PARAGRAPH)],
    }

    def list_ready(kind: str, n_words: int) -> dict[str, System]:
        names = {lang: f"{lang}_mrl_{kind}" for lang in texts}
        return {name: System("ours", name, lang, n_words) for lang, name in names.items()}

    blanks = {
        "spacy.blank": System("ours", "blank:sr", "sr", 0),
        "spacy.blank without this package": System("peer", "blank:sr", "sr", 0),
    }
    small = {"hr_core_news_md": System("peer", peer, "sr", words), **list_ready("sm", words)}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        starts = take_turns(blanks | list_ready("sm", 0), texts, rounds + 2, folder)
        speeds = take_turns(small, texts, rounds, folder)
        if trf_words:  # a first use prepares the encoder
            take_turns(list_ready("trf", 0), texts, 1, folder)
            speeds |= take_turns(list_ready("trf", trf_words), texts, 1, folder)
        long = annotate_new_words(texts["sr"], long_run, folder)
    print_record(speed=compare_speeds(speeds), start=compare_starts(starts), annotate=long)


if __name__ == "__main__":
    typer.run(main)
