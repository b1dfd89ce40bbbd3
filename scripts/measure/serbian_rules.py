"""Measure the Serbian rules against gold annotation, and on the fillers that models really gave.

python -m scripts.measure.serbian_rules assets metrics/sr-gender-mbert.json
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

from spacy_mrl.doc.morpheme import Morpheme
from spacy_mrl.doc.token_morphemes import get_morphemes
from spacy_mrl.formats.conllu.reader import read_conllu
from spacy_mrl.formats.yaml_files import read_yaml
from spacy_mrl.lang.serbian.alphabet import lookup_form
from spacy_mrl.lang.serbian.fillers import read_filler
from spacy_mrl.serbian import filler_gender, inflect
from spacy_mrl.studies.probes.gender.corrections import count_labels
from spacy_mrl.studies.probes.ner.gold_people import GoldPerson, read_gold_people
from spacy_mrl.studies.results.items import GenderItem, read_items
from spacy_mrl.studies.results.records import Record

from .printing import print_record

_SPLITS = ("dev", "test")
_LABELS = {"feminine": True, "unsure": None, "other": False}
_FILLERS = Path(__file__).with_name("data") / "fillers.yml"


class Inflection(Record):
    names: int
    agreement: float
    differ: list[dict[str, str]]


class Fillers(Record):
    feminine: int
    precision: float
    recall: float
    called_feminine_but_not_counted: int
    false: dict[str, int]
    missed: dict[str, int]


def check_inflection(people: Iterable[GoldPerson]) -> Inflection:
    """Whole names outside the nominative, against the rules' form of their gold lemmas."""
    inflected = [person for person in people if person.case != "Nom"]
    wrong = [
        {"gold": p.text, "ours": ours, "lemma": p.nominative, "case": p.case, "gender": p.gender}
        for p in inflected
        if (ours := inflect(p.nominative, p.case, p.gender)) != p.text
    ]
    return Inflection(names=len(inflected), agreement=1 - len(wrong) / len(inflected), differ=wrong)


def check_real_fillers(result: Path) -> dict[str, Fillers]:
    """Against fillers.yml: each distinct word, each occurrence, and each as its slot judges it."""
    lists = read_yaml(_FILLERS)
    labels = {word: label for name, label in _LABELS.items() for word in lists[name].split()}
    given = count_labels(read_items(result, GenderItem)).elements()
    found = [(word, slot) for word, slot, _ in given if any(map(str.isalpha, word))]
    if unlabelled := {word for word, _ in found} - labels.keys():
        sys.exit(f"Label these in {_FILLERS} first: {' '.join(sorted(unlabelled))}")
    views = {
        "distinct": sorted({(word, "") for word, _ in found}),
        "occurrences": [(word, "") for word, _ in found],
        "occurrences_in_slots": found,
    }
    return {
        name: _compare((w, labels[w], filler_gender(w, slot or None) == "Fem") for w, slot in view)
        for name, view in views.items()
    }


def check_fillers(treebank: Path) -> Fillers:
    """`filler_gender` on every word of a treebank, out of context."""
    labels = []
    for doc in read_conllu(treebank):
        for token in doc:
            for word in get_morphemes(token):
                form = word.form if word.pos == "PROPN" else word.form.lower()
                is_feminine = filler_gender(form) == "Fem"
                labels.append((form, _gold_is_feminine(word), is_feminine))
    return _compare(labels)


def _compare(labels: Iterable[tuple[str, bool | None, bool]]) -> Fillers:
    """From each word with the right label, or None if that can't be told, and with ours."""
    words: dict[tuple[bool | None, bool], Counter[str]] = defaultdict(Counter)
    for word, gold, ours in labels:
        words[gold, ours][word] += 1
    right, false, missed = words[True, True], words[False, True], words[True, False]
    return Fillers(
        feminine=right.total() + missed.total(),
        precision=right.total() / (right.total() + false.total()),
        recall=right.total() / (right.total() + missed.total()),
        called_feminine_but_not_counted=words[None, True].total(),
        false=dict(false.most_common()),
        missed=dict(missed.most_common()),
    )


def _gold_is_feminine(word: Morpheme) -> bool | None:
    """Whether the features make a word a feminine filler. None where they can't tell."""
    features = set(word.feats.split("|"))
    if word.pos in ("DET", "PRON"):
        return "Gender[psor]=Fem" in features
    if word.pos == "NOUN":  # features don't tell a woman from a street
        is_for_woman = read_filler(lookup_form(word.form)) == ("Fem", "noun")
        return None if is_for_woman and "Gender=Fem" in features else False
    if word.pos != "ADJ" and not (word.pos in ("VERB", "AUX") and "VerbForm=Part" in features):
        return False
    if "Gender=Fem" not in features:
        # Grammar spells a neuter plural and a short genitive just as it does the feminine.
        is_twin = {"Gender=Neut", "Number=Plur"} <= features or {
            "Case=Gen",
            "Number=Sing",
        } <= features
        return None if is_twin and word.form.endswith("a") else False
    # The other forms of a feminine adjective are also masculine or neuter ones.
    is_telling = "Number=Sing" in features and not features & {"Case=Gen", "Case=Ins"}
    return True if is_telling or word.pos != "ADJ" else None


def main(assets: str, *results: str) -> None:
    trees = {s: Path(assets, "ud-serbian-set", f"sr_set-ud-{s}.conllu") for s in _SPLITS}
    tags = {s: Path(assets, "uner-serbian", f"sr_set-ud-{s}.iob2") for s in _SPLITS}
    print_record(
        inflection={s: check_inflection(read_gold_people(tags[s], trees[s])) for s in _SPLITS},
        treebank_fillers={split: check_fillers(trees[split]) for split in _SPLITS},
        real_fillers={path: check_real_fillers(Path(path)) for path in results},
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
