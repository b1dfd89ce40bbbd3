"""A lexicon as JSONL: a line for each reading of a form."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from ..doc.morpheme import Entry
from ..errors import FormatError
from .json_lines import parse_json_line, write_json_lines
from .lines import read_lines


def read_lexicon(path: Path) -> Iterator[Entry]:
    for number, text in (line for line in read_lines(path) if line.text.strip()):
        record = parse_json_line(path, number, text, ["form"])
        form, lemma, labels = record["form"], record.get("lemma") or "", record.get("labels") or []
        texts = [form, lemma, *labels] if isinstance(labels, list) else [None]
        if not all(isinstance(own, str) for own in texts) or "\n" in lemma:
            cause = (
                "expected `form` and `lemma` as text on one line, and `labels` as a list of texts."
            )
            raise FormatError(path, number, cause)
        yield Entry(form.strip(), lemma.strip(), tuple(labels))


def write_lexicon(path: Path, entries: Iterable[Entry]) -> None:
    write_json_lines(path, (entry._asdict() for entry in entries))
