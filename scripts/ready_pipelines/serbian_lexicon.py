"""Make Serbian's lexicon: every name in every case, and common words in both dialects."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence

from spacy_mrl.characters import count_shared
from spacy_mrl.doc.morpheme import Entry
from spacy_mrl.lang.serbian.alphabet import without_diacritics
from spacy_mrl.lang.serbian.inflection import CASES, inflect
from spacy_mrl.lang.serbian.places import decline_place

from .ekavian import respell

_RARE_FORM = re.compile(
    "^naj|(oga|omu|ome|ega|emu|ijeg|ijem|ijih|ijim|ijima|ijoj|ijom|ahu|asmo|aste)$"
)
_MAX_EDIT = 5


def choose_croatian(
    entries: Sequence[Entry], ekavian: Mapping[str, str], met: Container[str]
) -> Iterator[Entry]:
    """The words that text has in some form, without their rarest forms. Most never occur."""
    respelt = [
        (e, Entry(respell(e.form, lemma), lemma) if (lemma := ekavian.get(e.lemma)) else e)
        for e in entries
    ]
    used = {old.lemma for old, new in respelt if old.form in met or new.form in met}
    for old, new in respelt:
        if new.form in met or (old.lemma in used and not _RARE_FORM.search(new.form)):
            yield new
        if old.form != new.form and old.form in met:
            yield old


def make_lexicon(words: Sequence[Entry], names: Iterable[Entry]) -> Iterator[Entry]:
    """A form that has diacritics is listed without them too."""
    classes = {e.lemma: e.labels for e in words if e.labels in (("NOUN",), ("VERB",))}
    described = (
        e._replace(labels=(*(e.labels or classes.get(e.lemma, ())), *_describe(e))) for e in words
    )
    merged: dict[tuple[str, str, str], set[str]] = defaultdict(set)
    for form, lemma, labels in (*described, *(e for name in set(names) for e in _decline(name))):
        gender = next((label for label in labels if label.startswith("Gender")), "")
        merged[form.lower(), lemma, gender].update(labels)
    for (form, lemma, _), own in sorted(merged.items()):
        yield Entry(form, lemma, tuple(sorted(own)))
        if not form.isascii():
            yield Entry(without_diacritics(form), lemma, tuple(sorted(own)))


def _describe(entry: Entry) -> tuple[str, ...]:
    """Most lists have no tags, but how a form differs from its lemma tells much of them."""
    form, lemma = entry.form.lower(), entry.lemma.lower()
    n_shared = count_shared(form, lemma)
    edit = f"-{form[n_shared:]} +{lemma[n_shared:]}"
    is_regular = len(form) - n_shared <= _MAX_EDIT
    return (
        edit if is_regular else "irregular",
        f"...{lemma[-2:]}",
        *["capital"] * (lemma != entry.lemma),
    )


def _decline(name: Entry) -> Iterator[Entry]:
    kind, cases = name.labels[0], (*CASES, "Loc")
    if kind.endswith("places"):
        for words in decline_place(name.form, is_native=kind == "places"):
            for word, case in ((word, case) for word in words for case in cases):
                if not word.is_adjective:
                    tags = f"Gender={word.gender}", f"Number={word.number}", f"Case={case}"
                    place = "place" if len(words) == 1 else "part of a place"
                    own = f"place {word.gender} {word.number}", f"place {case}"
                    yield Entry(word.forms[case], word.lemma, ("PROPN", place, *own, *tags))
        return
    gender = "Fem" if kind == "women" else "Masc"
    for case in cases if " " not in name.form else ():
        labels = (
            "PROPN",
            kind,
            f"{kind} {case}",
            f"Gender={gender}",
            f"Case={case}",
            "Number=Sing",
        )
        yield Entry(inflect(name.form, case, gender), name.form, labels)
