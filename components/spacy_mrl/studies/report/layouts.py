"""Which rows a task's table has, and the published figures beside them."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ...formats.yaml_files import read_yaml
from ..results.folder import TaskResults
from ..results.kinds import CorpusResult, GenderResult, MorphologyResult, ProbeResult, Result

_HEADLINES = (
    "mset_pos_f",
    "morpheme_ents_f",
    "mset_seg_f",
    "aligned_las_f",
    "ents_f",
    "cats_accuracy",
    "feminine_rate_all",
    "substituted_accuracy_all",
    "substituted_right_all",
)
_STUDIES: dict[type, str] = {GenderResult: "sr-gender", MorphologyResult: "sr-morphology"}
_TOKEN_HEADLINES = ("pos_acc", "tag_acc", "ents_f")
_NO_SEGMENTS = "The baseline can't segment: only the token rows measure it on its own terms."


class Row(NamedTuple):
    label: str
    key: str
    published: tuple[float | None, ...]
    """In per cent, one for each of the layout's `published`."""


class Layout(NamedTuple):
    study: str
    published: list[str]
    rows: list[Row]
    note: str
    headline: Row | None
    """The main one of the rows that were scored."""
    token_headline: Row | None
    """If a baseline that can't segment is scored on segments, the main row that it can win."""


def find_layout(task: TaskResults) -> Layout:
    """Without the rows that have no figure."""
    results = [system.result for system in task.scored]
    keys = [key for result in results for key in result.scores if result.figure(key) is not None]
    is_own = any(isinstance(result, GenderResult) and result.own_templates for result in results)
    found = None if is_own else _read_layouts().get(task.name)
    found = found if found and task.name != "other" else _own_layout(task, keys)
    blanks = [None] * len(found["published"])
    rows = [
        Row(label, key, (*published, *blanks)[: len(blanks)])
        for label, key, *published in found["rows"]
        if published or key in keys
    ]
    scored = {row.key: row for row in rows if row.key in keys}
    # A study's table has a main score, and nothing else stands in for it.
    preferred = (*_HEADLINES, *(() if found["published"] else scored))
    headline = next((scored[key] for key in preferred if key in scored), None)
    note, fair = found["note"], None
    if any(system.is_baseline and _has_segments(system.first) for system in task.scored):
        note = f"{note} {_NO_SEGMENTS}".strip()
        fair = next((scored[key] for key in _TOKEN_HEADLINES if key in scored), None)
    return Layout(found["study"], found["published"], rows, note, headline, fair)


def _has_segments(result: Result) -> bool:
    test = result.data.splits["test"] if isinstance(result, CorpusResult) else None
    return test is not None and test.morphemes > test.tokens


@cache
def _read_layouts() -> Any:
    return read_yaml(Path(__file__).parent / "data" / "layouts.yml")


def _own_layout(task: TaskResults, keys: list[str]) -> Any:
    """For a task that neither study has: the rows that we know of, or else one for each score."""
    layouts, first = _read_layouts(), task.scored[0].first if task.scored else None
    if not isinstance(first, ProbeResult):
        if any(key in keys for _, key in layouts["other"]["rows"]):
            return layouts["other"]
        return layouts["other"] | {"rows": [(key, key) for key in dict.fromkeys(keys)], "note": ""}
    study = _STUDIES.get(type(first), "sr-names")
    labels = {key: label for label, key, *_ in layouts[study]["rows"]}
    groups = (key for key in keys if key.startswith(first.main_score) and key not in labels)
    labels |= {key: key.removeprefix(first.main_score) for key in groups}
    unit = "sentences" if first.by_sentence else "names"
    rows = [(label, key) for key, label in labels.items()]
    return layouts["other"] | {"rows": rows, "note": f"Intervals are 95%, from resampling {unit}."}
