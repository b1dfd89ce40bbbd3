"""`spacy-mrl probe`: the two probes of the Serbian study, on any model."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from wasabi import msg

from ..errors import MrlError
from ..extras import needing
from ..files import protect_inputs
from ..formats.output import COMPARISON, CORRECTED, LABELS, check_output
from . import probe_inputs
from .options import Encoding, GpuId, NamesFile, Ray, choose_hardware, existing_file

if TYPE_CHECKING:
    from ..studies.probes.driver import Probe
    from ..studies.results.folder import SystemResult
    from ..studies.results.kinds import Header
    from ..training.encoder.presets import Model

app = typer.Typer(no_args_is_help=True, help="Probe what models know of foreign names in Serbian.")
app.add_typer(probe_inputs.app)


class Script(StrEnum):
    LATIN = "latin"
    CYRILLIC = "cyrillic"


class Decoding(StrEnum):
    FIRST = "first"
    EVERY = "every"
    BOTH = "both"


Folder = Annotated[
    Path, typer.Option("--output", "-o", file_okay=False, help="The folder for the results.")
]
ScriptOption = Annotated[Script, typer.Option(help="The script that the model is given.")]
Frequencies = Annotated[
    Path | None, existing_file(typer.Option, "A table of name and count, such as `mine` writes.")
]
Result = Annotated[Path, existing_file(typer.Argument, "The .json result of the gender probe.")]


@app.command()
@needing("evaluate", "probe")
def gender(
    models: Annotated[list[str], typer.Argument(help="Presets, Hugging Face names or folders.")],
    output: Folder = Path("probes"),
    names: NamesFile = None,
    women: Annotated[int | None, typer.Option(min=0, help="Sample this many by type.")] = None,
    men: Annotated[int | None, typer.Option(min=0, help="Sample this many controls.")] = None,
    templates: Annotated[Path | None, existing_file(typer.Option, "Your own YAML.")] = None,
    script: ScriptOption = Script.LATIN,
    frequencies: Frequencies = None,
    encoding: Encoding = None,
    gpu_id: GpuId = -1,
    ray: Ray = None,
    int8: Annotated[
        bool, typer.Option("--int8", help="Quantize the weights to 8 bits: faster, and not exact.")
    ] = False,
) -> None:
    """Measure which gender masked language models give names. A stopped run goes on."""
    from ..studies.probes.gender.probe import GenderProbe, read_questionnaire
    from ..studies.probes.names.frequencies import read_frequencies
    from ..studies.results.kinds import Header
    from ..training.encoder.presets import resolve_models

    if int8 and gpu_id >= 0:
        raise MrlError("--int8 runs on the CPU alone. Leave out either it or --gpu-id.")
    # A sample of one gender shouldn't bring hours of the other with it.
    sizes = (None, None) if women is None and men is None else (women or 0, men or 0)
    questions = read_questionnaire(templates, names, sizes, script.value, encoding)
    counts = read_frequencies(frequencies, encoding) if frequencies else None

    def make_probes(model: "Model") -> dict[str, "Probe"]:
        probe = GenderProbe(model.source, questions, counts, int8=int8)
        return {model.label + "-int8" * int8: probe}

    header = Header(task=f"{questions.templates.language}-gender", title="Masked-gender probe")
    protect_inputs([names, templates, frequencies], *output.glob(f"{header.task}[-.]*.json*"))
    _run(resolve_models(models, "masked-LM"), make_probes, output, header, gpu_id, ray)


@app.command()
@needing("evaluate", "probe")
def ner(
    models: Annotated[list[str], typer.Argument(help="spaCy pipelines, checkpoints or presets.")],
    sentences: Annotated[
        list[Path], existing_file(typer.Option, "From `mine` or `substitute`. May be repeated.")
    ],
    output: Folder = Path("probes"),
    decoding: Annotated[
        Decoding,
        typer.Option(help="Which wordpieces of a word a checkpoint's labels are read from."),
    ] = Decoding.FIRST,
    script: ScriptOption = Script.LATIN,
    frequencies: Frequencies = None,
    encoding: Encoding = None,
    gpu_id: GpuId = -1,
    ray: Ray = None,
) -> None:
    """Measure whether taggers find each name whole. A stopped run goes on."""
    from ..studies.probes.names.frequencies import read_frequencies
    from ..studies.probes.ner.probe import make_ner_probes
    from ..studies.results.kinds import Header
    from ..training.encoder.presets import resolve_models

    make_probes = partial(
        make_ner_probes,
        files=list(dict.fromkeys(sentences)),
        decodings=["first", "every"] if decoding == Decoding.BOTH else [decoding.value],
        script=script.value,
        counts=read_frequencies(frequencies, encoding) if frequencies else None,
    )
    header = Header(task="sr-names", title="NER probe")
    protect_inputs([*sentences, frequencies], *output.glob(f"{header.task}-*.items.jsonl"))
    _run(resolve_models(models, "token-classification"), make_probes, output, header, gpu_id, ray)


@app.command()
@needing("evaluate", "probe")
def verdicts(
    result: Result,
    output: Annotated[Path, typer.Option("--output", "-o", help="A new .csv or .tsv file.")],
) -> None:
    """Export the gender label of every filler, to correct in a spreadsheet."""
    from ..studies.probes.gender.corrections import read_gender_result, write_labels
    from ..studies.results.items import read_items

    items = read_items(result, read_gender_result(result).item_kind)
    if output.exists():
        raise MrlError(f"{output} exists, and may hold your corrections. Choose another name.")
    check_output(output, LABELS)
    msg.good(f"Saved {write_labels(output, items):,} labels to {output}")


@app.command()
@needing("evaluate", "probe")
def judge(
    result: Result,
    table: Annotated[Path, existing_file(typer.Argument, "The corrected labels.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="By default, RESULT-corrected.json.")
    ] = None,
    encoding: Encoding = None,
) -> None:
    """Score a result again by corrected labels, with no model."""
    from ..studies.probes.gender.corrections import judge_again
    from ..studies.results.folder import SystemResult
    from ..studies.results.items import items_path

    output = output or result.with_stem(f"{result.stem}-corrected")
    protect_inputs([result, items_path(result), table], output, items_path(output))
    check_output(output, CORRECTED)
    before = SystemResult.read("before", result)
    judge_again(result, table, output, encoding)
    _print([before, SystemResult.read("corrected", output)])


@app.command()
@needing("evaluate", "probe")
def compare(
    results: Annotated[list[Path], existing_file(typer.Argument, "Results of one probe.")],
    output: Annotated[Path | None, typer.Option("--output", "-o", help="A JSON file.")] = None,
) -> None:
    """Put results side by side, and test their differences."""
    from ..studies.probes.comparison import read_comparable, write_comparison
    from ..studies.results.folder import SystemResult
    from ..studies.results.items import items_path

    protect_inputs([*results, *map(items_path, results)], output)
    check_output(output, COMPARISON)
    labelled = read_comparable(results)
    _print(list(map(SystemResult.read, labelled, results)))
    if output:
        write_comparison(output, labelled)
        msg.good(f"Saved {output}")


def _run(
    models: list["Model"],
    make_probes: Callable[["Model"], Mapping[str, "Probe"]],
    folder: Path,
    header: "Header",
    gpu_id: int,
    ray: str | None,
) -> None:
    from ..studies.probes.driver import run_probes
    from ..studies.probes.sharded_answers import AnsweringCluster
    from ..studies.report.terminal import print_results

    choose_hardware(gpu_id, ray)
    cluster = AnsweringCluster(ray, use_gpus=gpu_id >= 0) if ray else None
    print_results(task := run_probes(models, make_probes, folder, header, cluster))
    if task.not_run:
        raise MrlError("\n".join(f"{row.cause} {row.remedy}" for row in task.not_run))


def _print(systems: list["SystemResult"]) -> None:
    from ..studies.report.terminal import print_results
    from ..studies.results.folder import TaskResults

    print_results(TaskResults(systems[0].result.task, systems[0].result.title, list(systems)))
