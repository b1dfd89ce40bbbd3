"""`spacy-mrl convert` and `spacy-mrl score`: annotated corpora."""

import json
from pathlib import Path
from typing import Annotated

import typer
from wasabi import msg

from ..errors import MrlError, Report, stop
from ..files import protect_inputs
from ..formats.output import choose_format
from .options import Encoding, Format

_CORPUS = "CoNLL-U, words with entity tags in columns, .spacy, or the JSONL of annotate."
TagColumn = Annotated[
    int | None, typer.Option(min=1, help="The column of the entity tags, where a file has several.")
]


def convert(
    inputs: Annotated[
        list[str], typer.Argument(help=f"{_CORPUS} Or JSON with offsets. Standard input is -.")
    ],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", dir_okay=False, help="By default, standard output."),
    ] = None,
    form: Format = None,
    tag_column: TagColumn = None,
    encoding: Encoding = None,
    segmenter: Annotated[
        str | None,
        typer.Option(help="A pipeline to put the entities on the morphemes of, or blank:LANG."),
    ] = None,
    lang: Annotated[
        str | None, typer.Option(help="The language for tokens and base forms, such as sr.")
    ] = None,
) -> None:
    """Write annotated corpora in another format, such as .spacy for training."""
    from ..annotate.conversion import write_corpus
    from ..annotate.labelled import load_segmenter, read_labelled
    from ..formats.doc_writers import DocWriter
    from ..formats.output import open_output

    protect_inputs([*inputs, segmenter], output)
    form, nlp = choose_format(form, output), load_segmenter(segmenter or f"blank:{lang or 'xx'}")
    with open_output(output) as stream:
        writer, report = DocWriter(stream, form), _stop_after(len(inputs))
        for path in inputs:
            docs = read_labelled(
                path,
                nlp,
                encoding=encoding,
                tag_column=tag_column,
                resegment=bool(segmenter),
                report=report,
            )
            write_corpus(path, docs, writer, form, lang)
        writer.finish()


def score(
    gold: Annotated[str, typer.Argument(help=_CORPUS)],
    predicted: Annotated[str, typer.Argument(help="The same text, in any of those formats.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not a table.")] = False,
    tag_column: TagColumn = None,
    predicted_tag_column: Annotated[
        int | None, typer.Option(min=1, help="The predictions' own, if it is another.")
    ] = None,
    encoding: Encoding = None,
) -> None:
    """Score predictions against gold annotation. Their tokens and sentences may differ."""
    from ..doc.building import neutral_vocab
    from ..formats.annotated import read_annotated
    from ..scoring.corpora import score_corpora

    vocab, report = neutral_vocab(), stop if predicted_tag_column else _stop_after(2)
    scores = score_corpora(
        *(
            read_annotated(path, vocab, tag_column=column, encoding=encoding, report=report)
            for path, column in [
                (gold, tag_column),
                (predicted, predicted_tag_column or tag_column),
            ]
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
        [name, *("" if value is None else f"{100 * value:.2f}" for value in values)]
        for name, values in rows.items()
    ]
    header = ["", "Precision", "Recall", "F1"]
    msg.table(cells, header=header, divider=True, aligns=["l", *"rrr"], max_col=96)


def _stop_after(n_files: int) -> Report:
    """--tag-column is for the files that need it, and is a fault only if it fits none."""
    errors = []

    def report(error: MrlError) -> None:
        errors.append(error)
        if len(errors) == n_files:
            raise errors[0]

    return report
