"""The parts of a benchmark, and what each needs."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from wasabi import msg

from ..errors import MrlError, UnavailableError
from ..files import write_json
from ..report.results import FORMAT_VERSION
from ..workflow.metrics import describe_machine
from .measuring import Row
from .pipelines import compare_with_transformer, compare_with_udpipe
from .probes import compare_with_fill_mask, time_mining
from .startup import time_startup
from .tables import print_part


class Part(StrEnum):
    PIPELINE = "pipeline"
    SMALL = "small"
    PROBE = "probe"
    MINING = "mining"
    STARTUP = "startup"


_TITLES = {
    Part.PIPELINE: "The whole pipeline, beside the stock transformer component alone",
    Part.SMALL: "The small pipeline, beside UDPipe",
    Part.PROBE: "The gender probe, beside fill-mask",
    Part.MINING: "Mining a corpus",
    Part.STARTUP: "spacy.blank, after importing spacy-transformers",
}
_EVALUATE = "spacy project run evaluate"


@dataclass(frozen=True)
class Inputs:
    model: Path | None
    small: Path | None
    udpipe: Path | None
    corpus: Path
    masked_lm: str
    serbian: Sequence[Path]
    limit: int | None
    megabytes: float
    threads: int


def run_benchmark(parts: Sequence[Part], inputs: Inputs, output: Path | None, command: str) -> None:
    """With no parts named, all those run whose inputs are there."""
    results: Row = {}
    for part in parts or Part:
        try:
            results[part] = _run(part, inputs)
            print_part(_TITLES[part], results[part]["systems"])
        except UnavailableError as error:
            results[part] = {"not_run": str(error)}
            msg.warn(f"Not run: {part}", str(error))
        if output:
            record = {"format": FORMAT_VERSION, "command": command, **results, **describe_machine()}
            write_json(output, record)
    if missed := [part for part in parts if "not_run" in results[part]]:
        raise MrlError(f"Not run: {', '.join(missed)}.")


def _run(part: Part, inputs: Inputs) -> Row:
    if part == Part.STARTUP:
        return time_startup()
    if part == Part.PROBE:
        return compare_with_fill_mask(inputs.masked_lm, inputs.limit, inputs.threads)
    if part == Part.MINING:
        if not (files := inputs.serbian or sorted(Path("assets/ntrex").glob("*.srp-*"))):
            raise UnavailableError("There is no Serbian text.", f"Give --serbian, or {_EVALUATE}.")
        return time_mining(files, inputs.megabytes)
    corpus = inputs.corpus
    if not (corpus / "test.spacy").is_file():
        raise UnavailableError(f"{corpus} has no test.spacy.", f"Give --corpus, or {_EVALUATE}.")
    if part == Part.PIPELINE:
        model = inputs.model or _trained(f"{corpus.name}-mbert", f"Give --model, or {_EVALUATE}.")
        return compare_with_transformer(model, corpus, inputs.limit, inputs.threads)
    remedy = "Give --small, or spacy project run distil."
    model = inputs.small or _trained(f"{corpus.name}-small", remedy)
    udpipe = inputs.udpipe or Path("training", f"{corpus.name}.udpipe")
    return compare_with_udpipe(model, udpipe, corpus, inputs.limit)


def _trained(name: str, remedy: str) -> Path:
    """The full size if there is one, or else the quick."""
    folders = [Path("training", name + size, "model-best") for size in ("", "-quick")]
    if found := next(filter(Path.is_dir, folders), None):
        return found
    raise UnavailableError(f"There is no {folders[0]}.", remedy)
