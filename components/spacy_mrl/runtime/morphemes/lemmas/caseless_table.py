"""Lemmas by look-up, whatever the capitals of the form."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain, zip_longest
from typing import Any

from ....characters import fold_case
from ....doc.morpheme import Morpheme
from ..edit_scripts import EditScript, derive_scripts
from .alphabet import LemmaAlphabet

SUFFIX_SIZES = (4, 3, 2, 1, 0)
_SCRIPTS_A_CONTEXT = 3

Context = tuple[str, str, str | None]
"""A suffix, a POS and features, where None stands for any."""
Edit = tuple[str, str, str, str, bool]
"""The last fields of an `EditScript`."""


class CaselessLemmaTable:
    """A form's commonest lemma for its POS. A new form is edited as those with its suffix are.

    Of the edits that fit, one that gives a known lemma comes first.
    """

    def __init__(self, spec: dict[str, Any]) -> None:
        self._known = {(form, pos): lemma for form, pos, lemma in spec["known"]}
        self._lemmas = {(fold_case(lemma), pos) for _, pos, lemma in spec["known"]}
        self._alphabet = LemmaAlphabet((form, lemma) for form, _, lemma in spec["known"])
        self._lower_case_pos = frozenset(spec["lower_case_pos"])
        self._edits: dict[Context, tuple[Edit, ...]] = {}
        for suffix, pos, feats, *edit in spec["scripts"]:
            self._edits[suffix, pos, feats] = (*self._edits.get((suffix, pos, feats), ()), (*edit,))

    @staticmethod
    def learn(morphemes: Iterable[Morpheme]) -> dict[str, Any]:
        counts = Counter((m.form, m.pos, m.feats, m.lemma) for m in morphemes)
        lemmas: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        lowered = Counter[str]()
        for (form, pos, _, lemma), count in counts.items():
            lemmas[fold_case(form), pos][lemma] += count
            if form.istitle():
                lowered[pos] += 1 if lemma.islower() else -1
        return {
            "known": [[*key, found.most_common(1)[0][0]] for key, found in lemmas.items()],
            "lower_case_pos": sorted(+lowered),
            "scripts": [[*context, *edit] for context, edit, _ in learn_edits(counts)],
        }

    def look_up(self, form: str, pos: str, feats: str) -> str:
        folded = fold_case(form)
        if (lemma := self._known.get((folded, pos))) is not None:
            return lemma
        lemma = self._guess(folded, pos, feats)
        if folded == form or (pos in self._lower_case_pos and (form.istitle() or form.isupper())):
            return lemma
        return copy_capitals(form, lemma)

    def _guess(self, form: str, pos: str, feats: str) -> str:
        first, found = "", map(self._edits.get, list_contexts(form, pos, feats))
        for edit in dict.fromkeys(chain.from_iterable(filter(None, found))):
            strip_start, add_start, strip_end, add_end, _ = edit
            stem = form[len(strip_start) : len(form) - len(strip_end)]
            if stem and form.endswith(strip_end) and form.startswith(strip_start):
                lemma = add_start + stem + add_end
                is_known = (lemma, pos) in self._lemmas
                if (is_known or not first) and self._alphabet.allows(form, lemma):
                    if is_known:
                        return lemma
                    first = lemma
        return first or form


def learn_edits(words: Iterable[tuple[str, str, str, str]]) -> list[tuple[Context, Edit, float]]:
    """From (form, POS, features, lemma): each context's commonest edits, with their shares."""
    scripts: dict[Context, Counter[EditScript]] = defaultdict(Counter)
    folded = {(fold_case(form), *tags, fold_case(lemma)) for form, *tags, lemma in words}
    for form, pos, feats, lemma in sorted(folded):
        derived = list(derive_scripts(form, (lemma,)))
        for context in dict.fromkeys(list_contexts(form, pos, feats)):
            scripts[context].update(derived)
    return [
        (context, script[2:], count / (found.total() + 1))
        for context, found in scripts.items()
        for script, count in found.most_common(_SCRIPTS_A_CONTEXT)
        if count > 1
    ]


def copy_capitals(form: str, lemma: str) -> str:
    if form.isupper():
        return lemma.upper()
    pairs = zip_longest(form, lemma, fillvalue="")
    return "".join(own if fold_case(own) == new else new for own, new in pairs)


def list_contexts(form: str, pos: str, feats: str) -> list[Context]:
    """The most telling first."""
    suffixes = [form[-size:] if size else "" for size in SUFFIX_SIZES]
    return [(suffix, pos, features) for features in (feats, None) for suffix in suffixes]
