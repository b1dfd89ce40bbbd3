"""What a file's name says that it holds, and the kinds of file that must be converted first."""

import re
from pathlib import Path

from ..errors import MrlError
from .kinds import InputFormat, OutputFormat
from .lines import content_suffix

_FORMATS = {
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
KNOWN_SUFFIXES = {*_FORMATS, *OUTPUT_FORMATS, *UNWRITTEN_SUFFIXES, ".tab"}
"""Any other promises nothing."""


def format_by_suffix(path: str | Path) -> InputFormat | None:
    return _FORMATS.get(content_suffix(path))


def refuse_by_suffix(path: str | Path) -> None:
    _refuse(path, content_suffix(path))


def refuse_markup(path: str | Path, opening: str) -> None:
    for suffix, pattern in _OPENINGS.items():
        if pattern.match(opening):
            _refuse(path, suffix)


def _refuse(path: str | Path, suffix: str) -> None:
    if suffix in _REFUSED:
        kind, remedy = _REFUSED[suffix]
        raise MrlError(f"{path} is {kind}, which can't be read as it is. {remedy}")
