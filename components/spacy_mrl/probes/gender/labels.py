"""Take the fillers' gender labels out to a spreadsheet, and the corrected ones back in."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from ...errors import FormatError
from ...formats.name_lists import parse_gender
from ...formats.tables import read_table, write_table
from ...formats.templates import as_judged

Key = tuple[str, str]
"""A filler and its slot."""
# Bare, a spreadsheet would turn fillers such as 1., 05 and TRUE into something else.
_OPEN, _CLOSE = "«", "»"


def count_labels(records: Iterable[dict[str, Any]]) -> Counter[tuple[str, str, str | None]]:
    """How often each filler came in each slot, with its label."""
    return Counter(
        (*_key(record, filler), filler["gender"])
        for record in records
        for filler in record.get("fillers", ())
    )


def write_labels(path: Path, records: Iterable[dict[str, Any]]) -> int:
    """One row for each filler and slot, commonest first. Returns how many."""
    counts = count_labels(records)
    rows = (
        (_OPEN + filler + _CLOSE, slot, gender or "", count)
        for (filler, slot, gender), count in counts.most_common()
    )
    write_table(path, ("filler", "slot", "gender", "count"), rows)
    return len(counts)


def read_labels(path: Path, known: set[Key], encoding: str | None = None) -> dict[Key, str | None]:
    """The labels of a table, which must be on `known` fillers. An empty slot means every slot."""
    exact: dict[Key, str | None] = {}
    for number, cells in read_table(path, ["filler", "gender"], encoding):
        filler, slot = cells["filler"].strip(), cells.get("slot", "").strip().lower()
        if len(filler) > 1 and (filler[0], filler[-1]) == (_OPEN, _CLOSE):
            filler = filler[1:-1]
        gender = parse_gender(given := cells["gender"].strip())
        if gender is None and given.lower() not in ("", "none", "-"):
            raise FormatError(path, number, f"expected Fem, Masc or nothing, got {given!r}.")
        if (filler, slot) not in known and (slot or all(filler != other for other, _ in known)):
            place = f" in the slot {slot!r}" if slot else ""
            raise FormatError(
                path,
                number,
                f"this result has no filler {filler!r}{place}. Is the table another model's, or "
                "was it saved in an encoding that lost letters? Save it as CSV UTF-8.",
            )
        if exact.setdefault((filler, slot), gender) != gender:
            raise FormatError(path, number, f"an earlier row gives {filler!r} another gender.")
    general = {key: exact[key[0], ""] for key in known if (key[0], "") in exact}
    return general | {key: gender for key, gender in exact.items() if key in known}


def correct(
    records: Iterable[dict[str, Any]], labels: dict[Key, str | None]
) -> Iterator[dict[str, Any]]:
    for record in records:
        for filler in record.get("fillers", ()):
            filler["gender"] = labels.get(_key(record, filler), filler["gender"])
        yield record


def _key(record: dict[str, Any], filler: dict[str, Any]) -> Key:
    return as_judged(filler["text"], filler.get("starts_word", True)), record.get("slot") or ""
