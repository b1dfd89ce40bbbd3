"""Person names with their case and gender, from an entity corpus joined to its treebank."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from spacy.tokens import Span

from ....doc.morpheme import Morpheme
from ....doc.token_morphemes import get_morphemes
from ....errors import MrlError
from ....formats.columns.reader import read_columns
from ....formats.conllu.reader import read_conllu, sentence_comment

_PARTS_OF_A_NAME = ("flat", "case", "cc", "punct")


class GoldPerson(NamedTuple):
    sentence: str
    start: int
    end: int
    nominative: str
    case: str
    gender: str
    takes_any_gender: bool = False
    """Whether the tree shows that no other word agrees with the name."""
    is_listed: bool = False
    """Whether a list gives the gender, and not a treebank."""

    @property
    def text(self) -> str:
        return self.sentence[self.start : self.end]


def read_gold_people(
    entities: Path,
    treebank: Path,
    tag_column: int = 3,
    encoding: str | None = None,
    leave_out: re.Pattern[str] | None = None,
) -> Iterator[GoldPerson]:
    """The PER entities that are one person's proper name, in a case that the treebank gives.

    `leave_out` is what the `sent_id` of a sentence that is not to be read starts with.
    """
    tagged = read_columns(entities, tag_column=tag_column, encoding=encoding)
    parsed = read_conllu(treebank, encoding=encoding)
    if len(tagged) != len(parsed):
        raise MrlError(f"{entities} has {len(tagged)} sentences, but {treebank} {len(parsed)}.")
    for number, (doc, tree) in enumerate(zip(tagged, parsed, strict=True), 1):
        if [token.text for token in doc] != [token.text for token in tree]:
            raise MrlError(f"Sentence {number} of {entities} is not that of {treebank}.")
        if leave_out and leave_out.match(sentence_comment(tree, "sent_id") or ""):
            continue
        for span in doc.ents:
            words = [word for token in tree[span.start : span.end] for word in get_morphemes(token)]
            if span.label_ != "PER" or len(words) != len(span) or not _is_name(words):
                continue
            features = _features(words[0])
            lemmas = (w.lemma + t.whitespace_ for w, t in zip(words, span, strict=True))
            place = doc.text, span.start_char, span.end_char
            name = "".join(lemmas).strip(), features["Case"], features["Gender"]
            yield GoldPerson(*place, *name, _takes_any_gender(tree[span.start : span.end]))


def _takes_any_gender(name: Span) -> bool:
    """A subject's verb agrees with it, and so does a title or a clause beside a name."""
    words = {word.id: word for token in name.doc for word in get_morphemes(token)}
    own = [word for token in name for word in get_morphemes(token)]
    ids, case = {word.id for word in own}, _features(own[0])["Case"]
    if case == "Nom" or any(word.head is None for word in own):
        return False
    heads = (words[word.head] for word in own if word.head and word.head not in ids)
    dependents = (word for word in words.values() if word.head in ids and word.id not in ids)
    return all(
        head.pos not in ("NOUN", "PROPN") or _features(head).get("Case") != case for head in heads
    ) and all(word.dep.partition(":")[0] in _PARTS_OF_A_NAME for word in dependents)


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
