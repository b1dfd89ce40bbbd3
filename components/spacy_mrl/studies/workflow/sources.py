"""Hash the code that a step runs, and the data beside it, without comments or layout."""

import ast
from collections.abc import Iterator
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

import yaml

from ...files import PACKAGE, json_sha256, signature


def list_registered() -> tuple[str, ...]:
    """The modules that spaCy loads by name, and that a step thus runs without importing them."""
    points = (p for p in distribution("spacy-mrl").entry_points if p.group.startswith("spacy_"))
    return tuple(sorted({"/".join(point.module.split(".")[1:]) for point in points}))


@cache
def hash_code(*parts: str) -> str:
    return json_sha256(sorted(_read_source(file)[0] for file in list_code(*parts)))


def list_code(*parts: str) -> set[Path]:
    """These modules and folders of the package, and all that they import from the library.

    Imports of the studies are not followed: steps import each other, and would all be one.
    """
    found, waiting = set[Path](), list[Path]()
    for part in map(PACKAGE.joinpath, parts):
        if not (files := [*_find_module(part), *part.rglob("*.*")]):
            raise FileNotFoundError(f"A step names {part} as its code, but there is none.")
        waiting += (file for file in files if file.suffix != ".pyc")
    while waiting:
        if (file := waiting.pop()) not in found:
            found.add(file)
            waiting += _read_source(file)[1]
    return found


def hash_file(path: Path) -> str:
    """Of settings or data, or all the files in a folder."""
    if not path.is_file() or path.suffix not in (".yml", ".cfg"):
        return json_sha256(signature(path))
    text = path.read_text("utf-8", "replace")
    if path.suffix == ".yml":
        return json_sha256(repr(yaml.safe_load(text)))
    return json_sha256([ln for ln in map(str.strip, text.splitlines()) if ln and ln[0] != "#"])


@cache
def _read_source(path: Path) -> tuple[str, list[Path]]:
    """Its hash and the files that it uses. A process goes on with the code that it started with."""
    if path.suffix != ".py":
        return hash_file(path), []
    tree = ast.parse(path.read_bytes())
    beside = [*path.parent.glob("*.*"), *path.parent.glob("data/*")]
    used = [file for file in beside if file.suffix != ".py" and not file.name.startswith(".")]
    for node in (node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)):
        home = path.parents[node.level - 1] if node.level else PACKAGE.parent
        module = home.joinpath(*(node.module or "").split("."))
        for name in (module, *(module / alias.name for alias in node.names)):
            used += _find_module(name) if _is_in_library(name) else ()
    return json_sha256(_describe_syntax(tree)), list(filter(_is_in_library, used))


def _find_module(name: Path) -> Iterator[Path]:
    return filter(Path.is_file, {name, name.with_suffix(".py"), name / "__init__.py"})


def _is_in_library(path: Path) -> bool:
    return PACKAGE in path.parents and not path.is_relative_to(PACKAGE / "studies")


def _describe_syntax(node: object) -> str:
    """Without docstrings."""
    if isinstance(node, ast.AST):
        parts = [_describe_syntax(getattr(node, name, None)) for name in node._fields]
        return f"{type(node).__name__}({','.join(parts)})"
    if isinstance(node, list):
        kept = (n for n in node if not (type(n) is ast.Expr and type(n.value) is ast.Constant))
        return f"[{','.join(map(_describe_syntax, kept))}]"
    return repr(node)
