"""`spacy-mrl convert` and `spacy-mrl score`: annotated corpora."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer
from wasabi import msg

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
    from ..annotate.conversion import convert_files

    convert_files(inputs, output, form, tag_column, encoding, segmenter, lang)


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
    from ..formats.annotated import CorpusReader
    from ..scoring.corpora import score_corpora

    first = CorpusReader(neutral_vocab(), tag_column, encoding, 1 if predicted_tag_column else 2)
    second = replace(first, tag_column=predicted_tag_column) if predicted_tag_column else first
    scores = score_corpora(first.docs(gold), second.docs(predicted))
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
