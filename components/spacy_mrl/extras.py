"""The one way up from the base install to the parts that its extras bring."""

import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import requires
from typing import Any, Literal

from .errors import MrlError

Extra = Literal["train", "evaluate", "ray"]


@contextmanager
def needing(extra: Extra, work: str) -> Iterator[None]:
    """Around an import: say in one line what to install, if it fails for a missing library."""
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
    listed = (line.partition(";") for line in requires("spacy-mrl") or ())
    return shlex.join(["pip", "install", *(name for name, _, when in listed if extra in when)])
