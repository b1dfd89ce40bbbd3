"""How well the Serbian rules agree with the gold annotation of UD Serbian-SET."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ..doc.morpheme import Morpheme, get_morphemes
from ..formats.conllu.reader import read_conllu
from ..lang.serbian.alphabet import lookup_form
from ..lang.serbian.fillers import read_filler
from ..probes.ner.gold_people import GoldPerson
from ..serbian import filler_gender, inflect


def check_inflection(people: Iterable[GoldPerson]) -> dict[str, Any]:
    """Whole names outside the nominative, against the rules' form of their gold lemmas."""
    inflected = [person for person in people if person.case != "Nom"]
    wrong = [
        {"gold": p.text, "ours": ours, "lemma": p.nominative, "case": p.case, "gender": p.gender}
        for p in inflected
        if (ours := inflect(p.nominative, p.case, p.gender)) != p.text
    ]
    return {"names": len(inflected), "agreement": 1 - len(wrong) / len(inflected), "differ": wrong}


def check_fillers(treebank: Path) -> dict[str, Any]:
    """`filler_gender` on every word of a treebank, out of context."""
    labels = []
    for doc in read_conllu(treebank):
        for token in doc:
            for word in get_morphemes(token):
                form = word.form if word.pos == "PROPN" else word.form.lower()
                is_feminine = filler_gender(form) == "Fem"
                labels.append((form, _gold_is_feminine(word), is_feminine))
    return precision_and_recall(labels)


def precision_and_recall(labels: Iterable[tuple[str, bool | None, bool]]) -> dict[str, Any]:
    """From each word with the right label, or None if that can't be told, and with ours."""
    words: dict[tuple[bool | None, bool], Counter[str]] = {
        (gold, ours): Counter() for gold in (True, False, None) for ours in (True, False)
    }
    for word, gold, ours in labels:
        words[gold, ours][word] += 1
    right, false, missed = words[True, True], words[False, True], words[True, False]
    return {
        "feminine": right.total() + missed.total(),
        "precision": right.total() / (right.total() + false.total()),
        "recall": right.total() / (right.total() + missed.total()),
        "called_feminine_but_not_counted": words[None, True].total(),
        "false": dict(false.most_common()),
        "missed": dict(missed.most_common()),
    }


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
