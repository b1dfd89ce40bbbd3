"""Some of the sentences of a corpus file, as a task or a recipe names them."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

from ...formats.yaml_files import Section
from .project import ASSETS

Sentence = TypeVar("Sentence")


class Excerpt(Section):
    file: str
    """Under assets/."""
    leave_out: re.Pattern[str] | None = None
    """What the `sent_id` of a sentence that is not to be taken starts with."""
    start: int | None = None
    end: int | None = None
    """With `start`, a slice of the other sentences."""

    @property
    def path(self) -> Path:
        return ASSETS / self.file

    def select(self, sentences: list[Sentence], ids: Iterable[str]) -> list[Sentence]:
        """`ids` is read only if there is a `leave_out`."""
        if pattern := self.leave_out:
            pairs = zip(sentences, ids, strict=True)
            sentences = [sentence for sentence, name in pairs if not pattern.match(name)]
        return sentences[self.start : self.end]
