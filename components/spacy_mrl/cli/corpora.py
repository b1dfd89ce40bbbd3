"""`spacy-mrl convert` and `spacy-mrl score`: annotated corpora."""

import json
from typing import Annotated

import typer

from ..errors import MrlError
from ..files import protect_inputs
from .options import Encoding, Format, Output, choose_format

_CORPUS = "CoNLL-U, words with entity tags in columns, or .spacy."
TagColumn = Annotated[
    int | None, typer.Option(min=1, help="The column of the entity tags, if several have some.")
]


def convert(
    inputs: Annotated[
        list[str], typer.Argument(help=f"{_CORPUS} Or JSON with offsets. Standard input is -.")
    ],
    output: Output = None,
    form: Format = None,
    tag_column: TagColumn = None,
    encoding: Encoding = None,
    segmenter: Annotated[
        str | None,
        typer.Option(help="A pipeline to put the entities on the morphemes of, or blank:LANG."),
    ] = None,
) -> None:
    """Write annotated corpora in another format, such as .spacy for training."""
    from ..formats.doc_writers import DocWriter
    from ..formats.output import open_output
    from ..inference.labelled import load_segmenter, read_labelled

    protect_inputs([*inputs, segmenter], output)
    form, nlp = choose_format(form, output), load_segmenter(segmenter or "blank:xx")
    with open_output(output) as stream:
        writer = DocWriter(stream, form)
        for path in inputs:
            docs = read_labelled(
                path, nlp, encoding=encoding, tag_column=tag_column, resegment=bool(segmenter)
            )
            for number, (doc, origin) in enumerate(docs, 1):
                try:
                    writer.write(doc, origin)
                except MrlError as error:
                    raise MrlError(f"{path}, sentence {number}: {error}") from None
        writer.finish()


def score(
    gold: Annotated[str, typer.Argument(help=_CORPUS)],
    predicted: Annotated[str, typer.Argument(help="The same text, in any of those formats.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not a table.")] = False,
    tag_column: TagColumn = None,
    encoding: Encoding = None,
) -> None:
    """Score predictions against gold annotation. Their tokens and sentences may differ."""
    from ..doc.building import neutral_vocab
    from ..formats.annotated import read_annotated
    from ..report.tables import Cell, Column, Table
    from ..report.terminal import print_table
    from ..scoring.corpora import score_corpora

    vocab = neutral_vocab()
    scores = score_corpora(
        *(
            read_annotated(path, vocab, tag_column=tag_column, encoding=encoding)
            for path in (gold, predicted)
        )
    )
    if as_json:
        print(json.dumps(scores, indent=2))
        return
    names = [key.removesuffix("_f") for key in scores if key.endswith("_f")]
    rows = {name: [scores.get(f"{name}_{part}") for part in "prf"] for name in names}
    for label, own in scores.get("ents_per_type", {}).items():
        rows[f"ents {label}"] = [own[part] for part in "prf"]
    cells = [
        (name, [Cell("" if value is None else f"{100 * value:.2f}") for value in values])
        for name, values in rows.items()
    ]
    print_table(Table("", list(map(Column, ("Precision", "Recall", "F1"))), cells, []))
