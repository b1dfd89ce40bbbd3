"""Sentences with listed names marked in them: what the NER probe scores."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from ....errors import MrlError, check_format
from ....formats.json_lines import read_json_lines, to_json_line
from ....formats.name_lists import Name
from ....formats.output import open_output
from ....lang.serbian.alphabet import transliterate

FORMAT_VERSION = 1
AMBIGUOUS = "ambiguous"


class Mention(NamedTuple):
    start: int
    end: int
    name: str
    gender: str
    type: str
    case: str
    """One case, or "ambiguous" where the form fits several."""
    possible_cases: tuple[str, ...]

    @classmethod
    def of(cls, name: Name, start: int, end: int, cases: Iterable[str]) -> "Mention":
        cases = tuple(cases)
        case = cases[0] if len(cases) == 1 else AMBIGUOUS
        return cls(start, end, name.name, name.gender, name.type, case, cases)


class Sentence(NamedTuple):
    text: str
    mentions: tuple[Mention, ...]
    """In order, and apart."""
    source: str = ""
    """For a substituted name, the sentence as it was."""

    @property
    def set(self) -> str:
        return "substituted" if self.source else "real"

    def in_script(self, script: str) -> "Sentence":
        edges = [0, *(edge for mention in self.mentions for edge in mention[:2]), len(self.text)]
        text, moved = "", []
        for start, end in pairwise(edges):
            text += transliterate(self.text[start:end], script)
            moved.append(len(text))
        places = zip(self.mentions, moved[::2], moved[1::2], strict=False)
        return Sentence(text, tuple(m._replace(start=a, end=b) for m, a, b in places), self.source)


def write_sentences(path: Path, sentences: Iterable[Sentence]) -> None:
    records = (
        {"format": FORMAT_VERSION, **s._asdict(), "mentions": [m._asdict() for m in s.mentions]}
        for s in sentences
    )
    with open_output(path) as file:
        file.writelines(to_json_line(record).encode() for record in records)


def read_sentences(path: Path) -> Iterator[Sentence]:
    for record in read_json_lines(path, ["format", "text", "mentions"]):
        try:
            check_format(str(path), record["format"], FORMAT_VERSION)
            mentions = tuple(Mention(**mention) for mention in record["mentions"])
            edges = [0, *(edge for m in mentions for edge in m[:2]), len(record["text"])]
            is_sound = edges == sorted(edges) and all(m.start < m.end for m in mentions)
        except TypeError:
            is_sound = False
        if not is_sound:
            raise MrlError(f"{path}: the mentions don't fit the text {record['text']!r:.60}.")
        yield Sentence(record["text"], mentions, record.get("source", ""))
