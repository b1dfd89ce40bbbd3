"""Person names with their case and gender, from an entity corpus joined to its treebank."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ...doc.morpheme import Morpheme
from ...doc.token_morphemes import get_morphemes
from ...errors import MrlError
from ...formats.columns.reader import read_columns
from ...formats.conllu.reader import read_conllu


class GoldPerson(NamedTuple):
    sentence: str
    start: int
    end: int
    nominative: str
    case: str
    gender: str

    @property
    def text(self) -> str:
        return self.sentence[self.start : self.end]


def read_gold_people(
    entities: Path, treebank: Path, tag_column: int = 3, encoding: str | None = None
) -> Iterator[GoldPerson]:
    """The PER entities that are one person's proper name, in a case that the treebank gives."""
    tagged = read_columns(entities, tag_column=tag_column, encoding=encoding)
    parsed = read_conllu(treebank, encoding=encoding)
    if len(tagged) != len(parsed):
        raise MrlError(f"{entities} has {len(tagged)} sentences, but {treebank} {len(parsed)}.")
    for number, (doc, tree) in enumerate(zip(tagged, parsed, strict=True), 1):
        if [token.text for token in doc] != [token.text for token in tree]:
            raise MrlError(f"Sentence {number} of {entities} is not that of {treebank}.")
        for span in doc.ents:
            words = [word for token in tree[span.start : span.end] for word in get_morphemes(token)]
            if span.label_ != "PER" or len(words) != len(span) or not _is_name(words):
                continue
            features = _features(words[0])
            lemmas = (w.lemma + t.whitespace_ for w, t in zip(words, span, strict=True))
            place = doc.text, span.start_char, span.end_char
            yield GoldPerson(*place, "".join(lemmas).strip(), features["Case"], features["Gender"])


def _is_name(words: list[Morpheme]) -> bool:
    features = _features(words[0])
    return (
        words[0].pos == words[-1].pos == "PROPN"
        and features.get("Number") == "Sing"
        and features.get("Gender") in ("Fem", "Masc")
        and features.get("Case") not in (None, "Voc")
    )


def _features(word: Morpheme) -> dict[str, str]:
    return dict(feature.split("=", 1) for feature in word.feats.split("|") if feature)
