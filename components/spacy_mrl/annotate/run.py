"""A run of `annotate`, which replaces an earlier output only with a whole one."""

import filecmp
import sys
from collections.abc import Iterable
from itertools import chain, islice
from pathlib import Path

from tqdm import tqdm

from ..errors import MrlError
from ..files import STANDARD_INPUT, has_content, list_files, protect_inputs, spare_path
from ..formats.doc_writers import DocWriter
from ..formats.documents import Document, TextReader
from ..formats.kinds import InputFormat, OutputFormat
from ..formats.output import (
    CHOOSE_ANOTHER,
    choose_format,
    is_lone_treebank,
    is_standard_output,
    open_output,
)
from ..pipeline.loading import load_pipeline
from .annotation import write_annotated
from .cluster import Cluster
from .sharded_annotation import annotate_on_cluster

_NOTHING_WRITTEN = "No document could be annotated, so nothing was written."


class Faults:
    count = 0

    def report(self, error: MrlError) -> None:
        self.count += 1
        tqdm.write(f"Error: {error}", file=sys.stderr)


def annotate_files(
    model: str,
    inputs: Iterable[str],
    reader: TextReader,
    output: Path | None,
    form: OutputFormat | None,
    cluster: Cluster | None,
    shard_size: int,
) -> None:
    """A bad document is reported and left out, and the run then ends in an error."""
    output, faults = None if is_standard_output(output) else output, Faults()
    if cluster and (not output or output.is_file()):
        raise MrlError("With --ray, name a folder for the shards with -o.")
    if not cluster and output and output.is_dir():
        raise MrlError(f"{output} is a folder. Name a file with -o.")
    files = list(list_files(inputs, faults.report))
    protect_inputs([model, *files], output)
    form = choose_format(form, output)
    missing = [file for file in files if file != STANDARD_INPUT and not Path(file).exists()]
    if missing and output and has_content(output):
        raise MrlError(f"There is no {missing[0]}, so {output} is left as it was. Check the path.")
    documents = chain.from_iterable(reader.documents(file, faults.report) for file in files)
    if output and is_lone_treebank(output):
        # Only an analysis of CoNLL-U looks like a treebank, and so may replace one.
        if (first := list(islice(documents, 1))) and first[0].form != InputFormat.CONLLU:
            raise MrlError(f"{output} holds a corpus, not an analysis of text. {CHOOSE_ANOTHER}")
        documents = chain(first, documents)
    if cluster and output:
        if any(Path(file).resolve().is_relative_to(output.resolve()) for file in files):
            raise MrlError(f"{output} holds an input. Choose another folder for the output.")
        n_docs = annotate_on_cluster(
            cluster, model, documents, output, faults.report, form, shard_size, lambda: faults.count
        )
    else:
        n_docs = _annotate_here(model, documents, output, form, faults)
    if faults.count:
        summary = f"Annotated {n_docs:,}, and left out the {faults.count:,} named above."
        raise MrlError(summary if n_docs else _NOTHING_WRITTEN)


def _annotate_here(
    model: str, documents: Iterable[Document], output: Path | None, form: str, faults: Faults
) -> int:
    n_tokens = 0

    def divert(new: Path) -> Path | None:
        """Only a whole analysis of some text takes the place of an earlier output."""
        is_whole = n_tokens and not faults.count
        if is_whole or not (output and has_content(output)) or filecmp.cmp(new, output, False):
            return None
        if not n_tokens:
            raise MrlError(f"The input has no text, so {output} is left as it was.")
        spare = spare_path(output.resolve(), "incomplete")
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
            for n_new in write_annotated(nlp, documents, writer, faults.report):
                n_tokens += n_new
                progress.update(n_new)
                stream.flush()
        if faults.count and not (writer.n_docs and n_tokens):
            raise MrlError(_NOTHING_WRITTEN)
        writer.finish()
    return writer.n_docs
