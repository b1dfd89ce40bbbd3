"""Run the parts of a benchmark, and print and save their figures."""

from collections.abc import Sequence
from pathlib import Path

from wasabi import msg

from ...errors import MrlError, UnavailableError
from ..report.tables import Cell, Column, Table
from ..report.terminal import print_table
from ..results.files import describe_machine, write_record
from ..results.records import Record
from .figures import Comparison, Figures, Inputs
from .fill_mask import compare_with_fill_mask
from .mining import time_mining
from .pipelines import compare_with_small_peers, compare_with_transformer
from .startup import time_startup

_TITLES = {
    "pipeline": "The whole pipeline, beside the stock transformer component alone",
    "small": "The small pipeline, beside UDPipe and spaCy's CNN",
    "probe": "The gender probe, beside fill-mask",
    "mining": "Mining a corpus",
    "startup": "spacy.blank, with and without our entry points",
}
_EVALUATE = "spacy project run evaluate"


def run_benchmark(parts: Sequence[str], inputs: Inputs, output: Path | None, command: str) -> None:
    """With no parts named, all those run whose inputs are there."""
    results = {}
    for part in parts or _TITLES:
        try:
            results[part] = _run(part, inputs)
            print_table(_tabulate(_TITLES[part], results[part]))
        except UnavailableError as error:
            results[part] = Comparison(not_run=str(error))
            msg.warn(f"Not run: {part}", str(error))
        if output:
            content = {"command": command, **{p: r.as_json() for p, r in results.items()}}
            write_record(output, Record.model_validate(content | describe_machine().as_json()))
    if missed := [part for part in parts if results[part].not_run]:
        raise MrlError(f"Not run: {', '.join(missed)}.")


def _tabulate(title: str, comparison: Comparison) -> Table:
    rows, systems = [], comparison.systems
    if comparison.peak_gflops:
        title += f". The machine can reach {comparison.peak_gflops:.0f} GFLOPS"
    for key, field in Figures.model_fields.items():
        (label, spec), found = field.metadata, [getattr(own, key) for own in systems.values()]
        if any(figure is not None for figure in found):
            rows.append((label, [Cell("" if f is None else format(f, spec)) for f in found]))
    return Table(title, list(map(Column, systems)), rows, [])


def _run(part: str, inputs: Inputs) -> Comparison:
    if part == "startup":
        return time_startup()
    if part == "probe":
        return compare_with_fill_mask(inputs.masked_lm, inputs.limit, inputs.threads)
    if part == "mining":
        if not (files := inputs.serbian or sorted(Path("assets/ntrex").glob("*.srp-*"))):
            raise UnavailableError("There is no Serbian text.", f"Give --serbian, or {_EVALUATE}.")
        return time_mining(files, inputs.megabytes)
    corpus = inputs.corpus
    if not (corpus / "test.spacy").is_file():
        raise UnavailableError(f"{corpus} has no test.spacy.", f"Give --corpus, or {_EVALUATE}.")
    if part == "pipeline":
        model = inputs.model or _trained(f"{corpus.name}-mbert", f"Give --model, or {_EVALUATE}.")
        return compare_with_transformer(model, inputs)
    remedy = "Give --small, or spacy project run distil."
    model = inputs.small or _trained(f"{corpus.name}-small", remedy)
    return compare_with_small_peers(model, inputs)


def _trained(name: str, remedy: str) -> Path:
    """The full size if there is one, or else the quick."""
    folders = [Path("training", name + size, "model-best") for size in ("", "-quick")]
    if found := next(filter(Path.is_dir, folders), None):
        return found
    raise UnavailableError(f"There is no {folders[0]}.", remedy)
