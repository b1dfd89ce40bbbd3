"""Refuse `-o *.conllu`, which the shell turns into an output and the inputs after it."""

import os
import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise, takewhile
from pathlib import Path
from typing import Any

from typer.core import TyperGroup

from ..errors import MrlError
from ..files import is_ours, mark_as_ours
from ..formats.lines import content_suffix


class SlipGuard(TyperGroup):
    """A user may type the same words, as in `-o a.conllu b.conllu`, but then for a new file. Where
    files have extended attributes, one of them lets that command be run again.
    """

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        ctx.meta[__name__] = output = _find_first_match(args)
        if output and output.is_file() and output.stat().st_size and not is_ours(output):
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
                mark_as_ours(output)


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
