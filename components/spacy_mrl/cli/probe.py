"""`spacy-mrl probe`: the Serbian probes, on any model."""

from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from ..annotate.cluster import Cluster
from ..errors import MrlError
from ..extras import needing
from ..formats.kinds import InputFormat
from .options import Encoding, GpuId, NamesFile, Ray, choose_hardware, existing_file

SERBIAN_API = "https://sr.wikipedia.org/w/api.php"

app = typer.Typer(no_args_is_help=True, help="Probe what models know of foreign names in Serbian.")


class Script(StrEnum):
    LATIN = "latin"
    CYRILLIC = "cyrillic"


class Decoding(StrEnum):
    FIRST = "first"
    EVERY = "every"
    BOTH = "both"


class Gender(StrEnum):
    FEMININE = "Fem"
    MASCULINE = "Masc"


SentencesFile = Annotated[
    Path, typer.Option("--output", "-o", dir_okay=False, help="A .jsonl file for the sentences.")
]
Folder = Annotated[
    Path, typer.Option("--output", "-o", file_okay=False, help="The folder for the results.")
]
ScriptOption = Annotated[Script, typer.Option(help="The script that the model is given.")]
Frequencies = Annotated[
    Path | None, existing_file(typer.Option, "A table of name and count, such as `mine` writes.")
]
Sentences = Annotated[
    list[Path], existing_file(typer.Option, "From `mine` or `substitute`. May be repeated.")
]
Result = Annotated[Path, existing_file(typer.Argument, "The .json result of the gender probe.")]


def _command(function: Callable[..., None]) -> Any:
    return app.command()(needing("evaluate", "probe")(function))


def _find_cluster(ray: str | None, gpu_id: int = -1) -> Cluster | None:
    choose_hardware(gpu_id, ray)
    return Cluster(ray, use_gpus=gpu_id >= 0) if ray else None


@_command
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
    from ..studies.probes.commands import Run

    if int8 and gpu_id >= 0:
        raise MrlError("--int8 runs on the CPU alone. Leave out either it or --gpu-id.")
    run = Run(models, output, script.value, frequencies, encoding, _find_cluster(ray, gpu_id))
    run.probe_gender(names, templates, women, men, int8=int8)


@_command
def ner(
    models: Annotated[list[str], typer.Argument(help="spaCy pipelines, checkpoints or presets.")],
    sentences: Sentences,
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
    from ..studies.probes.commands import Run

    run = Run(models, output, script.value, frequencies, encoding, _find_cluster(ray, gpu_id))
    run.probe_names(sentences, decoding.value)


@_command
def morphology(
    models: Annotated[list[str], typer.Argument(help="spaCy pipelines.")],
    sentences: Sentences,
    output: Folder = Path("probes"),
    script: ScriptOption = Script.LATIN,
    gpu_id: GpuId = -1,
    ray: Ray = None,
) -> None:
    """Measure the gender, case and lemma that pipelines give each name. A stopped run goes on."""
    from ..studies.probes.commands import Run

    run = Run(models, output, script.value, None, None, _find_cluster(ray, gpu_id))
    run.probe_morphology(sentences)


@_command
def verdicts(
    result: Result,
    output: Annotated[Path, typer.Option("--output", "-o", help="A new .csv or .tsv file.")],
) -> None:
    """Export the gender label of every filler, to correct in a spreadsheet."""
    from ..studies.probes.gender.corrections import write_labels

    write_labels(result, output)


@_command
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
    from ..studies.report.terminal import print_results

    output = output or result.with_stem(f"{result.stem}-corrected")
    print_results(judge_again(result, table, output, encoding))


@_command
def compare(
    results: Annotated[list[Path], existing_file(typer.Argument, "Results of one probe.")],
    output: Annotated[Path | None, typer.Option("--output", "-o", help="A JSON file.")] = None,
) -> None:
    """Put results side by side, and test their differences."""
    from ..studies.probes.comparison import compare_files
    from ..studies.report.terminal import print_results

    print_results(compare_files(results, output))


@_command
def names(
    categories: Annotated[list[str], typer.Argument(help="Categories, in the wiki's script.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="A .csv or .tsv file.")],
    contact: Annotated[str, typer.Option(help="Your email or URL, which Wikimedia asks for.")],
    gender: Annotated[Gender, typer.Option(help="That of the people in them.")] = Gender.FEMININE,
    depth: Annotated[int, typer.Option(min=0, help="How many levels of subcategories.")] = 0,
    api: Annotated[str, typer.Option(help="The address of the wiki's api.php.")] = SERBIAN_API,
    pause: Annotated[float, typer.Option(min=0, help="Seconds between requests.")] = 1.0,
) -> None:
    """Build a list of names from categories of the Serbian Wikipedia."""
    from ..studies.probes.names.wikipedia import Wiki, save_names

    save_names(Wiki(api, contact, pause), categories, output, depth=depth, gender=gender.value)


@_command
def mine(
    corpora: Annotated[
        list[Path],
        typer.Argument(exists=True, dir_okay=False, allow_dash=True, help="Files, or -."),
    ],
    output: SentencesFile,
    names: NamesFile = None,
    form: Annotated[
        InputFormat | None, typer.Option("--format", help="By default, told from each file.")
    ] = None,
    column: Annotated[
        str | None, typer.Option(help="The JSON key or CSV column of the text.")
    ] = None,
    fold: Annotated[bool, typer.Option("--fold", help="Match without diacritics too.")] = False,
    encoding: Encoding = None,
    ray: Ray = None,
) -> None:
    """Collect the sentences that hold listed names, and count the names."""
    from ..formats.documents import TextReader
    from ..studies.probes.names.mining import mine_files

    reader = TextReader(form, column, encoding)
    mine_files(corpora, names, output, reader, _find_cluster(ray), fold=fold)


@_command
def substitute(
    entities: Annotated[list[Path], existing_file(typer.Option, "Held-out columns with PER tags.")],
    treebank: Annotated[list[Path], existing_file(typer.Option, "The same sentences in CoNLL-U.")],
    output: SentencesFile,
    names: NamesFile = None,
    per_name: Annotated[int, typer.Option(min=1, help="Sentences for each name.")] = 3,
    each_case: Annotated[
        bool, typer.Option("--each-case", help="Make that many in each of the five cases.")
    ] = False,
    tag_column: Annotated[int, typer.Option(min=2, help="The tags' column, from 1.")] = 3,
    encoding: Encoding = None,
) -> None:
    """Put listed names, rightly inflected, in the place of gold person names."""
    from ..studies.probes.ner.substitution import substitute_files

    if len(entities) != len(treebank):
        raise MrlError("Expected one --treebank for each --entities.")
    gold = list(zip(entities, treebank, strict=True))
    substitute_files(gold, names, output, per_name, tag_column, encoding, in_each_case=each_case)
