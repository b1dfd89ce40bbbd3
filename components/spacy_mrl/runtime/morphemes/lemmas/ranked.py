"""Lemmas from the training data, a lexicon and edits, ranked by how each suits the word's tags."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from ....characters import fold_case
from ....doc.morpheme import Morpheme, Tags
from ...word_table import WordTable
from ..lexicon import Lexicon
from .caseless_table import SUFFIX_SIZES, copy_capitals, learn_edits

# What each piece of evidence for a lemma is worth. They were chosen on dev.
_SEEN_WITH_POS = 4.0
_SEEN = 1.5
_LISTED = 4.0
_LISTED_WITH_POS = 2.0
_LISTED_FEATURE = 0.7
_OTHER_GENDER = -4.5
_FIRST_EDIT = 2.0
_LATER_EDIT = -0.3
_EDIT_SHARE = 0.45
"""Times the log of the edit's share in its context."""
_KNOWN_LEMMA = 2.0
_FREQUENCY = 0.3
"""Times the log of the lemma's count."""
_OTHER_CAPITALS = -2.0
_ODD_ENDING = -3.5

_RARE_ENDING = 0.002
_TENTHS = 10

Rows = Sequence[tuple[int, ...]]
Readings = Sequence[tuple[str, frozenset[str]]]


