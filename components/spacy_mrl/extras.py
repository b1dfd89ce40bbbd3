"""The one way up from the base install to the parts that its extras bring."""

import json
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import distribution
from typing import Any, Literal

from .errors import MrlError

Extra = Literal["train", "evaluate", "presidio", "ray", "benchmark"]


@contextmanager
def needing(extra: Extra, work: str) -> Iterator[None]:
    """Around an import or a function: say in one line what to install, if a library is missing."""
    try:
        yield
    except ModuleNotFoundError as error:
        if (error.name or "").startswith(__package__):
            raise
        raise MrlError(f"{work} needs the `{extra}` extra: {describe_install(extra)}") from None


def hand_over(name: str, work: str) -> Any:
    """What `training/` registers under this name, among the `spacy_misc` entry points."""
    from spacy.util import registry  # noqa: PLC0415 (the command line starts without spaCy)

    with needing("train", work):
        return registry.misc.get(name)


def describe_install(extra: Extra) -> str:
    """It names the extra's libraries. No index has spacy-mrl, and its source may be gone."""
    listed = (line.partition(";") for line in distribution("spacy-mrl").requires or ())
    return format_install(*(name.strip() for name, _, when in listed if extra in when))


def locate_pipeline(name: str) -> str | None:
    """A ready pipeline's address, beside the source that spacy-mrl was installed from."""
    origin = json.loads(distribution("spacy-mrl").read_text("direct_url.json") or "{}")
    if "vcs_info" in origin:
        address = f"git+{origin['url']}@{origin['vcs_info']['commit_id']}"
        return f"{address}#subdirectory=pipelines/{name}"
    return f"{origin['url']}/pipelines/{name}" if "dir_info" in origin else None


def format_install(*requirements: str) -> str:
    """An environment that uv made has no pip."""
    is_uv = (distribution("spacy-mrl").read_text("INSTALLER") or "").strip() == "uv"
    return shlex.join([*["uv"] * is_uv, "pip", "install", *requirements])
