"""Errors that a user can act on. The command line prints them without a traceback."""

import difflib
import errno
import warnings
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

_REMEDIES = {
    errno.ENOENT: "Check the path.",
    errno.EACCES: "Check its permissions.",
    errno.EISDIR: "Name a file.",
    **dict.fromkeys([errno.ENOSPC, errno.EDQUOT], "Free some space, or write elsewhere."),
    **dict.fromkeys([errno.EFBIG, errno.EROFS], "Write elsewhere."),
}


class MrlError(ValueError):
    """Bad input or a wrong set-up, with its cause in the message."""


class FormatError(MrlError):
    """A fault at a known line of a file."""

    def __init__(self, path: str | Path, line: int, cause: str) -> None:
        super().__init__(path, line, cause)

    def __str__(self) -> str:
        return "{}, line {}: {}".format(*self.args)


class UnavailableError(MrlError):
    """A corpus or model can't be had. Only the work that needs it has to stop."""

    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(cause, remedy)
        self.cause = cause
        self.remedy = remedy

    def __str__(self) -> str:
        return f"{self.cause} {self.remedy}"


Report = Callable[[MrlError], None]
"""Takes a fault that need not stop the rest of the work."""


def stop(error: MrlError) -> NoReturn:
    """The `Report` for work that can't go on past a fault."""
    raise error


@contextmanager
def at_line(path: str | Path, line: int, report: Report = stop) -> Iterator[None]:
    """A fault in the block goes to `report`, placed at this line unless it has its own."""
    try:
        yield
    except MrlError as error:
        report(error if isinstance(error, FormatError) else FormatError(path, line, str(error)))


def warn_of_lines(path: str | Path, message: str, lines: Sequence[int]) -> None:
    """One warning for all of them, if there are any. `message` has a place for their number."""
    if lines:
        counted = message.format(len(lines))
        warnings.warn(f"{path}: {counted}, the first at line {lines[0]}.", stacklevel=3)


def suggest(value: str, choices: Collection[str], cutoff: float = 0.6) -> str:
    """A question to end a message with, if a choice is near enough."""
    near = difflib.get_close_matches(value.lower(), choices, 1, cutoff)
    return f" Did you mean {near[0]}?" if near else ""


def check_choice(kind: str, value: str, choices: Collection[str]) -> str:
    if value not in choices:
        hint = suggest(value, choices)
        raise MrlError(f"Unknown {kind} {value!r}: expected {', '.join(choices)}.{hint}")
    return value


def first_line(error: BaseException) -> str:
    """The gist of another library's error, to quote in one of ours."""
    lines = str(error).strip().splitlines()
    return lines[0].rstrip(".") if lines else type(error).__name__


def describe_os_error(error: OSError) -> str:
    if not error.strerror:
        return f"{first_line(error)}."
    place = f"{error.filename}: " if error.filename else ""
    return f"{place}{error.strerror}. {_REMEDIES.get(error.errno or 0, '')}".rstrip()


def check_format(subject: str, found: int, supported: int) -> None:
    """Refuse stored data from a later release, which this one could only misread."""
    if found > supported:
        raise MrlError(
            f"{subject} was saved in format {found}, but this release of spacy-mrl reads up to "
            f"format {supported}. Upgrade spacy-mrl."
        )
