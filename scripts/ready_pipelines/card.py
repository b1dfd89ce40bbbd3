"""A pipeline's model card. spaCy writes its README from the same meta."""

from collections.abc import Iterable, Mapping, Sequence

from pydantic import JsonValue
from spacy.language import Language

from spacy_mrl.scoring.corpora import PARAGRAPH
from spacy_mrl.studies.results.records import Record, SplitCounts

from .genres import COLUMNS, Scores, score_genres, score_names
from .recipe import Learner, Recipe

LICENCE = "CC BY-SA 4.0"
"""It meets the terms of every source."""
_KINDS = {"women": "Women", "men": "Men", "places": "Places"}
_NAMES = {
    "he": "with the right span, label and base form. Each place opens with a prefix's letter",
    "sr": "with the right span, label and base form, and a person with the right gender too",
}


class Measured(Record):
    genres: dict[str, Scores]
    names: dict[str, Scores]


def measure(nlp: Language, lang: str, recipe: Recipe) -> Measured:
    return Measured(genres=score_genres(nlp, lang, recipe), names=score_names(nlp, lang))


def describe(
    lang: str,
    recipe: Recipe,
    learner: Learner,
    credits: Mapping[str, str],
    data: SplitCounts,
    systems: Mapping[str, Measured],
) -> dict[str, JsonValue]:
    """`credits` has the licence of each source, and `systems` this pipeline before any peers."""
    own = next(iter(systems.values()))
    by_genre = [
        (genre, name, s.genres[genre]) for genre in own.genres for name, s in systems.items()
    ]
    by_name = [(group, name, s.names[group]) for group in own.names for name, s in systems.items()]
    notes = {
        "Data": (
            f"It learnt from {data.sentences:,} sentences. Besides the sources above, they include "
            "model-written and model-labelled ones, and ones whose names were replaced."
        ),
        "Scores by genre": (
            f"F1 from raw text: a test set in paragraphs of {PARAGRAPH} sentences, and the others "
            f"one at a time.\n\n{_tabulate('Genre', {key: key for key in COLUMNS}, by_genre)}"
        ),
        "Names": (
            f"The percentage of names in model-written sentences {_NAMES[lang]}. The rare ones "
            f"include foreign names, and the lexicon lacks many of them.\n\n"
            f"{_tabulate('Names', _KINDS, by_name)}"
        ),
        "Limits": recipe.limits,
    }
    on_test = next(iter(own.genres.values()))
    return {
        "description": learner.description,
        "author": "The spacy-mrl project",
        "license": LICENCE,
        "sources": [
            {"name": f"{name} ({terms})", "license": terms} for name, terms in credits.items()
        ],
        "performance": {COLUMNS[name]: score for name, score in on_test.items()},
        "scores": {name: scores.as_json() for name, scores in systems.items()},
        "notes": "\n\n".join(f"### {title}\n\n{text}" for title, text in notes.items()),
    }


def _tabulate(
    title: str, columns: Mapping[str, str], rows: Iterable[tuple[str, str, Scores]]
) -> str:
    table: list[Sequence[str]] = [[title, "Pipeline", *columns.values()]]
    table.append(["---", "---", *["--:"] * len(columns)])
    for group, name, scores in rows:
        cells = (f"{100 * scores[key]:.1f}" if key in scores else "–" for key in columns)
        table.append([group, f"`{name}`", *cells])
    return "\n".join(f"| {' | '.join(row)} |" for row in table)
