"""`spacy-mrl annotate`: run a pipeline over files."""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..errors import MrlError, Report
from ..files import protect_inputs
from ..formats.kinds import InputFormat, OutputFormat
from ..inference.cluster import Cluster
from .options import Encoding, Format, GpuId, Pipeline, Ray, choose_format, choose_hardware

if TYPE_CHECKING:
    from ..formats.documents import Document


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
        typer.Option(help="lines and tokens have a sentence a line. By default, by the suffix."),
    ] = None,
    column: Annotated[str, typer.Option(help="The CSV column or JSON key of the text.")] = "text",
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

    inputs = inputs or ["-"]
    if ray and (not output or output.is_file()):
        raise MrlError("With --ray, name a folder for the shards with -o.")
    if not ray and output and output.is_dir():
        raise MrlError(f"{output} is a folder. Name a file with -o.")
    form, files = choose_format(form, output), list(list_files(inputs, report))
    protect_inputs([model, *files], output)
    if ray and output and any(Path(f).resolve().is_relative_to(output.resolve()) for f in files):
        raise MrlError(f"{output} holds an input. Choose another folder for the output.")
    reader = TextReader(input_format, column, encoding, sniff=False)
    documents = (document for file in files for document in reader.documents(file, report))

    def check(n_docs: int) -> int:
        if n_failed and not n_docs:
            raise MrlError("No document could be annotated, so nothing was written.")
        return n_docs

    choose_hardware(gpu_id, ray)
    if ray and output:
        from ..inference.sharded_annotation import annotate_on_cluster

        cluster = Cluster(ray, use_gpus=gpu_id >= 0)
        options: Any = {"form": form.value, "shard_size": shard_size}
        n_docs = check(annotate_on_cluster(cluster, model, documents, output, report, **options))
    else:
        n_docs = _annotate_here(model, documents, output, form, report, check)
    if n_failed:
        raise MrlError(f"Annotated {n_docs:,}, and left out the {n_failed:,} named above.")


def _annotate_here(
    model: str,
    documents: Iterable["Document"],
    output: Path | None,
    form: OutputFormat,
    report: Report,
    check: Callable[[int], int],
) -> int:
    from tqdm import tqdm

    from ..formats.doc_writers import DocWriter
    from ..formats.output import open_output
    from ..inference.annotation import write_annotated
    from ..pipeline.loading import load_pipeline

    with open_output(output) as stream:
        nlp = load_pipeline(model)
        writer = DocWriter(stream, form)
        interval = 0.1 if sys.stderr.isatty() else 30
        is_on_screen = output is None and sys.stdout.isatty()  # a bar would break into the output
        with tqdm(
            desc="Annotating", unit=" tokens", mininterval=interval, disable=is_on_screen
        ) as progress:
            for n_tokens in write_annotated(nlp, documents, writer, report):
                progress.update(n_tokens)
                stream.flush()
        check(writer.n_docs)
        writer.finish()
    return writer.n_docs
