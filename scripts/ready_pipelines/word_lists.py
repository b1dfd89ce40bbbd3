"""Read the lists of words and names that a recipe makes its lexicon from.

A name is an entry with no lemma, whose first label is its kind, as `Names` has them.
"""

import csv
import gzip
import json
import pickle
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

import regex
import yaml

from spacy_mrl.doc.building import neutral_vocab
from spacy_mrl.doc.morpheme import Entry
from spacy_mrl.formats.docbin import read_docbin
from spacy_mrl.formats.lines import read_lines

from .recipe import WordList

_CASES = dict(zip("ngdavli", ("Nom", "Gen", "Dat", "Acc", "Voc", "Loc", "Ins"), strict=True))
_UNIMORPH = {
    "MASC": "Gender=Masc", "FEM": "Gender=Fem", "SG": "Number=Sing", "PL": "Number=Plur",
    "1": "Person=1", "2": "Person=2", "3": "Person=3", "PST": "Tense=Past", "PRS": "Tense=Pres",
    "FUT": "Tense=Fut", "IMP": "Mood=Imp", "NFIN": "VerbForm=Inf", "V": "VERB", "N": "NOUN",
}  # fmt: skip
_HOME_COUNTRIES = {"he": ("IL",), "sr": ("RS", "BA", "HR", "ME", "MK", "SI")}
_SPELLINGS = {
    "he": regex.compile(r"[א-ת][א-ת']+(?:[ -][א-ת][א-ת']+){0,2}"),
    "sr": regex.compile(r"(?:[A-PR-VZČĆĐŠŽ][a-pr-vzčćđšž]{2,} ?){1,2}"),
}
"""Of a plain name. Hebrew's leaves out Yiddish with its marks."""
_COMMON_NAME = 300
"""A given name is drawn once more for each so many people who have it."""
_MAX_WEIGHT = 12


def read_word_list(source: WordList, lang: str) -> Iterator[Entry]:
    for entry in _READERS[source.format](source, lang):
        if entry.lemma or _SPELLINGS[lang].fullmatch(entry.form):
            yield entry


def _read_lines(source: WordList, lang: str) -> Iterator[Entry]:
    return (Entry(line.text.strip(), "", (source.kind,)) for line in read_lines(source.path))


def _read_paradigms(source: WordList, lang: str) -> Iterator[Entry]:
    """Under their labels, lemmas with their forms. Under their kind, names."""
    for labels, group in yaml.load(source.path.read_bytes(), yaml.CBaseLoader).items():
        if isinstance(group, list):
            yield from (Entry(name, "", (labels,)) for name in group)
            continue
        for lemma, forms in group.items():
            yield from (Entry(form, lemma, tuple(labels.split())) for form in forms.split())


def _read_lookups(source: WordList, lang: str) -> Iterator[Entry]:
    return (Entry(*pair) for pair in json.loads(gzip.decompress(source.path.read_bytes())).items())


def _read_docbin(source: WordList, lang: str) -> Iterator[Entry]:
    """Each form's usual reading, in the classes whose lemmas are written as the treebank's are."""
    tokens = (token for doc in read_docbin(source.path, neutral_vocab()) for token in doc)
    counts = Counter((t.lower_, t.lemma_, t.pos_) for t in tokens if t.is_alpha)
    usual = {form: (lemma, pos) for (form, lemma, pos), _ in reversed(counts.most_common())}
    for form, (lemma, pos) in usual.items():
        if pos in ("NOUN", "PROPN", "VERB") and lemma[:2].lower() == form[:2]:
            yield Entry(form, lemma, (pos,))


def _read_srlex(source: WordList, lang: str) -> Iterator[Entry]:
    """Singulars alone. It has each surname under both genders, and each town as a neuter."""
    for form, lemma, tag in (line.text.split("\t") for line in read_lines(source.path)):
        if tag[3:4] == "s" and not (tag[2] == "f" and form == lemma):
            yield Entry(form, lemma, ("PROPN", f"Case={_CASES[tag[4]]}"))


def _read_unimorph(source: WordList, lang: str) -> Iterator[Entry]:
    """A noun with a pronoun's suffix is two morphemes to us."""
    for line in read_lines(source.path):
        lemma, form, features = line.text.split("\t") if line.text else ("", "", "PSS")
        if "PSS" not in features and "MSDR" not in features:
            yield Entry(form, lemma, tuple(filter(None, map(_UNIMORPH.get, features.split(";")))))


def _read_babynames(source: WordList, lang: str) -> Iterator[Entry]:
    with source.path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            weight = min(1 + int(row["total"]) // _COMMON_NAME, _MAX_WEIGHT)
            yield from [Entry(row["name"], "", ("women" if row["sex"] == "F" else "men",))] * weight


def _read_wikidata(source: WordList, lang: str) -> Iterator[Entry]:
    for line in read_lines(source.path):
        if len(words := line.text.partition("\t")[2].split()) == 2:
            yield from (Entry(words[0], "", ("given",)), Entry(words[1], "", ("surnames",)))


def _read_geonames(source: WordList, lang: str) -> Iterator[Entry]:
    """It doesn't say which language a name is in, so a foreign town is taken only in Hebrew."""
    for town in json.loads(source.path.read_bytes()).values():
        is_home = town["countrycode"] in _HOME_COUNTRIES[lang]
        names = town["alternatenames"] if lang == "he" else [town["name"]] * is_home
        yield from (Entry(name, "", ("places" if is_home else "foreign_places",)) for name in names)


class _PlainUnpickler(pickle.Unpickler):
    """It reads Babel's tables without Babel, and runs none of a file's code."""

    def find_class(self, module: str, name: str) -> Any:
        return type(name, (), {"__setstate__": lambda self, state: None})


def _read_cldr(source: WordList, lang: str) -> Iterator[Entry]:
    """Countries are named so often that each is listed several times."""
    with source.path.open("rb") as file:
        tables = _PlainUnpickler(file).load()
    countries = [name for code, name in tables["territories"].items() if code.isalpha()]
    cities = [zone["city"] for zone in tables["time_zones"].values() if "city" in zone]
    yield from (Entry(name, "", ("foreign_places", "country")) for name in countries * 4)
    yield from (Entry(name, "", ("foreign_places",)) for name in cities)


_READERS: dict[str, Callable[[WordList, str], Iterator[Entry]]] = {
    "lines": _read_lines,
    "paradigms": _read_paradigms,
    "lookups": _read_lookups,
    "docbin": _read_docbin,
    "srlex": _read_srlex,
    "unimorph": _read_unimorph,
    "babynames": _read_babynames,
    "wikidata": _read_wikidata,
    "geonames": _read_geonames,
    "cldr": _read_cldr,
}
