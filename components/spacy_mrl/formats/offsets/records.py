"""What the records of every annotation tool come down to."""

from collections.abc import Iterable
from enum import Enum
from typing import Any, NamedTuple

from pydantic import AliasChoices, BaseModel, Field, field_validator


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
    line: int
    fields: dict[str, Any]
    """Its text is among these."""
    annotations: list[Annotation]
    """None of them if it was rejected, skipped or not yet done."""
    id: Any = None
    task: str | None = None
    """What it shares with the other copies of its text."""
    is_additive: bool = False
    """Whether a copy adds to the earlier ones, as a pass for each label does, or replaces them."""
    unit: Unit | None = None
    """Its tool's own, if the tool is known and has always had one."""


def read_mentions(items: Iterable[Any], target: str = "") -> list[Mention]:
    """From objects, or from lists of a start, an end, a label and perhaps a quote."""
    keys = ("start", "end", "label", "text")
    objects = (dict(zip(keys, x, strict=False)) if isinstance(x, list) else x for x in items)
    return [Mention.model_validate(own | {"target": target}) for own in objects]
