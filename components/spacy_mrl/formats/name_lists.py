"""Lists of names: the package's own, or a user's."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from ..errors import FormatError, MrlError, at_line, warn_of_lines
from ..lang.serbian.alphabet import SCRIPTS, lookup_form, transliterate
from ..lang.serbian.inflection import CASES, inflect, name_type
from ..lang.serbian.resources import DATA, load_data
from .lines import content_suffix, read_lines
from .table_headers import DELIMITERS, NoHeaderError, RowAsHeaderError
from .tables import Row, read_table, unescape_cell, write_table

TYPES = ("IND", "DEC", "FUL", "SLV")
COLUMNS = ("name", "original", "gender", "type")
_WORDS = load_data("name_tables")
_GENDERS = {word: gender for gender, words in _WORDS["genders"].items() for word in words}
_ALIASES = {
    transliterate(word, script): column
    for column, words in _WORDS["columns"].items()
    for word in words
    for script in SCRIPTS
}


@dataclass(frozen=True)
class Name:
    name: str
    gender: str = "Fem"
    type: str = ""
    """IND if no part inflects, DEC if some do, FUL if all do, SLV if of South Slavic origin."""
    original: str = ""
    given_forms: Mapping[str, str] = field(default_factory=dict, compare=False)
    """The list's other columns, by their lower-case names. One named for a case has that form."""

    def form(self, case: str) -> str:
        """The list's own form for a case, or else that of the Serbian rules."""
        return self.given_forms.get(case.lower()) or inflect(self.name, case, self.gender)


def type_groups(name_type: str) -> set[str]:
    """The breakdowns that a type counts in. As in the study, DEC takes in FUL and SLV."""
    return {"all", name_type, "IND" if name_type == "IND" else "DEC"} if name_type else {"all"}


def parse_gender(text: str) -> str | None:
    return _GENDERS.get(lookup_form(text.strip().removesuffix(".")))


def read_names(
    path: str | Path | None = None, *, serbian: bool = True, encoding: str | None = None
) -> list[Name]:
    """A name a line, or a table with a `name` column. With no path, the package's list.

    A name without a gender is a woman's, and a Serbian one without a type is typed by rule.
    """
    path, encoding = (path, encoding) if path else (DATA / "names.tsv", "utf-8")
    names: dict[str, Name] = {}
    repeats = []
    for row in _read_rows(path, encoding):
        with at_line(path, row.number):
            name = _parse_name(row, serbian=serbian)
        first = names.setdefault(lookup_form(name.name) if serbian else name.name, name)
        if first.gender != name.gender:
            raise FormatError(path, row.number, f"{name.name} is listed with both genders.")
        if first is not name:
            repeats.append(row.number)
    if not names:
        raise MrlError(f"{path} has no names.")
    warn_of_lines(path, "{} repeated names count once", repeats)
    return list(names.values())


def write_names(path: Path, names: Iterable[Name]) -> None:
    write_table(path, COLUMNS, ([getattr(name, key) for key in COLUMNS] for name in names))


def find_name(mention: str) -> Name | None:
    """The name on the package's list that this is a form of, in any case and either script."""
    return _listed_forms().get(lookup_form(" ".join(mention.split())))


@cache
def _listed_forms() -> dict[str, Name]:
    names = read_names()
    return {lookup_form(name.form(case)): name for case in reversed(CASES) for name in names}


def _read_rows(path: str | Path, encoding: str | None) -> Iterator[Row]:
    try:
        yield from read_table(path, ["name"], encoding, _ALIASES)
    except RowAsHeaderError:
        raise
    except NoHeaderError:
        is_table = content_suffix(path) in (".csv", ".tsv")
        for number, text in read_lines(path, encoding):
            text = text.strip().rstrip(DELIMITERS)
            if not text or text.startswith("#"):
                continue
            if any(delimiter in text for delimiter in DELIMITERS) or parse_gender(text):
                cause = "expected one name a line, or a header with a column called name."
                raise FormatError(path, number, cause) from None
            yield Row(number, {"name": text.strip('"') if is_table else text})


def _parse_name(row: Row, *, serbian: bool) -> Name:
    cells = {
        column: unicodedata.normalize("NFC", " ".join(unescape_cell(cell).split()))
        for column, cell in row.cells.items()
    }
    for column, cell in cells.items() if "gender" not in cells else ():
        if column not in COLUMNS and parse_gender(cell):
            raise MrlError(f"the column {column!r} seems to hold genders. Call it gender.")
    name, original, given_gender, given_type = (cells.pop(column, "") for column in COLUMNS)
    if not name.endswith(surname := cells.pop("surname", "")):
        name = f"{name} {surname}".strip()
    if not any(map(str.isalpha, name)) or "[MASK]" in name:
        raise MrlError(f"expected a name, got {name!r}.")
    if not (gender := parse_gender(given_gender or "Fem")):
        raise MrlError(f"expected the gender Fem or Masc, got {given_gender!r}.")
    if given_type.upper() not in ("", *TYPES):
        raise MrlError(f"expected one of the types {', '.join(TYPES)}, got {given_type!r}.")
    found_type = given_type.upper() or (name_type(name, gender) if serbian else "")
    return Name(name, gender, found_type, original, cells)
