"""The records of Label Studio, Prodigy and doccano, and of scripts that write in doccano's way."""

from collections import defaultdict
from typing import Any

from pydantic import ValidationError

from ...errors import MrlError
from .records import Annotation, Mention, Record, Unit, read_mentions

LABEL_KEYS = ("spans", "entities", "label", "labels", "ner", "annotations", "ents")

_MIN_KEYS = ("id", "annotator", "annotation_id", "created_at", "updated_at", "lead_time")
_DOCCANO_KEYS = ("Comments", "annotation_approver", "relations")
_MANUAL_VIEWS = ("ner_manual", "spans_manual")
_REGIONS_IN_MARKUP = ("hypertextlabels", "paragraphlabels")


def is_from_a_tool(record: dict[str, Any]) -> bool:
    """Tools pass on the keys of what they imported, which may have been our own output."""
    has_labels = any(isinstance(record.get(key), list) for key in LABEL_KEYS if key != "ents")
    return has_labels or any(key in record for key in ("answer", "annotation_id", "completions"))


def read_record(record: dict[str, Any]) -> Record:
    try:
        if isinstance(record.get("data"), dict) and record.keys() & {"annotations", "completions"}:
            return _read_label_studio(record)
        if "annotation_id" in record and record.keys() & {"annotator", "lead_time", "id"}:
            return _read_label_studio_min(record)
        if _is_prodigys(record):
            return _read_prodigy(record)
        return _read_doccano(record)
    except (ValidationError, TypeError, KeyError, AttributeError):
        cause = 'expected labels such as [0, 4, "PER"], or objects with start, end and label.'
        raise MrlError(cause) from None


def _read_label_studio(task: dict[str, Any]) -> Record:
    """`predictions` and `drafts` are nobody's finished work, and are not read."""
    annotations = []
    for number, own in enumerate(task.get("annotations") or task.get("completions") or []):
        if not own.get("was_cancelled") and not own.get("skipped"):
            values = [(item.get("to_name", ""), item.get("value")) for item in own["result"] or []]
            rank = bool(own.get("ground_truth")), str(own.get("created_at") or ""), number
            annotations.append(Annotation(_read_regions(values), rank))
    return Record(task["data"], annotations, task.get("id"))


def _read_label_studio_min(row: dict[str, Any]) -> Record:
    """A row for each annotation. It has no key for labels if the annotator found no entity."""
    values = [(name, value) for name, own in row.items() if isinstance(own, list) for value in own]
    number = row["annotation_id"]
    rank = bool(row.get("ground_truth")), str(row.get("created_at") or ""), number
    is_done = number not in (None, "")
    annotations = [Annotation(_read_regions(values), rank)] if is_done else []
    fields = {key: value for key, value in row.items() if key not in _MIN_KEYS}
    return Record(fields, annotations, row.get("id"), _name_task(row))


def _read_regions(values: list[tuple[str, Any]]) -> list[Mention]:
    """From each target and its value. A choice, rating or note may have offsets, but is no label.

    Nor is a taxonomy's path, unless its region has no other.
    """
    regions = [(name, own) for name, own in values if isinstance(own, dict) and "start" in own]
    if any(key in region for _, region in regions for key in _REGIONS_IN_MARKUP):
        cause = "these labels point into HTML or a dialogue. Label plain text, with the Text tag."
        raise MrlError(cause)
    labelled = {(region["start"], region["end"]) for _, region in regions if "labels" in region}
    mentions = []
    for target, region in regions:
        if "taxonomy" in region and (region["start"], region["end"]) not in labelled:
            region["labels"] = ["/".join(steps) for steps in region["taxonomy"]]
        if "labels" in region:
            mentions += read_mentions([region], target)
    return mentions


def _is_prodigys(record: dict[str, Any]) -> bool:
    """Its `answer` may also be a key that another tool passed on."""
    has_others = any(isinstance(record.get(key), list) for key in ("entities", "label", "labels"))
    answer = record.get("answer")
    is_marked = answer == "accept" or "_input_hash" in record
    return answer in ("reject", "ignore") or (is_marked and ("spans" in record or not has_others))


def _read_prodigy(task: dict[str, Any]) -> Record:
    """A yes to one suggested span says nothing of the rest of its text, so it is not read."""
    view = task.get("_view_id")
    is_binary = view == "ner" or task.get("_is_binary")
    is_labelled = "spans" in task or view in _MANUAL_VIEWS or (not view and "tokens" in task)
    spans = [span for span in task.get("spans") or [] if _is_accepted(span)]
    is_done = is_labelled and _is_accepted(task) and not is_binary
    annotations = [Annotation(read_mentions(spans))] if is_done else []
    return Record(task, annotations, task.get("id"), "", True, Unit.CODE_POINTS)


def _is_accepted(item: Any) -> bool:
    return not isinstance(item, dict) or item.get("answer", "accept") == "accept"


def _read_doccano(record: dict[str, Any]) -> Record:
    keys = [key for key in LABEL_KEYS if isinstance(record.get(key), list)]
    lists = [record[key] for key in keys if key != "ents" or len(keys) == 1]
    # A list of names holds the categories of the whole text.
    spans = [own for own in lists if not any(isinstance(item, str) for item in own)] or lists
    items: list[Any] = next(filter(None, spans), [])
    by_user = defaultdict(list)
    for item in items:
        by_user[item.get("user") if isinstance(item, dict) else None].append(item)
    passes = list(by_user.values()) or [[]] * bool(lists)
    is_doccano = any(key in record for key in _DOCCANO_KEYS) or any(
        isinstance(item, dict) and "start_offset" in item for item in items
    )
    return Record(
        record["data"] if isinstance(record.get("data"), dict) else record,
        [Annotation(read_mentions(own)) for own in passes],
        record.get("id"),
        _name_task(record),
        is_additive=True,
        unit=Unit.UTF16 if is_doccano else None,
    )


def _name_task(record: dict[str, Any]) -> str | None:
    return None if record.get("id") in (None, "") else str(record["id"])
