"""The formats that commands can be asked for, and what a file's suffix says that it holds.

The command line reads this without spaCy.
"""

import re
from enum import StrEnum
from pathlib import Path

from ..errors import MrlError
from .lines import content_suffix


class InputFormat(StrEnum):
    TEXT = "text"
    LINES = "lines"
    TOKENS = "tokens"
    JSON = "json"
    JSONL = "jsonl"
    CSV = "csv"
    CONLLU = "conllu"
    COLUMNS = "columns"
    VERTICAL = "vertical"
    WIKI = "wiki"


class OutputFormat(StrEnum):
    CONLLU = "conllu"
    JSONL = "jsonl"
    CSV = "csv"
    TSV = "tsv"
    ENTITIES = "entities"
    SPACY = "spacy"
    IOB1 = "iob1"
    IOB2 = "iob2"
    BIOES = "bioes"
    BMES = "bmes"
    BILUO = "biluo"


INPUT_FORMATS = {
    **dict.fromkeys([".jsonl", ".ndjson"], InputFormat.JSONL),
    **dict.fromkeys([".csv", ".tsv"], InputFormat.CSV),
    **dict.fromkeys([".vert", ".vrt"], InputFormat.VERTICAL),
    **dict.fromkeys([".conll", ".conllx", ".bio", ".biose", ".bmes"], InputFormat.COLUMNS),
    **dict.fromkeys([".iob", ".iob1", ".iob2", ".bioes", ".biluo"], InputFormat.COLUMNS),
    **dict.fromkeys([".conllu", ".conllup", ".cupt"], InputFormat.CONLLU),
    ".json": InputFormat.JSON,
}
_PANDOC = "Convert it to text, as with: pandoc FILE -t plain --wrap=none -o FILE.txt"
_REFUSED = {
    **dict.fromkeys([".html", ".htm", ".xhtml"], ("an HTML page", _PANDOC)),
    **dict.fromkeys([".xls", ".xlsx", ".ods"], ("a spreadsheet", "Save it as CSV.")),
    ".rtf": ("an RTF document", _PANDOC),
    ".docx": ("a Word document (.docx)", _PANDOC),
    ".odt": ("an OpenDocument text", _PANDOC),
    ".epub": ("an EPUB book", _PANDOC),
    ".doc": ("a Word document (.doc)", "Save it as plain text."),
    ".pdf": ("a PDF document", "Convert it to text, as with: pdftotext FILE"),
}
_OPENINGS = {
    ".html": re.compile(r"(?i)\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)\b"),
    ".rtf": re.compile(r"\{\\rtf\d"),
}
OUTPUT_FORMATS = {
    **{f".{form}": form for form in OutputFormat},
    **dict.fromkeys([".bio", ".iob"], OutputFormat.IOB2),
    ".biose": OutputFormat.BIOES,
    ".bilou": OutputFormat.BILUO,
    ".conll": OutputFormat.CONLLU,
    ".ndjson": OutputFormat.JSONL,
    ".docbin": OutputFormat.SPACY,
}
"""What each suffix promises of an output."""
UNWRITTEN_SUFFIXES = {*_REFUSED} | {
    f".{name}"
    for names in (
        "xlsm xlsb numbers pages pptx xml tei tmx yaml yml toml md tex ann svg png jpg jpeg",
        "parquet arrow feather avro orc h5 hdf5 npy npz pkl pickle msgpack db sqlite sqlite3 sql",
        "zip tar tgz 7z rar zst lz4 lzma",
    )
    for name in names.split()
}
"""Those of formats that no command writes, whatever its --format."""
KNOWN_SUFFIXES = {*INPUT_FORMATS, *OUTPUT_FORMATS, *UNWRITTEN_SUFFIXES, ".tab"}
"""Any other promises nothing."""


def refuse_formatted(path: str | Path, opening: str = "") -> None:
    """Refuse what must be converted to text first, by its suffix or by how it opens."""
    shown = (suffix for suffix, pattern in _OPENINGS.items() if pattern.match(opening))
    if (suffix := next(shown, content_suffix(path))) in _REFUSED:
        kind, remedy = _REFUSED[suffix]
        raise MrlError(f"{path} is {kind}, which can't be read as it is. {remedy}")
