"""A command's inputs, hashing, and writes that leave either the whole file or none of it."""

import glob
import hashlib
import json
import os
import shutil
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

import psutil

from .errors import MrlError, Report, describe_os_error

PACKAGE = Path(__file__).resolve().parent
STANDARD_INPUT = "-"
_MARK = "user.spacy_mrl.written"
_MAX_HASHED_BYTES = 64 * 2**20

Divert = Callable[[Path], Path | None]
"""Sees a finished scratch file, and may name another place for it in the same folder."""


def file_sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def json_sha256(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def signature(*paths: Path) -> dict[str, str]:
    """What these files and folders hold now. Weights are known by size and time, for speed."""
    found = {}
    for path in paths:
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            if file.is_file() and file.suffix != ".pyc":  # running a package writes those
                stat = file.stat()
                is_large = stat.st_size > _MAX_HASHED_BYTES
                mark = f"{stat.st_size} {stat.st_mtime_ns}" if is_large else file_sha256(file)
                found[file.relative_to(path.parent).as_posix()] = mark
    return found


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


def protect_inputs(inputs: Iterable[str | Path | None], *outputs: Path | None) -> None:
    """Refuse outputs that would take the place of an input, or of a file in an input folder."""
    sources = list(filter(None, inputs))
    for output in outputs:
        if output and output.is_file() and any(_reads(source, output) for source in sources):
            raise MrlError(f"{output} is an input too. Choose another name for the output.")


def _reads(source: str | Path, file: Path) -> bool:
    if str(source) == STANDARD_INPUT:
        return os.path.samestat(os.fstat(0), file.stat())
    if Path(source).is_dir():
        return file.resolve().is_relative_to(Path(source).resolve())
    return Path(source).exists() and file.samefile(source)


@contextmanager
def replacing(
    path: Path, divert: Divert | None = None, *, is_private: bool = False
) -> Iterator[Path]:
    """Yield an empty scratch file that takes the place of `path` if the block ends well.

    One that `is_private` is its owner's alone, whoever could read the file before it.
    """
    is_scratch = path.name.endswith(_scratch_suffix())  # an outer block's
    if is_scratch or (path.exists() and not path.is_file()):  # these have nothing to lose
        yield path
        return
    target = path.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = _scratch_path(target)
    try:
        partial.touch(0o600 if is_private or target.exists() else 0o666, exist_ok=False)
        yield partial
        with partial.open("rb+") as file:
            os.fsync(file.fileno())
        if not is_private:
            _copy_access(target, partial)
        partial.replace((divert and divert(partial)) or target)
    except OSError as error:
        if error.errno and str(error.filename or partial) == str(partial):
            error.filename = str(path)
        raise
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def replacing_folder(path: Path) -> Iterator[Path]:
    """The same for a folder. The scratch path is not yet made."""
    target = path.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    (scratch := _scratch_path(target)).mkdir(0o700 if target.exists() else 0o777)
    try:
        yield (new := scratch / "new")
        if target.exists():
            for entry in [*new.rglob("*"), new]:
                _copy_access(target / entry.relative_to(new), entry)
            target.rename(scratch / "old")
        new.rename(target)
    finally:
        _clear_away(scratch, target)


def _copy_access(old: Path, new: Path) -> None:
    """Give `new` the group, permissions and access list of what it replaces, if anything."""
    if not old.exists() or old.is_dir() != new.is_dir():
        return
    before, own = old.stat(), new.stat()
    if (own.st_uid, own.st_gid) != (before.st_uid, before.st_gid):  # never so on Windows
        try:
            os.chown(new, before.st_uid if os.geteuid() == 0 else -1, before.st_gid)
        except OSError:  # what the old group was allowed must not pass to another
            new.chmod(before.st_mode & 0o707)
            return
    shutil.copystat(old, new)
    os.utime(new, ns=(own.st_atime_ns, own.st_mtime_ns))


def _scratch_path(target: Path) -> Path:
    """A hidden name for this process, once what killed ones left for the same file is gone."""
    stem = f".{target.name[:40]}.{zlib.crc32(os.fsencode(target.name)):08x}"
    for leftover in target.parent.glob(f"{glob.escape(stem)}.*.partial"):
        owner = leftover.suffixes[-2][1:]
        if owner.isdecimal() and (int(owner) == os.getpid() or not psutil.pid_exists(int(owner))):
            _clear_away(leftover, target)
    return target.with_name(stem + _scratch_suffix())


def _scratch_suffix() -> str:
    return f".{os.getpid()}.partial"


def _clear_away(scratch: Path, target: Path) -> None:
    if not scratch.is_dir():
        scratch.unlink(missing_ok=True)
        return
    if (scratch / "old").exists() and not target.exists():  # stopped between the two renames
        (scratch / "old").rename(target)
    shutil.rmtree(scratch, ignore_errors=True)


def has_content(path: Path) -> bool:
    return any(path.iterdir()) if path.is_dir() else path.is_file() and path.stat().st_size > 0


def mark_as_ours(path: Path) -> None:
    """Where files have extended attributes."""
    with suppress(AttributeError, OSError):
        os.setxattr(path, _MARK, b"%d" % path.stat().st_mtime_ns)


def is_ours(path: Path) -> bool:
    """A file that was edited since it was marked is the user's."""
    with suppress(AttributeError, OSError):
        return os.getxattr(path, _MARK) == b"%d" % path.stat().st_mtime_ns
    return False


def spare_path(path: Path, mark: str) -> Path:
    """A free name with the same suffixes: a-incomplete-1.conllu.gz for a.conllu.gz."""
    stem, dot, suffixes = path.name.partition(".")
    names = (path.with_name(f"{stem}-{mark}-{n}{dot}{suffixes}") for n in count(1))
    return next(name for name in names if not name.exists())


def shared_name(model: str) -> str:
    """A model's name as a worker in another folder needs it."""
    return str(Path(model).resolve()) if Path(model).is_dir() else model


def write_json(path: Path, value: Any) -> None:
    write_text(path, json.dumps(value, indent=2, ensure_ascii=False) + "\n")


def write_text(path: Path, text: str) -> None:
    with replacing(path) as partial:
        partial.write_text(text, "utf-8", newline="\n")
