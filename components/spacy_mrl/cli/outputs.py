"""Refuse an output whose suffix would mislead, or that would take the place of a user's file."""

import codecs
import lzma
import os
import re
import unicodedata
import zlib
from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import pairwise, takewhile
from pathlib import Path
from typing import Any, NamedTuple

from typer.core import TyperGroup

from ..errors import MrlError
from ..formats.file_types import KNOWN_SUFFIXES, OUTPUT_FORMATS, UNWRITTEN_SUFFIXES
from ..formats.lines import content_suffix, open_bytes
from ..formats.output import is_standard_output

_OPENING_BYTES = 2**22
_TABLES = (".csv", ".tsv")
_CONLLU = rb"(?:#.*\n)*\d+(?:-\d+)?(?:\t[^\t\n]*){9}"
_ANNOTATED_TEXT = rb"# newdoc id = .*\n# (?:lang = |category = |sent_id = \d+-1\n)"
_MARK = "user.spacy_mrl.written"
# What shows that a file has something to lose: by default, anything. A user's corpus looks just
# like one of ours, and is left to `SlipGuard`.
_DATA: dict[str, bytes | None] = {
    **dict.fromkeys(OUTPUT_FORMATS),
    **dict.fromkeys([*_TABLES, ".entities"], rb"[\r\n][^\r\n]"),
    **dict.fromkeys([".json", ".jsonl", ".ndjson"], rb'[:\[]\s*["\[{]'),
}


class OutputKind(NamedTuple):
    suffixes: Collection[str]
    opening: bytes
    """A pattern for the start of every such file."""
    can_compress: bool = True


ANALYSES = OutputKind(
    OUTPUT_FORMATS,
    rb'\{"format": \d+, (?!"text": "(?:[^"\\]|\\.)*+", "mentions")'
    rb"|document[,\t](?:sentence|label)[,\t]"
    rb"|.+\t(?:O|[BIESMLU]-.+)\n"
    rb"|x\x9c|" + _CONLLU,  # x and 0x9c open a DocBin
)
SENTENCES = OutputKind([".jsonl", ".ndjson"], rb'\{"format": \d+, .*"mentions": ')
NAMES = OutputKind(_TABLES, rb"name[,\t]original[,\t]gender[,\t]type\n")
LABELS = OutputKind(_TABLES, rb"filler[,\t]slot[,\t]")
COMPARISON = OutputKind([".json"], rb'\{\s*"format": \d+,\s*"comparison"', can_compress=False)
CORRECTED = OutputKind([".json"], rb'(?s)\{\s*"format": \d+,.*"verdicts": \{', can_compress=False)
TIMINGS = OutputKind([".json"], rb'(?s)\{\s*"format": \d+,.*"command"', can_compress=False)
REPORT = OutputKind(
    [".html", ".md", ".tex", ".csv"],
    rb"(?s).*(?:<title>Encoder report|## At a glance|caption\{At a glance)|task,system,kind,",
)


def check_output(output: Path | None, kind: OutputKind, *, has_format: bool = False) -> None:
    """With `has_format`, the user has said what to write, whatever the suffix."""
    if output is None or is_standard_output(output) or output.is_dir():
        return
    suffix = content_suffix(output)
    if not kind.can_compress and suffix != output.suffix.lower():
        raise MrlError(
            f"This command can't compress its output. Leave {output.suffix} off {output}."
        )
    if suffix in (UNWRITTEN_SUFFIXES if has_format else KNOWN_SUFFIXES - {*kind.suffixes}):
        raise MrlError(
            f"{output} would not hold what {suffix} promises, since this command doesn't write "
            f"that. End its name in {', '.join(kind.suffixes)}."
        )
    if not (output.is_file() and (data := _DATA.get(suffix, rb"\S"))):
        return
    opening = _read_opening(output)
    if re.search(data, opening) and not re.match(kind.opening, opening):
        raise MrlError(
            f"{output} exists, and is not an output of this command. Choose another output "
            "with -o, or delete the file first."
        )


def is_lone_treebank(output: Path) -> bool:
    """Whether `-o *.conllu` would name this file, which is no analysis of ours of raw text."""
    if not output.is_file() or len(list(output.parent.glob(f"*{output.suffix}"))) > 1:
        return False
    opening = _read_opening(output)
    return bool(re.match(_CONLLU, opening)) and not re.match(_ANNOTATED_TEXT, opening)


class SlipGuard(TyperGroup):
    """Refuses `-o *.conllu`, which the shell turns into an output and the inputs after it.

    A user may type the same words, as in `-o a.conllu b.conllu`, but then for a new file. Where
    files have extended attributes, one of them lets that command be run again.
    """

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        ctx.meta[__name__] = output = _find_first_match(args)
        if output and output.is_file() and output.stat().st_size and not _is_marked(output):
            raise MrlError(
                f"{output} exists, and may be the first match of a pattern such as -o "
                f"*{output.suffix}. Name the output after -o or, to replace this file, put -o "
                "after the inputs."
            )
        return super().parse_args(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        finally:
            if output := ctx.meta[__name__]:
                with suppress(AttributeError, OSError):
                    os.setxattr(output, _MARK, b"%d" % output.stat().st_mtime_ns)


def _is_marked(output: Path) -> bool:
    """A file that was edited since is the user's."""
    with suppress(AttributeError, OSError):
        return os.getxattr(output, _MARK) == b"%d" % output.stat().st_mtime_ns
    return False


def _find_first_match(args: Sequence[str]) -> Path | None:
    """The output, if files like it follow, in the order that a shell would give them."""
    for i, (option, name) in enumerate(pairwise(args)):
        if option in ("-o", "--output"):
            following = filter(os.path.isfile, takewhile(os.path.exists, args[i + 2 :]))
            alike = next((file for file in following if _pattern(file) == _pattern(name)), None)
            if alike and (name < alike or _collated(name) <= _collated(alike)):
                return Path(name)
    return None


def _pattern(name: str) -> tuple[Path, str]:
    return Path(name).parent, content_suffix(name)


def _collated(name: str) -> str:
    """Most locales sort without regard to case, accents and punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFD", name.casefold()))


def _read_opening(path: Path) -> bytes:
    with suppress(EOFError, OSError, zlib.error, lzma.LZMAError), open_bytes(path) as file:
        opening: bytes = file.read(_OPENING_BYTES)
        return opening.removeprefix(codecs.BOM_UTF8).replace(b"\0", b"")  # UTF-16 has zeros
    return b""