class RankedLemmas:
    """A form that training had with these very tags keeps its commonest lemma."""

    def __init__(self, spec: dict[str, Any]) -> None:
        self._lemmas: list[str] = spec["lemmas"].split("\n")
        self._counts: dict[str, int] = dict(zip(self._lemmas, spec["counts"], strict=False))
        self._tags: list[tuple[str, str]] = list(map(tuple, spec["tags"]))
        self._seen, self._contexts = WordTable(spec["seen"]), WordTable(spec["contexts"])
        self._edits: list[list[str]] = spec["edits"]
        self._endings = {name: frozenset(own) for name, own in spec["endings"].items()}
        self._capitalised = frozenset(spec["capitalised"])
        self._lowered = frozenset(spec["lowered"])

    @staticmethod
    def learn(morphemes: Iterable[Morpheme]) -> dict[str, Any]:
        counts = Counter((m.form, m.pos, m.feats, m.lemma) for m in morphemes)
        seen, lemmas = Counter[tuple[str, ...]](), Counter[str]()
        capitalised, lowered = Counter[str](), Counter[str]()
        endings: dict[str, Counter[str]] = defaultdict(Counter)
        for (form, pos, feats, lemma), count in counts.items():
            seen[fold_case(form), lemma, pos, feats] += count
            lemmas[lemma] += count
            kind = _name_kind(pos, feats)
            capitalised[kind] += lemma[0].isupper() - 4 * lemma[0].islower()
            lowered[kind] += form.istitle() * (1 if lemma.islower() else -1)
            endings[kind][fold_case(lemma[-2:])] += 1
        numbers = {lemma: i for i, lemma in enumerate(lemmas)}
        tags = {own: i for i, own in enumerate(sorted({key[2:] for key in seen}))}
        scripts = learn_edits(counts)
        edits = {edit: i for i, edit in enumerate(dict.fromkeys(own[:4] for _, own, _ in scripts))}
        contexts = (
            (f"{suffix}\t{pos}\t{feats}", edits[edit[:4]], round(-_TENTHS * math.log(share)))
            for (suffix, pos, feats), edit, share in scripts
        )
        rows = ((key[0], numbers[key[1]], tags[key[2:]], n) for key, n in seen.most_common())
        return {
            "lemmas": "\n".join(lemmas),
            "counts": list(lemmas.values()),
            "tags": list(tags),
            "seen": WordTable.pack(rows, 3),
            "edits": list(edits),
            "contexts": WordTable.pack(contexts, 2),
            "endings": {
                kind: [end for end, n in own.items() if n > _RARE_ENDING * own.total()]
                for kind, own in endings.items()
            },
            "capitalised": sorted(+capitalised),
            "lowered": sorted(+lowered),
        }

    def choose(self, forms: Sequence[str], tags: Sequence[Tags], lexicon: Lexicon) -> list[str]:
        folded = list(map(fold_case, forms))
        seen = self._seen.group(folded)
        lemmas = [
            next((self._lemmas[row[0]] for row in rows if self._tags[row[1]] == own[::2]), "")
            for rows, own in zip(seen, tags, strict=True)
        ]
        new = [i for i, lemma in enumerate(lemmas) if not lemma]
        readings = lexicon.list_readings([folded[i] for i in new])
        contexts = [name for i in new for name in _name_contexts(folded[i], tags[i])]
        edits = self._contexts.group(contexts, 2 * len(SUFFIX_SIZES))
        for i, listed, own in zip(new, readings, edits, strict=True):
            kind, scores = _name_kind(*tags[i][::2]), self._score_known(seen[i], listed, tags[i])
            self._score_edits(scores, forms[i], kind, own, lexicon)
            lemmas[i] = self._choose(scores, forms[i], kind)
        return list(map(self._fit_capitals, lemmas, forms, tags))

    def _fit_capitals(self, lemma: str, form: str, tags: Tags) -> str:
        """Forms are looked up in lower case, so a name may have met an acronym or a common word."""
        if form.istitle() and _name_kind(*tags[::2]) in self._capitalised and form.isalpha():
            return lemma.capitalize() if lemma.isupper() or lemma.islower() else lemma
        return lemma

    def _score_known(self, seen: Rows, listed: Readings, tags: Tags) -> dict[str, float]:
        scores: dict[str, float] = {}
        gender = _find_gender(tags.feats) if tags.pos in ("NOUN", "PROPN") else ""
        for number, choice, count in seen:
            (pos, feats), lemma = self._tags[choice], self._lemmas[number]
            score = _SEEN_WITH_POS + math.log(count) if pos == tags.pos else _SEEN
            score += _OTHER_GENDER / 2 * bool(gender and gender not in feats)
            scores[lemma] = max(score, scores.get(lemma, score))
        for lemma, labels in listed:
            score = _LISTED + _LISTED_WITH_POS * (tags.pos in labels)
            score += _LISTED_FEATURE * len(labels.intersection(tags.feats.split("|")))
            if gender and gender not in labels and any(own[:7] == gender[:7] for own in labels):
                score += _OTHER_GENDER
            scores[lemma] = max(score, scores.get(lemma, score))
        return scores

    def _score_edits(
        self, scores: dict[str, float], form: str, kind: str, edits: Rows, lexicon: Lexicon
    ) -> None:
        """An edit speaks for a candidate, or makes one: the first always, others a known lemma."""
        folded, candidates, made = fold_case(form), list(scores), set[str]()
        for edit, cost in edits:
            strip_start, add_start, strip_end, add_end = self._edits[edit]
            stem = folded[len(strip_start) : len(form) - len(strip_end)]
            fits = stem and folded.endswith(strip_end) and folded.startswith(strip_start)
            if not fits or (edited := add_start + stem + add_end) in made:
                continue
            worth = _FIRST_EDIT + _LATER_EDIT * len(made) - _EDIT_SHARE * cost / _TENTHS
            if same := [lemma for lemma in candidates if lemma.lower() == edited]:
                scores.update({lemma: scores[lemma] + max(worth, 0) for lemma in same})
            else:
                lemma = self._recase(edited, form, kind)
                is_known = lemma in self._counts or lexicon.has_lemma(lemma)
                if is_known or not made:
                    scores[lemma] = worth + _KNOWN_LEMMA * is_known
            made.add(edited)

    def _choose(self, scores: dict[str, float], form: str, kind: str) -> str:
        is_capitalised, endings = kind in self._capitalised, self._endings.get(kind, frozenset())
        for lemma in scores if len(scores) > 1 else ():
            scores[lemma] += (
                _FREQUENCY * math.log1p(self._counts.get(lemma, 0))
                + _ODD_ENDING * (not is_capitalised and lemma[-2:].lower() not in endings)
                + _OTHER_CAPITALS * (lemma[0].isupper() != is_capitalised)
            )
        best = max(scores, key=scores.__getitem__, default=fold_case(form))
        return self._recase(best, form, kind) if is_capitalised or not scores else best

    def _recase(self, lemma: str, form: str, kind: str) -> str:
        """One in lower case gets the capitals that lemmas of its kind have."""
        is_plain = form[1:] == form[1:].lower() or form.isupper()
        if not lemma.islower() or (kind in self._lowered and is_plain):
            return lemma
        if form.islower():
            return lemma.capitalize() if kind in self._capitalised else lemma
        return copy_capitals(form, lemma)


def _name_contexts(form: str, tags: Tags) -> list[str]:
    """Those of `list_contexts`, as the table has them."""
    classes = f"\t{tags.pos}\t{tags.feats}", f"\t{tags.pos}\tNone"
    return [form[-size:] + own if size else own for own in classes for size in SUFFIX_SIZES]


def _name_kind(pos: str, feats: str) -> str:
    """Lemmas of one kind end alike, and have the same capitals. A possessive's are its owner's."""
    return f"{pos} {_find_gender(feats)}" if pos == "NOUN" else pos + " Poss" * ("Poss=" in feats)


def _find_gender(feats: str) -> str:
    _, name, rest = feats.partition("Gender=")
    return name + rest.partition("|")[0]
