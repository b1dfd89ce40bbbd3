"""`spacy-mrl annotate`: run a pipeline over files."""

import filecmp
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, count, islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..annotate.cluster import Cluster
from ..errors import MrlError, Report
from ..files import protect_inputs
from ..formats.kinds import InputFormat, OutputFormat
from ..formats.lines import STANDARD_INPUT
from ..formats.output import is_standard_output, open_output
from .options import Encoding, Format, GpuId, Pipeline, Ray, choose_format, choose_hardware
from .outputs import is_lone_treebank

if TYPE_CHECKING:
    from ..formats.documents import Document

_NOTHING_WRITTEN = "No document could be annotated, so nothing was written."


def annotate(
    model: Pipeline,
    inputs: Annotated[
        list[str] | None, typer.Argument(help="Files or folders. Standard input is - or nothing.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="By default, standard output. With --ray, a folder."),
    ] = None,
    form: Format = None,
    input_format: Annotated[
        InputFormat | None,
        typer.Option(
            help="lines and tokens have a sentence a line. By default, told from each file."
        ),
    ] = None,
    column: Annotated[
        str | None, typer.Option(help="The CSV column or JSON key of the text. By default, text.")
    ] = None,
    encoding: Encoding = None,
    gpu_id: GpuId = -1,
    ray: Ray = None,
    shard_size: Annotated[int, typer.Option(min=1, help="Characters, with --ray.")] = 500_000,
) -> None:
    """Analyse documents. A bad one is reported and left out, and the exit status is then 1."""
    from tqdm import tqdm

    from ..formats.documents import TextReader
    from ..formats.folders import list_files

    n_failed = 0

    def report(error: MrlError) -> None:
        nonlocal n_failed
        n_failed += 1
        tqdm.write(f"Error: {error}", file=sys.stderr)

    def has_failed() -> bool:
        return n_failed > 0

    output = None if is_standard_output(output) else output
    if ray and (not output or output.is_file()):
        raise MrlError("With --ray, name a folder for the shards with -o.")
    if not ray and output and output.is_dir():
        raise MrlError(f"{output} is a folder. Name a file with -o.")
    files = list(list_files(inputs or [STANDARD_INPUT], report))
    protect_inputs([model, *files], output)
    form = choose_format(form, output)
    if ray and output and any(Path(f).resolve().is_relative_to(output.resolve()) for f in files):
        raise MrlError(f"{output} holds an input. Choose another folder for the output.")
    missing = [file for file in files if file != STANDARD_INPUT and not Path(file).exists()]
    if missing and output and _has_content(output):
        raise MrlError(f"There is no {missing[0]}, so {output} is left as it was. Check the path.")
    reader = TextReader(input_format, column, encoding, sniff=False)
    documents = chain.from_iterable(reader.documents(file, report) for file in files)
    if output and is_lone_treebank(output):
        documents = chain(_expect_conllu(documents, output), documents)

    choose_hardware(gpu_id, ray)
    if ray and output:
        from ..annotate.sharded_annotation import annotate_on_cluster

        cluster = Cluster(ray, use_gpus=gpu_id >= 0)
        n_docs = annotate_on_cluster(
            cluster, model, documents, output, report, form.value, shard_size, has_failed
        )
    else:
        n_docs = _annotate_here(model, documents, output, form, report, has_failed)
    if n_failed and not n_docs:
        raise MrlError(_NOTHING_WRITTEN)
    if n_failed:
        raise MrlError(f"Annotated {n_docs:,}, and left out the {n_failed:,} named above.")


def _annotate_here(
    model: str,
    documents: Iterable["Document"],
    output: Path | None,
    form: OutputFormat,
    report: Report,
    has_failed: Callable[[], bool],
) -> int:
    from tqdm import tqdm

    from ..annotate.annotation import write_annotated
    from ..formats.doc_writers import DocWriter
    from ..pipeline.loading import load_pipeline

    n_tokens = 0

    def divert(new: Path) -> Path | None:
        """Only a whole analysis of some text takes the place of an earlier output."""
        is_whole = n_tokens and not has_failed()
        if is_whole or not (output and _has_content(output)) or filecmp.cmp(new, output, False):
            return None
        if not n_tokens:
            raise MrlError(f"The input has no text, so {output} is left as it was.")
        spare = _spare_path(output.resolve())
        print(f"{output} is left as it was. This run's output is {spare}.", file=sys.stderr)
        return spare

    with open_output(output, divert) as stream:
        nlp = load_pipeline(model)
        writer = DocWriter(stream, form)
        interval = 0.1 if sys.stderr.isatty() else 30
        is_on_screen = output is None and sys.stdout.isatty()  # a bar would break into the output
        with tqdm(
            desc="Annotating", unit=" tokens", mininterval=interval, disable=is_on_screen
        ) as progress:
            for n_new in write_annotated(nlp, documents, writer, report):
                n_tokens += n_new
                progress.update(n_new)
                stream.flush()
        if has_failed() and not (writer.n_docs and n_tokens):
            raise MrlError(_NOTHING_WRITTEN)
        writer.finish()
    return writer.n_docs


def _expect_conllu(documents: Iterator["Document"], treebank: Path) -> list["Document"]:
    """The first document. Only an analysis of CoNLL-U looks like a treebank, and replaces one."""
    first = list(islice(documents, 1))
    if first and first[0].form != InputFormat.CONLLU:
        raise MrlError(
            f"{treebank} holds a corpus, and is no analysis of raw text. Choose another output "
            "with -o, or delete the file first."
        )
    return first


def _has_content(output: Path) -> bool:
    return (
        any(output.iterdir()) if output.is_dir() else output.is_file() and output.stat().st_size > 0
    )


def _spare_path(output: Path) -> Path:
    """A free name with the same suffixes: a-incomplete-1.conllu.gz for a.conllu.gz."""
    stem, dot, suffixes = output.name.partition(".")
    names = (output.with_name(f"{stem}-incomplete-{n}{dot}{suffixes}") for n in count(1))
    return next(name for name in names if not name.exists())
