"""`spacy-mrl probe`: the two probes of the Serbian study, on any model."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from ..errors import MrlError
from . import probe_inputs
from .options import Encoding, GpuId, NamesFile, Ray, choose_hardware, existing_file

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
) -> None:
    """Measure which gender masked language models give names. A stopped run goes on."""
    from ..formats.name_lists import read_names
    from ..formats.templates import load_templates
    from ..probes.names.sampling import sample_names
    from ..workflow.probe_results import run_gender

    loaded = load_templates(templates, encoding)
    if script != Script.LATIN and not loaded.is_serbian:
        raise MrlError(
            "Only Serbian is transliterated. Write the templates in the script you want."
        )
    listed = read_names(names, serbian=loaded.is_serbian, encoding=encoding)
    # A sample of one gender shouldn't bring hours of the other with it.
    sizes = (None, None) if women is None and men is None else (women or 0, men or 0)
    if not (chosen := sample_names(listed, *sizes)):
        raise MrlError("--women and --men leave no name to probe.")
    extras = {"of_names": sum(n.gender == "Fem" for n in listed), "own_templates": bool(templates)}
    options = _options(output, script, frequencies, encoding)
    options["cluster"] = choose_hardware(gpu_id, ray)
    run_gender(models, chosen, output, templates=loaded, extras=extras, **options)


@app.command()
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
    from ..workflow.probe_results import run_ner

    decodings = ["first", "every"] if decoding == Decoding.BOTH else [decoding.value]
    options = _options(output, script, frequencies, encoding)
    options["cluster"] = choose_hardware(gpu_id, ray)
    run_ner(models, list(dict.fromkeys(sentences)), output, decodings=decodings, **options)


@app.command()
def verdicts(
    result: Result,
    output: Annotated[Path, typer.Option("--output", "-o", help="A new .csv or .tsv file.")],
) -> None:
    """Export the verdict on every filler, to correct in a spreadsheet."""
    from wasabi import msg

    from ..probes.gender.labels import write_labels
    from ..report.results import read_probe_items
    from ..workflow.probe_results import GENDER, read_result

    read_result(result, GENDER)
    if output.exists():
        raise MrlError(f"{output} exists, and may hold your corrections. Choose another name.")
    msg.good(f"Saved {write_labels(output, read_probe_items(result)):,} verdicts to {output}")


@app.command()
def judge(
    result: Result,
    table: Annotated[Path, existing_file(typer.Argument, "The corrected verdicts.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="By default, RESULT-corrected.json.")
    ] = None,
    encoding: Encoding = None,
) -> None:
    """Score a result again by corrected verdicts, with no model."""
    from ..workflow.probe_results import judge_again

    judge_again(result, table, output or result.with_stem(f"{result.stem}-corrected"), encoding)


@app.command()
def compare(
    results: Annotated[list[Path], existing_file(typer.Argument, "Results of one probe.")],
    output: Annotated[Path | None, typer.Option("--output", "-o", help="A JSON file.")] = None,
) -> None:
    """Put results side by side, and test their differences."""
    from ..workflow.probe_results import compare_files

    compare_files(results, output)


def _options(
    output: Path, script: Script, frequencies: Path | None, encoding: str | None
) -> dict[str, Any]:
    from ..probes.names.frequencies import read_frequencies

    counts = read_frequencies(frequencies, encoding) if frequencies else None
    return {"script": script.value, "counts": counts, "cache": output / "answers"}
