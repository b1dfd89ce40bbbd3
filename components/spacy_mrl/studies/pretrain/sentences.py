"""Clean raw text into distinct sentences, one a line."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import regex
from tqdm import tqdm

from ...errors import MrlError
from ...files import replacing
from ...formats.documents import TextReader
from ...formats.kinds import InputFormat
from ...formats.seen import remembering
from ..results.records import Record

MIN_SENTENCES = 20
_HELD_OUT_RATE = 50
_MAX_HELD_OUT = 5000
_MENTION = r"(?<![A-Za-z0-9_.])@\w+:?"
_NOISE = regex.compile(
    rf"^\W*RT\b:?|\bRT(?=:?\s*@)|{_MENTION}|(?i:https?://|www\.\w|pic\.twitter\.com/)\S*"
)
# The pipeline's own rules need tokens, which would take days for a corpus of this size.
_BOUNDARY = regex.compile(r"""(?<=[\w)"”]{2}[.!?؟।]+["'”)\]]{0,3}) (?!\p{Ll})|(?<=。)""")


@dataclass(frozen=True)
class Sources:
    files: Mapping[str, Sequence[str]]
    """The files of each source."""
    form: InputFormat | None = None
    column: str | None = None
    encoding: str | None = None


class SourceCounts(Record):
    bytes: int
    sentences: int
    words: int
    duplicates: int


def write_sentences(sources: Sources, output: Path) -> dict[str, SourceCounts]:
    """Returns each source's counts."""
    counts = {}
    with (
        remembering() as is_new,
        replacing(output) as partial,
        partial.open("wb") as file,
    ):
        for source, paths in sources.files.items():
            counts[source] = own = SourceCounts(bytes=0, sentences=0, words=0, duplicates=0)
            sentences = (sentence for path in paths for sentence in _read(path, sources))
            for sentence in tqdm(sentences, source, unit=" sentences", disable=None):
                line = f"{sentence}\n".encode()
                if is_new(hashlib.blake2b(line, digest_size=16).digest()):
                    own.bytes += file.write(line)
                    own.sentences += 1
                    own.words += sentence.count(" ") + 1
                else:
                    own.duplicates += 1
            if not (own.sentences or own.duplicates):
                raise MrlError(f"{source} has no text, once links and mentions are left out.")
        if (total := sum(own.sentences for own in counts.values())) < MIN_SENTENCES:
            raise MrlError(f"Expected at least {MIN_SENTENCES} distinct sentences, got {total}.")
    return counts


def read_split(path: Path, n_sentences: int, *, held_out: bool) -> Iterator[str]:
    """The held-out sentences are spread evenly over all the sources."""
    stride = max(min(_HELD_OUT_RATE, n_sentences // 2), n_sentences // _MAX_HELD_OUT)
    with path.open("rb") as file:
        for number, line in enumerate(file, 1):
            if (number % stride == 0) == held_out:
                yield line[:-1].decode()


def _read(path: str, sources: Sources) -> Iterator[str]:
    for paragraph in TextReader(sources.form, sources.column, sources.encoding).paragraphs(path):
        text = " ".join(_NOISE.sub(" ", paragraph).split())
        parts = [text] if sources.form == InputFormat.LINES else _BOUNDARY.split(text)
        yield from (part.strip() for part in parts if any(map(str.isalnum, part)))
