"""Write a project that works outside the checkout."""

from pathlib import Path

from ...errors import MrlError
from ...files import PACKAGE, replacing

_PATTERNS = ("project.yml", "configs/*", "assets/manifest.yml")


def find_checkout() -> Path | None:
    """The source tree that this package runs from, unless it is a built copy."""
    return None if (PACKAGE / "project").is_dir() else PACKAGE.parents[1]


def find_project_files() -> dict[Path, Path]:
    """By their places in a project. setup.py copies them into a built package."""
    source = find_checkout() or PACKAGE / "project"
    paths = (path for pattern in _PATTERNS for path in sorted(source.glob(pattern)))
    return {path.relative_to(source): path for path in paths}


def write_project(folder: Path, *, force: bool) -> None:
    """A file that the user has changed is replaced only with `force`."""
    files = {folder / name: path.read_bytes() for name, path in find_project_files().items()}
    changed = [path for path in files if path.exists() and path.read_bytes() != files[path]]
    if changed and not force:
        raise MrlError(
            f"{folder} has its own {', '.join(p.relative_to(folder).as_posix() for p in changed)}. "
            "Choose another folder, or replace them with --force."
        )
    for path, content in files.items():
        with replacing(path) as partial:
            partial.write_bytes(content)
