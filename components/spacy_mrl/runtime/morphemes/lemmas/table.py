"""Lemmas by look-up, for a network that must be fast."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from ....characters import fold_case
from ....doc.morpheme import Morpheme
from ..edit_scripts import EditScript, derive_scripts
from .alphabet import LemmaAlphabet

_SUFFIX_SIZES = (3, 2, 1, 0)


class LemmaTable:
    """A form's commonest lemma for its POS. A new form is edited as those with its suffix are."""

    def __init__(self, spec: dict[str, Any]) -> None:
        self._alphabet = LemmaAlphabet((form, lemma) for form, _, lemma in spec["known"])
        allows = self._alphabet.allows
        self._known = {(f, pos): lemma for f, pos, lemma in spec["known"] if allows(f, lemma)}
        self._scripts = {
            (suffix, pos, feats): EditScript((), (), *edits)
            for suffix, pos, feats, *edits in spec["scripts"]
        }

    @staticmethod
    def learn(morphemes: Iterable[Morpheme]) -> dict[str, Any]:
        counts = Counter((m.form, m.pos, m.feats, m.lemma) for m in morphemes)
        lemmas: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        scripts: dict[tuple[str, str, str], Counter[EditScript]] = defaultdict(Counter)
        for (form, pos, feats, lemma), count in counts.items():
            lemmas[form, pos][lemma] += count
            for suffix in dict.fromkeys(_suffixes(form)):
                scripts[suffix, pos, feats].update(derive_scripts(form, (lemma,)))
        return {
            "known": [[*key, found.most_common(1)[0][0]] for key, found in lemmas.items()],
            "scripts": [
                [*key, *script[2:]]
                for key, found in scripts.items()
                for script, count in found.most_common(1)
                if count > 1
            ],
        }

    def look_up(self, form: str, pos: str, feats: str) -> str:
        if (lemma := self._known.get((form, pos))) is not None:
            return lemma
        for suffix in _suffixes(form):
            script = self._scripts.get((suffix, pos, feats))
            if script and (found := script.apply(form)) and self._alphabet.allows(form, found[0]):
                return found[0]
        return form


def _suffixes(form: str) -> Sequence[str]:
    folded = fold_case(form)
    return [folded[-size:] if size else "" for size in _SUFFIX_SIZES]
