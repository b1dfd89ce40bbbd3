"""The commands of `spacy-mrl probe` that make its inputs."""

from enum import StrEnum
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer
from wasabi import msg

from ..annotate.cluster import Cluster
from ..errors import MrlError
from ..extras import needing
from ..files import protect_inputs
from ..formats.kinds import InputFormat
from ..formats.output import NAMES, SENTENCES, check_output
from .options import Encoding, NamesFile, Ray, existing_file

SERBIAN_API = "https://sr.wikipedia.org/w/api.php"

app = typer.Typer()

SentencesFile = Annotated[
    Path, typer.Option("--output", "-o", dir_okay=False, help="A .jsonl file for the sentences.")
]


class Gender(StrEnum):
    FEMININE = "Fem"
    MASCULINE = "Masc"


@app.command()
@needing("evaluate", "probe")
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
    from ..formats.name_lists import write_names
    from ..studies.probes.names.wikipedia import Wiki, category_names

    check_output(output, NAMES)
    found, others = category_names(
        Wiki(api, contact, pause), categories, depth=depth, gender=gender.value
    )
    if others:
        msg.warn(f"Left out {len(others)} titles that don't look like names", "; ".join(others))
    if not found:
        raise MrlError("These categories hold no names. For their subcategories, set --depth.")
    write_names(output, found)
    msg.good(f"Saved {len(found):,} names to {output}")


@app.command()
@needing("evaluate", "probe")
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
    from tqdm import tqdm

    from ..formats.documents import TextReader
    from ..formats.name_lists import read_names
    from ..studies.probes.names import mining
    from ..studies.probes.sharded_mining import mine_on_cluster

    protect_inputs([*corpora, names], output, mining.frequencies_path(output))
    check_output(output, SENTENCES)
    listed = read_names(names, encoding=encoding)
    reader = TextReader(form, column, encoding)
    if ray:
        found = mine_on_cluster(Cluster(ray), corpora, listed, output, fold=fold, reader=reader)
    else:
        lines = chain.from_iterable(map(reader.paragraphs, corpora))
        if (first := next(lines, None)) is None:
            raise MrlError("The input has no text, so nothing was written.")
        shown = tqdm(chain([first], lines), unit=" lines", disable=None)
        found = mining.mine(shown, listed, output, fold=fold)
    if found.names_left_out:
        msg.warn(f"Left out, as mostly other words or names: {', '.join(found.names_left_out)}")
    for cause, count in found.passed_over.items():
        msg.warn(f"Passed over {count:,} matches, each {cause}")
    msg.good(
        f"Saved {found.sentences:,} of {found.lines:,} lines to {output}, without "
        f"{found.duplicates:,} duplicates",
        f"{found.mentions:,} mentions of {found.names_found:,} names are counted in "
        f"{mining.frequencies_path(output)}",
    )


@app.command()
@needing("evaluate", "probe")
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
    from ..formats.name_lists import read_names
    from ..studies.probes.names.sentences import write_sentences
    from ..studies.probes.ner import substitution
    from ..studies.probes.ner.gold_people import read_gold_people

    if len(entities) != len(treebank):
        raise MrlError("Expected one --treebank for each --entities.")
    protect_inputs([*entities, *treebank, names], output)
    check_output(output, SENTENCES)
    listed = read_names(names, encoding=encoding)
    files = zip(entities, treebank, strict=True)
    people = [p for pair in files for p in read_gold_people(*pair, tag_column, encoding)]
    frames = substitution.sound_frames(people)
    sentences = list(substitution.substitute(frames, listed, per_name, in_each_case=each_case))
    if not sentences:
        raise MrlError(
            f"None of the {len(people):,} gold people has a full name, in a sure case, that a "
            "listed name can replace, so nothing was written."
        )
    write_sentences(output, sentences)
    msg.good(
        f"Saved {len(sentences):,} sentences to {output}",
        f"Of {len(people):,} gold people, {len(frames):,} have a full name in a sure case.",
    )
