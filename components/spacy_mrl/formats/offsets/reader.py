"""Read the JSON of doccano, Prodigy and Label Studio, and that of `annotate`."""

import warnings
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from spacy.tokens import Doc
from spacy.vocab import Vocab

from ...doc.building import neutral_vocab
from ...doc.labelling import Label
from ...errors import FormatError, MrlError, stop
from ..json_lines import json_values
from ..lines import Line, read_lines
from ..saved.json_reader import is_saved_doc, read_saved_doc
from ..saved.origins import Origin
from .records import Annotation, Record
from .texts import TextFinder
from .tools import LABEL_KEYS, is_from_a_tool, read_record
from .units import Readings, UnitJudge, list_readings


class Labelled(NamedTuple):
    line: int
    text: str
    labels: list[Label]
    origin: Origin
    doc: Doc | None = None
    """The whole analysis, if the record is our own."""


class _Copy(NamedTuple):
    """One annotation's labels for one text."""

    record: Record
    annotation: Annotation
    text: str
    readings: Readings


def read_offsets(path: str | Path, encoding: str | None = None) -> list[Labelled]:
    return parse_offsets(path, read_lines(path, encoding), neutral_vocab())


def parse_offsets(path: str | Path, lines: Iterable[Line], vocab: Vocab) -> list[Labelled]:
    """Each text once. Records that are rejected, skipped or not yet done are counted, not read."""
    found: dict[int, list[Labelled]] = {}
    records: dict[int, Record] = {}
    for line, number, value in json_values(path, lines, None, stop):
        if not isinstance(value, dict):
            raise FormatError(path, line, "expected an object with a text and its labels.")
        if is_saved_doc(value) and not is_from_a_tool(value):
            found[number] = [Labelled(line, *read_saved_doc(path, line, value, vocab))]
        else:
            records[number] = read_record(path, line, value)
    unfinished = [record.line for record in records.values() if not record.annotations]
    for number, labelled in _settle(path, records):
        found.setdefault(number, []).append(labelled)
    if not found:
        raise MrlError(
            f"{path} has no labels. Expected them under {', '.join(LABEL_KEYS)}, in texts that are "
            "not rejected, skipped, or answered only by a yes or a no."
        )
    _warn(path, "left out {:,} rejected or unlabelled texts", unfinished)
    return [labelled for number in sorted(found) for labelled in found[number]]


def _settle(path: str | Path, records: dict[int, Record]) -> Iterator[tuple[int, Labelled]]:
    """One set of labels for each text, with the number of the first record that has it."""
    finder = TextFinder(path, records.values())
    tasks: dict[tuple[str | int, str], tuple[int, list[_Copy]]] = {}
    for number, record in records.items():
        for copy in _list_copies(path, record, finder):
            key = number if record.task is None else record.task, copy.text
            tasks.setdefault(key, (number, []))[1].append(copy)
    judge = UnitJudge(path, (copy.readings for _, copies in tasks.values() for copy in copies))
    disputed, unnamed = [], []
    for number, copies in tasks.values():
        first = copies[0].record
        copies.sort(key=lambda copy: copy.annotation.rank)
        passes = [judge.choose(c.record.line, c.text, c.readings, c.record.unit) for c in copies]
        labels = _add_up(passes) if first.is_additive else passes[-1]
        if not all(map(set(labels).issuperset, passes)):
            disputed.append(first.line)
        unnamed += [first.line for own in copies[-1].annotation.mentions if not own.labels]
        origin = {} if first.id is None else {"id": first.id}
        yield number, Labelled(first.line, copies[0].text, labels, origin)
    _warn(path, "took the ground truth or the latest where copies of {:,} texts differ", disputed)
    _warn(path, "left out {:,} regions that have no label", unnamed)


def _list_copies(path: str | Path, record: Record, finder: TextFinder) -> Iterator[_Copy]:
    """A task of Label Studio may have several texts."""
    if not record.annotations:
        return
    targets = dict.fromkeys(m.target for own in record.annotations for m in own.mentions)
    texts = {target: finder.find(record, target) for target in targets}
    for text in dict.fromkeys(texts.values()) or [finder.find(record, None)]:
        for annotation in record.annotations:
            mentions = [own for own in annotation.mentions if texts[own.target] == text]
            yield _Copy(record, annotation, text, list_readings(path, record.line, text, mentions))


def _add_up(passes: Sequence[list[Label]]) -> list[Label]:
    """All their labels, but for those that a later pass has replaced with one that overlaps."""
    labels = passes[0]
    for later in passes[1:]:
        new = sorted(set(later) - set(labels))
        starts = [label.start for label in new]
        reach = list(accumulate((label.end for label in new), max, initial=0))
        kept = (own for own in labels if reach[bisect_left(starts, own.end)] <= own.start)
        labels = list(dict.fromkeys([*later, *kept]))
    return labels


def _warn(path: str | Path, message: str, lines: Sequence[int]) -> None:
    if lines:
        count = message.format(len(lines))
        warnings.warn(f"{path}: {count}, the first at line {lines[0]}.", stacklevel=3)
