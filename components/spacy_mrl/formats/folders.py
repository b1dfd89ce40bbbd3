"""The files that a command's inputs stand for."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from ..errors import MrlError, Report, describe_os_error
from .lines import STANDARD_INPUT


def list_files(inputs: Iterable[str], report: Report) -> Iterator[str]:
    """A folder stands for all the files under it, in order, but for hidden ones."""
    for name in inputs:
        if name == STANDARD_INPUT or not Path(name).is_dir():
            yield name
        elif not (files := list(_walk(Path(name), report, frozenset()))):
            report(MrlError(f"{name} holds no files."))
        else:
            yield from files


def _walk(folder: Path, report: Report, above: frozenset[Path]) -> Iterator[str]:
    try:
        for entry in sorted(folder.iterdir()):
            if entry.name.startswith("."):
                continue
            if not entry.is_dir():
                yield str(entry)
            elif entry.resolve() not in (seen := above | {folder.resolve()}):
                yield from _walk(entry, report, seen)
    except OSError as error:
        report(MrlError(describe_os_error(error)))
