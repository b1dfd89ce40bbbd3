"""Bring together a user's corrections to `ents` and to `morpheme_ents`.

The morphemes' tags still show what was written, so each list is compared with those.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import Annotated

from pydantic import BaseModel, Field, StringConstraints
from spacy.tokens import Doc

from ...doc.entities import get_morpheme_ents, project_entities
from ...doc.entity_layers import get_entity_layers
from ...doc.exact_chars import get_exact_chars
from ...doc.labelling import Label, as_label
from ...errors import MrlError


class EntityRow(BaseModel):
    start: int
    end: int
    label: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
    exact_chars: tuple[int, int] | None = None
    base_form: str | None = None
    confidence: float | None = Field(None, ge=0, le=1)
    id: str | None = Field(None, coerce_numbers_to_str=True)

    @property
    def place(self) -> Label:
        return Label(self.start, self.end, self.label)


class LabelIndex:
    """Labels, by the letters that they cover."""

    def __init__(self, labels: Iterable[Label]) -> None:
        self._labels = sorted(labels)
        self._starts = [label.start for label in self._labels]
        self._reach = list(accumulate((label.end for label in self._labels), max))

    def overlapping(self, own: Label) -> list[Label]:
        first, last = bisect_left(self._reach, own.start + 1), bisect_left(self._starts, own.end)
        return [label for label in self._labels[first:last] if label.end > own.start]


def merge_corrections(
    text: str, doc: Doc | None, ents: Sequence[EntityRow] | None, exact: Sequence[Label] | None
) -> list[Label]:
    """The entities that both lists now stand for. None is a list that the record lacks."""
    written = list(map(as_label, get_morpheme_ents(doc))) if doc else []
    listed = written if exact is None else exact
    if ents is None:
        return list(listed)
    removed, added = _compare_ents(text, doc, ents, written)
    new = LabelIndex(set(listed) - set(written))
    alone = [own for own in added if not _has_match(text, own, new)]
    if exact is not None:
        shown, additions = set(_outermost(exact)) - set(written), LabelIndex(added)
        unseen = [own for own in shown if not _has_match(text, own, additions)]
        # Without tags, nothing shows which list was corrected, so they must agree everywhere.
        disputed = [*alone, *unseen]
        if doc and any(get_entity_layers(doc)[0]):
            rivals, gone = LabelIndex([*unseen, *(removed - set(exact))]), LabelIndex(removed)
            disputed = [*filter(rivals.overlapping, alone), *filter(gone.overlapping, unseen)]
        if disputed:
            start, end, label = min(disputed)
            raise MrlError(
                f"`ents` and `morpheme_ents` disagree on {label} {text[start:end]!r:.40} at "
                f"{start}. Make them agree, or delete the list that is wrong."
            )
    return [*alone, *(label for label in listed if label not in removed)]


def _compare_ents(
    text: str, doc: Doc | None, ents: Sequence[EntityRow], written: Sequence[Label]
) -> tuple[set[Label], list[Label]]:
    """What `ents` has lost and gained, at the exact letters."""
    shown = {
        Label(own.start_char, own.end_char, own.label_): Label(*get_exact_chars(own), own.label_)
        for own in (project_entities(doc) if doc else [])
    }
    wide, narrow = ({label[:2] for label in labels} for labels in (shown, written))
    unchanged, added = set(), []
    for row in ents:
        if row.exact_chars and row.exact_chars not in narrow and row.place[:2] in wide:
            added.append(Label(*row.exact_chars, row.label))
        elif row.place in shown:
            unchanged.add(row.place)
        else:
            added.append(_narrow(text, doc, row))
    return {label for place, label in shown.items() if place not in unchanged}, added


def _outermost(labels: Iterable[Label]) -> Iterator[Label]:
    """Those that `ents` has room for. Of several for the same letters, that is the first."""
    reach = 0
    for label in sorted(labels, key=lambda own: (own.start, -own.end)):
        if label.end > reach:
            reach = label.end
            yield label


def _narrow(text: str, doc: Doc | None, row: EntityRow) -> Label:
    """An edge at a token's own leaves out the affixes, by `exact_chars` if those still fit it."""
    start, end, label = row.place
    if not 0 <= start < end <= len(text):
        return row.place
    first, last = start, end
    if doc and (span := doc.char_span(start, end, label, alignment_mode="expand")):
        own = get_exact_chars(span)
        first = own[0] if start == span.start_char else start
        last = own[1] if end == span.end_char else end
    if row.exact_chars:
        own = row.exact_chars
        first = own[0] if _is_affix(text, start, own[0]) and own[0] < end else first
        last = own[1] if _is_affix(text, own[1], end) and own[1] > first else last
    return Label(first, last, label) if first < last else row.place


def _is_affix(text: str, start: int, end: int) -> bool:
    return start <= end and not any(map(str.isspace, text[start:end]))


def _has_match(text: str, own: Label, others: LabelIndex) -> bool:
    """Whether one of the others has the same label and the same words."""
    return any(
        other.label == own.label
        and _is_affix(text, *sorted([own.start, other.start]))
        and _is_affix(text, *sorted([own.end, other.end]))
        for other in others.overlapping(own)
    )
