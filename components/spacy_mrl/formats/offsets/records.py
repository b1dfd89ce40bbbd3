"""What the records of every annotation tool come down to."""

import re
from collections import Counter
from collections.abc import Iterable
from enum import Enum
from itertools import product
from typing import Any, NamedTuple

from pydantic import AliasChoices, BaseModel, Field, field_validator

from ...errors import MrlError
from ..json_lines import check_text

_USUAL_KEYS = ("content", "data", "text")
_MARGIN = 64
"""How far from its offsets a quote may lie, if they count another unit."""
_OTHER_KEYS = ("id", "answer", "annotation_approver")
_LINK = re.compile(r"(?:/data/|\w+://)\S+\.txt")


class Unit(Enum):
    """What offsets count. A browser may show a Windows line ending as one character."""

    CODE_POINTS = "code points"
    UTF16 = "UTF-16 units"
    CODE_POINTS_SHOWN = "code points, with one for a line ending"
    UTF16_SHOWN = "UTF-16 units, with one for a line ending"
    GRAPHEMES = "grapheme clusters"


class Mention(BaseModel):
    start: int = Field(validation_alias=AliasChoices("start", "start_offset", "start_char"))
    end: int = Field(validation_alias=AliasChoices("end", "end_offset", "end_char"))
    labels: list[str] = Field(validation_alias=AliasChoices("label", "labels", "type"))
    quote: str | None = Field(None, validation_alias="text")
    target: str = ""
    """Label Studio's name for the text that it is in, or for its list of labels."""

    @field_validator("labels", mode="before")
    @classmethod
    def _list_labels(cls, given: Any) -> Any:
        """doccano's first exports have each label's number in the place of its name."""
        labels = given if isinstance(given, list) else [given]
        names = [str(label).strip() if type(label) in (int, str) else label for label in labels]
        return [name for name in names if name != ""]

    def is_quoted_by(self, letters: str) -> bool:
        """Label Studio quotes a line break as a backslash and an n."""
        quote = self.quote or ""
        return letters.split() in (quote.split(), quote.replace("\\n", " ").split())


class Annotation(NamedTuple):
    """One pass over a text, by one annotator."""

    mentions: list[Mention]
    rank: tuple[bool, str, int] = (False, "", 0)
    """Whether it is the ground truth, when it was made, and its number."""


class Record(NamedTuple):
    fields: dict[str, Any]
    """Its text is among these, under whatever name its project gave it."""
    annotations: list[Annotation]
    """None of them if it was rejected, skipped or not yet done."""
    id: Any = None
    task: str | None = None
    """What it shares with the other copies of its text."""
    is_additive: bool = False
    """Whether a copy adds to the earlier ones, as a pass for each label does, or replaces them."""
    unit: Unit | None = None
    """Its tool's own, if the tool is known and has always had one."""

    @property
    def mentions(self) -> list[Mention]:
        return [mention for annotation in self.annotations for mention in annotation.mentions]

    @property
    def texts(self) -> dict[str, str]:
        """A usual key that holds something else is a fault, and no reason to read another."""
        if not isinstance(self.fields.get("text", ""), str):
            return {}
        keys = (key for key in self.fields if key not in _OTHER_KEYS and not key.startswith("_"))
        return {key: self.fields[key] for key in keys if isinstance(self.fields[key], str)}

    def find_text(self, target: str | None, quotes: Counter[tuple[str | None, str]]) -> str:
        """That of a target's labels or, for None, of most labels. `quotes` is `count_quotes`'s."""
        texts = self.texts
        end = max((own.end for own in self.mentions if own.target == target), default=0)

        def weigh(key: str) -> tuple[int, bool, int, bool]:
            usual = _USUAL_KEYS.index(key.lower()) if key.lower() in _USUAL_KEYS else -1
            n_units = len(texts[key].encode("utf-16-le", "surrogatepass")) // 2
            return quotes[target, key], key == target, usual, end <= n_units

        top = max(map(weigh, texts), default=None)
        best = [key for key in texts if weigh(key) == top]
        if len({texts[key] for key in best}) != 1:
            keys = " or ".join(map(repr, best))
            cause = f"the text may be {keys}" if best else "this object has no text"
            raise MrlError(f"{cause}. Put it under the key 'text'.")
        if _LINK.fullmatch(text := texts[best[0]]):
            raise MrlError(f"the export has only a link, {text}. Put that file's text there.")
        return check_text(text)


def count_quotes(records: Iterable[Record]) -> Counter[tuple[str | None, str]]:
    """How well each target's labels quote each field. One at its very offsets counts twice."""
    quotes = Counter[tuple[str | None, str]]()
    for record in records:
        for own, (key, text) in product(record.mentions, record.texts.items()):
            if own.quote:
                is_near = own.quote in text[max(own.start - _MARGIN, 0) : own.end + _MARGIN]
                weight = 2 if own.is_quoted_by(text[own.start : own.end]) else is_near
                quotes.update({(own.target, key): weight, (None, key): weight})
    return quotes


def read_mentions(items: Iterable[Any], target: str = "") -> list[Mention]:
    """From objects, or from lists of a start, an end, a label and perhaps a quote."""
    keys = ("start", "end", "label", "text")
    objects = (dict(zip(keys, x, strict=False)) if isinstance(x, list) else x for x in items)
    return [Mention.model_validate(own | {"target": target}) for own in objects]
