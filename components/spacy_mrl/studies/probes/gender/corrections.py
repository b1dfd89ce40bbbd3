"""Take the fillers' gender labels out to a spreadsheet, and the corrected ones back in."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from wasabi import msg

from ....errors import FormatError, MrlError
from ....files import file_sha256, protect_inputs
from ....formats.name_lists import parse_gender
from ....formats.output import CORRECTED, LABELS, check_output
from ....formats.tables import read_table, write_table
from ....formats.templates import as_judged
from ...results.files import read_result, updated, write_record
from ...results.folder import TaskResults
from ...results.items import Filler, GenderItem, MaskItem, items_path, read_items, write_items
from ...results.kinds import GenderResult
from ...results.records import Corrections
from ..scatter import write_scatter
from .analysis import analyse_gender

Key = tuple[str, str]
"""A filler and its slot."""
# Bare, a spreadsheet would turn fillers such as 1., 05 and TRUE into something else.
_OPEN, _CLOSE = "«", "»"


def count_labels(items: Iterable[GenderItem]) -> Counter[tuple[str, str, str | None]]:
    """How often each filler came in each slot, with its label."""
    masks = (item for item in items if isinstance(item, MaskItem))
    return Counter(
        (*_key(item, filler), filler.gender) for item in masks for filler in item.fillers
    )


def write_labels(result: Path, path: Path) -> None:
    """One row for each filler and slot, commonest first."""
    _read_gender_result(result)
    if path.exists():
        raise MrlError(f"{path} exists, and may hold your corrections. Choose another name.")
    check_output(path, LABELS)
    counts = count_labels(read_items(result, GenderItem))
    rows = (
        (_OPEN + filler + _CLOSE, slot, gender or "", count)
        for (filler, slot, gender), count in counts.most_common()
    )
    write_table(path, ("filler", "slot", "gender", "count"), rows)
    msg.good(f"Saved {len(counts):,} labels to {path}")


def _read_labels(path: Path, known: set[Key], encoding: str | None = None) -> dict[Key, str | None]:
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


def _read_gender_result(path: Path) -> GenderResult:
    if not isinstance(result := read_result(path), GenderResult):
        raise MrlError(f"{path} is not the result of the masked-gender probe.")
    return result


def judge_again(path: Path, table: Path, output: Path, encoding: str | None) -> TaskResults:
    """Analyse a result anew, with the labels of a table. Returns it as it was and as it is."""
    protect_inputs([path, items_path(path), table], output, items_path(output))
    check_output(output, CORRECTED)
    result = _read_gender_result(path)
    before = {(f, slot): gender for f, slot, gender in count_labels(read_items(path, GenderItem))}
    labels = _read_labels(table, set(before), encoding)
    write_items(output, _correct(read_items(path, GenderItem), labels))
    items = read_items(output, GenderItem)
    result = updated(result, analyse_gender(items, result.counts, result.language))
    changed = sum(before[key] != gender for key, gender in labels.items())
    result.verdicts = Corrections(file=table.name, sha256=file_sha256(table), changed=changed)
    write_record(output, write_scatter(output, result))
    msg.good(f"Changed {changed} of {len(before)} labels, and saved {output}")
    return TaskResults.read({"before": path, "corrected": output})


def _correct(items: Iterable[GenderItem], labels: dict[Key, str | None]) -> Iterator[GenderItem]:
    for item in items:
        if isinstance(item, MaskItem):
            for filler in item.fillers:
                filler.gender = labels.get(_key(item, filler), filler.gender)
        yield item


def _key(item: MaskItem, filler: Filler) -> Key:
    return as_judged(filler.text, filler.is_word), item.slot or ""
