"""`spacy-mrl annotate`: run a pipeline over files."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from ..errors import FormatError, MrlError
from ..formats.names import InputFormat
from .options import Encoding, Format, Output, Pipeline, choose_format


def annotate(
    model: Pipeline,
    inputs: Annotated[
        list[str] | None, typer.Argument(help="Files or folders. Standard input is - or nothing.")
    ] = None,
    output: Output = None,
    form: Format = None,
    input_format: Annotated[
        InputFormat | None,
        typer.Option(help="lines and tokens have a sentence a line. By default, by the suffix."),
    ] = None,
    column: Annotated[str, typer.Option(help="The CSV column or JSON key of the text.")] = "text",
    encoding: Encoding = None,
) -> None:
    """Analyse documents. A bad one is reported and left out, and the exit status is then 1."""
    from tqdm import tqdm

    from ..formats.doc_writers import DocWriter
    from ..formats.documents import list_files, read_documents
    from ..formats.output import open_output
    from ..suites import annotation

    n_failed = 0

    def report(error: MrlError) -> None:
        nonlocal n_failed
        n_failed += 1
        tqdm.write(f"Error: {error}", file=sys.stderr)

    inputs = inputs or ["-"]
    form = choose_format(form, output, inputs)
    # An earlier run may have left its output in the folder.
    files = [f for f in list_files(inputs, report) if not output or not _is_same(f, output)]
    documents = (
        document
        for file in files
        for document in read_documents(
            file, report, form=input_format, column=column, encoding=encoding
        )
    )
    with open_output(output) as stream:
        nlp = annotation.load_pipeline(model)
        writer = DocWriter(stream, form)
        interval = 0.1 if sys.stderr.isatty() else 30
        with tqdm(desc="Annotating", unit=" tokens", mininterval=interval) as progress:
            for batch in annotation.annotate(nlp, documents, report):
                for document, doc in batch:
                    try:
                        writer.write(doc, document.origin)
                    except ValueError as error:
                        report(FormatError(document.path, document.line, str(error)))
                    progress.update(len(doc))
                stream.flush()
        if n_failed and not writer.n_docs:
            raise MrlError("No document could be annotated, so nothing was written.")
        writer.finish()
    if n_failed:
        raise MrlError(f"Annotated {writer.n_docs:,}, and left out the {n_failed:,} named above.")


def _is_same(name: str, path: Path) -> bool:
    return Path(name).resolve() == path.resolve()
