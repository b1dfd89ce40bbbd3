"""Read the JSON of doccano, Prodigy and Label Studio, and that of `annotate`."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import product
from pathlib import Path
from typing import NamedTuple

from spacy.vocab import Vocab

from ...doc.building import neutral_vocab
from ...doc.labelling import Label
from ...errors import MrlError, at_line, stop, warn_of_lines
from ..json_lines import json_values
from ..lines import Line, read_lines
from ..saved.corrections import LabelIndex
from ..saved.json_reader import is_saved_doc, read_saved_doc
from ..saved.origins import Labelled, Origin
from .records import Annotation, Record, count_quotes
from .tools import LABEL_KEYS, is_from_a_tool, read_record
from .units import Readings, UnitJudge, list_readings


class _Copy(NamedTuple):
    """One annotation's labels for one text."""

    number: int
    line: int
    record: Record
    annotation: Annotation
    text: str
    readings: Readings


def read_offsets(path: str | Path, encoding: str | None = None) -> list[Labelled]:
    return parse_offsets(path, read_lines(path, encoding), neutral_vocab())


def parse_offsets(path: str | Path, lines: Iterable[Line], vocab: Vocab) -> list[Labelled]:
    """Each text once. Records that are rejected, skipped or not yet done are counted, not read."""
    found: list[tuple[int, Labelled]] = []
    records: list[tuple[int, int, Record]] = []
    for line, number, value in json_values(path, lines, None, stop):
        with at_line(path, line):
            if not isinstance(value, dict):
                raise MrlError("expected an object with a text and its labels.")
            if is_saved_doc(value) and not is_from_a_tool(value):
                found.append((number, read_saved_doc(line, value, vocab)))
            else:
                records.append((number, line, read_record(value)))
    quotes = count_quotes(record for _, _, record in records)
    found += _settle(path, [copy for own in records for copy in _list_copies(path, *own, quotes)])
    if not found:
        raise MrlError(
            f"{path} has no labels. Expected them under {', '.join(LABEL_KEYS)}, in texts that are "
            "not rejected, skipped, or answered only by a yes or a no."
        )
    unfinished = [line for _, line, record in records if not record.annotations]
    warn_of_lines(path, "left out {:,} rejected or unlabelled texts", unfinished)
    return [labelled for _, labelled in sorted(found, key=lambda pair: pair[0])]


def _list_copies(
    path: str | Path, number: int, line: int, record: Record, quotes: Counter
) -> Iterator[_Copy]:
    """A task of Label Studio may have several texts."""
    if not record.annotations:
        return
    with at_line(path, line):
        targets = dict.fromkeys(mention.target for mention in record.mentions) or [None]
        texts = {target: record.find_text(target, quotes) for target in targets}
        for text, annotation in product(dict.fromkeys(texts.values()), record.annotations):
            mentions = [own for own in annotation.mentions if texts[own.target] == text]
            yield _Copy(number, line, record, annotation, text, list_readings(text, mentions))


def _settle(path: str | Path, all_copies: Sequence[_Copy]) -> Iterator[tuple[int, Labelled]]:
    """One set of labels for each text, with the number of the first record that has it."""
    judge = UnitJudge(copy.readings for copy in all_copies)
    tasks = defaultdict(list)
    for copy in all_copies:
        tasks[copy.number if copy.record.task is None else copy.record.task, copy.text].append(copy)
    disputed, unnamed = [], []
    for copies in tasks.values():
        first, passes = copies[0], []
        copies.sort(key=lambda copy: copy.annotation.rank)
        for copy in copies:
            with at_line(path, copy.line):
                passes.append(judge.choose(copy.text, copy.readings, copy.record.unit))
        labels = reduce(_add_pass, passes) if first.record.is_additive else passes[-1]
        if not all(map(set(labels).issuperset, passes)):
            disputed.append(first.line)
        unnamed += [first.line for own in copies[-1].annotation.mentions if not own.labels]
        origin = Origin() if first.record.id is None else Origin(id=first.record.id)
        yield first.number, Labelled(first.line, first.text, labels, origin)
    message = "took the ground truth or the latest where copies of {:,} texts differ"
    warn_of_lines(path, message, disputed)
    warn_of_lines(path, "left out {:,} regions that have no label", unnamed)


def _add_pass(labels: list[Label], later: list[Label]) -> list[Label]:
    """A label that is new in the later pass replaces those that it overlaps."""
    new = LabelIndex(set(later) - set(labels))
    return list(dict.fromkeys([*later, *(own for own in labels if not new.overlapping(own))]))
