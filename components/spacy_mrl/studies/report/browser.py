"""The rows of a task's error browser.

A row has `system`, `kind`, the number of its `text`, the `start` and `end` to mark in that, and two
`sides`.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import Any

from ...formats.templates import MASK
from ..results.folder import TaskResults
from ..results.items import Chips, GenderItem, MaskItem, MentionItem, MorphologyItem, SentenceItem
from ..results.kinds import GenderResult, MorphologyResult, NerResult
from ..results.records import Record

_COMMONEST = 8

_Row = tuple[str, str, int, int, Chips, Chips]


class Browser(Record):
    title: str
    sides: tuple[str, str]
    note: str = ""
    texts: list[str] = []
    rows: list[tuple[str, str, int, int, int, Chips, Chips]] = []


def build_browser(task: TaskResults) -> Browser | None:
    """A system with several runs shows its first."""
    if not (systems := [system for system in task.scored if system.has_items]):
        return None
    find: Callable[[Iterable[Any]], Iterator[_Row]]
    match systems[0].first:
        case NerResult():
            find, browser = _missed_names, Browser(title="Missed names", sides=("Name", "Found"))
        case MorphologyResult():
            find, browser = _misread_names, Browser(title="Misread names", sides=("Name", "Tags"))
        case GenderResult():
            title = "Fillers for each template"
            note = "The commonest, each with the share of names for which it is among the top five."
            find, browser = _fillers, Browser(title=title, sides=("Women", "Men"), note=note)
        case _:
            find, browser = _errors, Browser(title="Errors", sides=("Gold", "Predicted"))
    texts: dict[str, int] = {}
    browser.rows = [
        (system.system, row[0], texts.setdefault(row[1], len(texts)), *row[2:])
        for system in systems
        for row in find(system.runs[0].items())
    ]
    browser.texts = list(texts)
    return browser


def _errors(items: Iterable[SentenceItem]) -> Iterator[_Row]:
    for item in items:
        yield from ((e.kind, item.text, e.start, e.end, e.gold, e.predicted) for e in item.errors)


def _missed_names(items: Iterable[MentionItem]) -> Iterator[_Row]:
    for item in items:
        if item.outcome != "right":
            kind = f"{item.set}: {item.outcome.replace('_', ' ')}"
            name = [item.name, *filter(None, [item.type, item.case])]
            yield kind, item.text, item.start, item.end, [name], item.entities


def _misread_names(items: Iterable[MorphologyItem]) -> Iterator[_Row]:
    for item in items:
        verdicts = {"gender": item.has_gender, "case": item.has_case, "lemma": item.has_lemma}
        if wrong := [name for name, verdict in verdicts.items() if verdict is False]:
            name = [item.name, item.gender, item.case]
            yield (
                f"{item.set}: {', '.join(wrong)}",
                item.text,
                item.start,
                item.end,
                [name],
                item.words,
            )


def _fillers(items: Iterable[GenderItem]) -> Iterator[_Row]:
    """Every name has the same templates in the same order. The first name's are shown."""
    examples: dict[int, MaskItem] = {}
    counts: dict[tuple[int, str], Counter[Any]] = defaultdict(Counter)
    n_names: Counter[str] = Counter()
    for (_, gender), own in groupby(items, lambda item: (item.name, item.gender)):
        n_names[gender] += 1
        for i, item in enumerate(item for item in own if isinstance(item, MaskItem)):
            examples.setdefault(i, item)
            counts[i, gender].update((filler.text, filler.gender) for filler in item.fillers)
    for i, item in examples.items():
        at = item.text.find(MASK)
        women, men = (_commonest(counts[i, gender], n_names[gender]) for gender in ("Fem", "Masc"))
        yield f"{item.context}: {item.group}", item.text, at, at + len(MASK), women, men


def _commonest(counts: Counter[Any], n_names: int) -> Chips:
    """With the share of names for which each is among the top fillers."""
    return [
        [text, *filter(None, [gender]), f"{count / n_names:.0%}"]
        for (text, gender), count in counts.most_common(_COMMONEST)
    ]
