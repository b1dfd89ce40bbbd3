"""The gender probe beside transformers' `fill-mask`, and the mining of a corpus."""

import tempfile
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import count, islice, pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..errors import MrlError
from ..formats.documents import TextReader
from .measuring import Row, in_fresh_process, peak_megabytes, take_turns, timed

if TYPE_CHECKING:
    from ..formats.name_lists import Name

_N_PROBED = 2
_BATCH_SIZES = (8, 32, 128)
_N_MINED = 1300


def compare_with_fill_mask(model: str, limit: int | None, threads: int) -> Row:
    items = [texts[:limit] for texts in in_fresh_process(_probe_items)]
    jobs = {
        "fill-mask": partial(_run_fill_mask, model, [text for texts in items for text in texts]),
        "ours": partial(_run_probe, model, items),
    }
    rows = take_turns(jobs, threads=threads)
    expected, found = (row.pop("fillers") for row in rows.values())
    rows["ours"]["same_top_five"] = sum(map(list.__eq__, found, expected)) / len(expected)
    for row in rows.values():
        row["items_a_second"] = len(expected) / row["seconds"]
    return {"model": model, "items": len(expected), "threads": threads, "systems": rows}


def time_mining(files: Sequence[Path], largest: float) -> Row:
    """At `largest` megabytes and a tenth of it, to show whether memory grows."""
    rows = {}
    for megabytes in (largest / 10, largest):
        with tempfile.TemporaryDirectory() as scratch:
            corpus = Path(scratch, "corpus.txt")
            _write_copies(files, corpus, megabytes * 1e6)
            rows[f"{megabytes:g} MB"] = in_fresh_process(partial(_run_mining, corpus))
    return {"text": [file.name for file in files], "threads": 1, "systems": rows}


def _probe_items() -> list[list[str]]:
    from ..formats.name_lists import read_names
    from ..formats.templates import load_templates
    from ..probes.names.sampling import sample_names

    templates, names = load_templates(None), sample_names(read_names(), _N_PROBED, 0)
    return [[item.text for item in templates.items(name)] for name in names]


def _run_probe(model: str, items: Sequence[Sequence[str]]) -> Row:
    """A name at a time, as the probe asks."""
    from ..encoder.checkpoint import Checkpoint
    from ..encoder.fill_mask import fill_masks
    from ..probes.gender.probe import TOP_K

    fill = partial(fill_masks, Checkpoint(model, "masked-LM"), top_k=TOP_K)
    fill(items[0][:1])
    answers, seconds = timed(lambda: [masks[0] for texts in items for masks in fill(texts)])
    fillers = [[guess.text for guess in guesses] for guesses in answers]
    return {"seconds": seconds, "peak_mb": peak_megabytes(), "fillers": fillers}


def _run_fill_mask(model: str, texts: Sequence[str]) -> Row:
    from transformers import pipeline

    from ..encoder.fill_mask import MASK
    from ..encoder.loading import load_checkpoint, quiet
    from ..probes.gender.probe import TOP_K

    # It gets a network of its own below: ours has faster layers.
    tokenizer = load_checkpoint(model, "masked-LM")[0]
    with quiet():
        fill: Any = pipeline("fill-mask", model, tokenizer=tokenizer, device="cpu", top_k=TOP_K)
    masked = [text.replace(MASK, tokenizer.mask_token) for text in texts]
    trial = masked[: max(_BATCH_SIZES)]
    fill(trial[0])
    best = min(_BATCH_SIZES, key=lambda size: timed(partial(fill, batch_size=size), trial)[1])
    answers, seconds = timed(partial(fill, batch_size=best), masked)
    fillers = [[guess["token_str"].strip() for guess in guesses] for guesses in answers]
    return {"seconds": seconds, "peak_mb": peak_megabytes(), "fillers": fillers, "batch_size": best}


def _write_copies(files: Sequence[Path], corpus: Path, n_bytes: float) -> None:
    """Each line ends with its copy's number, so that it is not a duplicate of the last copy's."""
    if not (lines := [line for file in files for line in TextReader().paragraphs(file)]):
        raise MrlError(f"There is no text in {', '.join(map(str, files))}.")
    with corpus.open("wb") as output:
        copies = (f"{line} {number}\n".encode() for number in count() for line in lines)
        while n_bytes > 0:
            n_bytes -= output.write(next(copies))


def _run_mining(corpus: Path) -> Row:
    from ..probes.names.mining import mine

    names = _many_names()
    found, seconds = timed(
        mine, TextReader().paragraphs(corpus), names, corpus.with_suffix(".jsonl")
    )
    return {
        "seconds": seconds,
        "megabytes_a_second": corpus.stat().st_size / 1e6 / seconds,
        "peak_mb": peak_megabytes(),
        "names": len(names),
        "sentences_found": found["sentences"],
    }


def _many_names() -> list["Name"]:
    """The package's list, filled up with its first names before other surnames."""
    from ..formats.name_lists import read_names

    listed = read_names()
    made_up = (
        replace(first, name=f"{first.name.split()[0]} {other.name.split()[-1]}", given_forms={})
        for first, other in pairwise(listed)
    )
    return list(islice({name.name: name for name in [*listed, *made_up]}.values(), _N_MINED))
