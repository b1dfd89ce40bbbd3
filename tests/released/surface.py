"""List the public surface of the installed package, an item a line.

At a release, add its new lines to surface.txt: python -m tests.released.surface
"""

import inspect
import json
import re
import tempfile
from enum import EnumType
from importlib.metadata import distribution
from pathlib import Path
from typing import get_args

import spacy
import typer
import yaml
from spacy.tokens.underscore import Underscore

import spacy_mrl
import spacy_mrl.serbian
from spacy_mrl.cli import app
from tests.helpers import command


def parameters(name, function):
    yield name
    for place, found in enumerate(inspect.signature(function).parameters.values()):
        where = "by name" if found.kind == found.KEYWORD_ONLY else f"at {place}"
        default = "" if found.default is found.empty else f" = {found.default!r}"
        yield f"{name}: {found.name} {where}{default}"


def imports():
    for module in (spacy_mrl, spacy_mrl.serbian):
        for name in module.__all__:
            value, title = getattr(module, name), f"import {module.__name__}.{name}"
            yield from parameters(title, value) if callable(value) else [title]


def registered():
    nlp = spacy.blank("xx")
    for point in distribution("spacy-mrl").entry_points:
        kind = point.group.removeprefix("spacy_")
        if kind == "factories":
            meta = nlp.get_factory_meta(point.name)
            yield f"factory {point.name}"
            yield from (f"factory {point.name} assigns {name}" for name in meta.assigns)
            for setting, value in (meta.default_config or {}).items():
                yield f"factory {point.name}: {setting} = {json.dumps(value, sort_keys=True)}"
        elif kind != "console_scripts":
            function = spacy.registry.get(kind, point.name)
            yield from parameters(f"{kind} {point.name}", function)


def extensions():
    for owner in ("doc", "span", "token"):
        for name, (*_, setter) in getattr(Underscore, f"{owner}_extensions").items():
            yield f"extension {owner}._.{name}"
            if setter:
                yield f"extension {owner}._.{name} is settable"


def choices(kind):
    if isinstance(kind, EnumType):
        return [member.value for member in kind]
    return [choice for inner in get_args(kind) for choice in choices(inner)]


def commands(found, name):
    yield f"command {name}"
    for place, option in enumerate(found.params):
        is_flag = option.opts[0].startswith("-")
        for word in option.opts if is_flag else [f"argument {place}"]:
            yield f"command {name}: {word}"
            if is_flag and not option.required:
                yield f"command {name}: {word} is optional"
            if is_flag and option.default not in (None, False, ""):
                yield f"command {name}: {word} = {option.default}"
            for choice in choices(option.type_descriptor.validation_annotation):
                yield f"command {name}: {word} takes {choice}"
    for word, below in getattr(found, "commands", {}).items():
        yield from commands(below, f"{name} {word}")


def project():
    with tempfile.TemporaryDirectory() as folder:
        command("init", folder)
        content = yaml.safe_load(Path(folder, "project.yml").read_text("utf-8"))
        flags = content["vars"].pop("flags")  # it grows with the others
        yield from (f"variable flags has {flag}" for flag in re.findall(r"--\S+ \S+", flags))
        yield from (f"variable {name} = {value!r}" for name, value in content["vars"].items())
        runnable = [*content["workflows"], *(entry["name"] for entry in content["commands"])]
        yield from (f"spacy project run {name}" for name in runnable)
        yield from (f"config {path.name}" for path in Path(folder, "configs").iterdir())
        for name in ("tasks", "tunings"):
            listed = yaml.safe_load(Path(folder, "configs", f"{name}.yml").read_text("utf-8"))
            yield from (f"{name} {key}" for key in listed)


def list_surface():
    root = commands(typer.main.get_command(app), "spacy-mrl")
    found = {*imports(), *registered(), *extensions(), *root, *project()}
    return sorted(line for line in found if "trf_data" not in line)


if __name__ == "__main__":
    print("\n".join(list_surface()))
