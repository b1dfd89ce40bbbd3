"""Lemmas from the training data, a lexicon and edits, ranked by how each suits the word's tags."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from ...characters import fold_case
from ...doc.morpheme import Morpheme, Tags
from ..word_table import WordTable
from .caseless_lemma_table import SUFFIX_SIZES, copy_capitals, learn_edits
from .lexicon import Lexicon

# What each piece of evidence for a lemma is worth.
_SEEN_WITH_POS = 4.0
_SEEN = 1.5
_LISTED = 3.5
_LISTED_WITH_POS = 3.5
_LISTED_FEATURE = 0.7
_EDIT = 2.5
"""Less a point for each halving of the edit's share, and a little for each edit before it."""
_LATER_EDIT = -0.2
_TENTHS = 10
_KNOWN_LEMMA = 2.0
_OTHER_CAPITALS = -2.0
_ENDING = 0.6
"""Times the log of the share of such lemmas that end as it does."""
_RAREST_ENDING = 0.001

Rows = Sequence[tuple[int, ...]]
Readings = Sequence[tuple[str, frozenset[str]]]


class RankedLemmas:
    """A form that training had with these very tags keeps its commonest lemma."""

    def __init__(self, spec: dict[str, Any]) -> None:
        self._lemmas: list[str] = spec["lemmas"].split("\n")
        self._known = frozenset(self._lemmas)
        self._tags: list[tuple[str, str]] = list(map(tuple, spec["tags"]))
        self._seen, self._contexts = WordTable(spec["seen"]), WordTable(spec["contexts"])
        self._edits: list[list[str]] = spec["edits"]
        self._endings: dict[str, dict[str, float]] = spec["endings"]
        self._capital_pos = frozenset(spec["capital_pos"])
        self._lower_case_pos = frozenset(spec["lower_case_pos"])

    @staticmethod
    def learn(morphemes: Iterable[Morpheme]) -> dict[str, Any]:
        counts = Counter((m.form, m.pos, m.feats, m.lemma) for m in morphemes)
        seen, capitals, lowered = Counter[tuple[str, ...]](), Counter[str](), Counter[str]()
        endings: dict[str, Counter[str]] = defaultdict(Counter)
        for (form, pos, feats, lemma), count in counts.items():
            seen[fold_case(form), lemma, pos, feats] += count
            capitals[pos] += lemma[0].isupper() - 9 * lemma[0].islower()
            lowered[pos] += form.istitle() * (1 if lemma.islower() else -1)
            endings[_name_class(pos, feats)][fold_case(lemma[-2:])] += 1
        lemmas = {lemma: i for i, lemma in enumerate(sorted({key[1] for key in seen}))}
        tags = {own: i for i, own in enumerate(sorted({key[2:] for key in seen}))}
        scripts = learn_edits(counts)
        edits = {edit: i for i, edit in enumerate(dict.fromkeys(own[:4] for _, own, _ in scripts))}
        contexts = (
            (f"{suffix}\t{pos}\t{feats}", edits[edit[:4]], round(-_TENTHS * math.log2(share)))
            for (suffix, pos, feats), edit, share in scripts
        )
        rows = ((key[0], lemmas[key[1]], tags[key[2:]], n) for key, n in seen.most_common())
        return {
            "lemmas": "\n".join(lemmas),
            "tags": list(tags),
            "seen": WordTable.pack(rows, 3),
            "edits": list(edits),
            "contexts": WordTable.pack(contexts, 2),
            "endings": {
                name: {end: n / own.total() for end, n in own.items() if n > 1}
                for name, own in endings.items()
            },
            "capital_pos": sorted(+capitals),
            "lower_case_pos": sorted(+lowered),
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
        for i, listed, numbers in zip(new, readings, edits, strict=True):
            scores = self._score_known(seen[i], listed, tags[i])
            self._score_edits(scores, forms[i], tags[i].pos, numbers, lexicon)
            lemmas[i] = self._choose(scores, forms[i], tags[i])
        return lemmas

    def _score_known(self, seen: Rows, listed: Readings, tags: Tags) -> dict[str, float]:
        scores: dict[str, float] = {}
        for lemma, number, count in seen:
            has_pos = self._tags[number][0] == tags.pos
            score = _SEEN_WITH_POS + math.log(count) if has_pos else _SEEN
            scores[self._lemmas[lemma]] = max(score, scores.get(self._lemmas[lemma], 0))
        of_lexicon: dict[str, float] = {}
        for name, labels in listed:
            n_features = len(labels.intersection(tags.feats.split("|")))
            score = _LISTED + _LISTED_WITH_POS * (tags.pos in labels) + _LISTED_FEATURE * n_features
            of_lexicon[name] = max(score, of_lexicon.get(name, 0))
        for name, score in of_lexicon.items():  # the two sources say much the same
            scores[name] = max(score, other := scores.get(name, 0)) + min(score, other) / 2
        return scores

    def _score_edits(
        self, scores: dict[str, float], form: str, pos: str, edits: Rows, lexicon: Lexicon
    ) -> None:
        """An edit speaks for a lemma that is a candidate already, or else makes a new one."""
        folded, n_fitting = fold_case(form), 0
        known, tried = list(scores), set()
        for edit, cost in edits:
            if edit in tried:  # in a more telling context
                continue
            tried.add(edit)
            strip_start, add_start, strip_end, add_end = self._edits[edit]
            stem = folded[len(strip_start) : len(form) - len(strip_end)]
            if not (stem and folded.endswith(strip_end) and folded.startswith(strip_start)):
                continue
            edited, worth = (
                add_start + stem + add_end,
                _EDIT - cost / _TENTHS + _LATER_EDIT * n_fitting,
            )
            n_fitting += 1
            if same := [lemma for lemma in known if lemma.lower() == edited]:
                scores.update({lemma: scores[lemma] + max(worth, 0) for lemma in same})
            elif (lemma := self._recase(edited, form, pos)) not in scores:
                is_known = lemma in self._known or lemma in lexicon.lemmas
                scores[lemma] = worth + _KNOWN_LEMMA * is_known

    def _choose(self, scores: dict[str, float], form: str, tags: Tags) -> str:
        if len(scores) < 2:
            best = next(iter(scores), self._recase(fold_case(form), form, tags.pos))
        else:
            endings = self._endings.get(_name_class(tags.pos, tags.feats), {})
            is_capital = tags.pos in self._capital_pos
            for lemma in scores:
                share = endings.get(fold_case(lemma[-2:]), 0) + _RAREST_ENDING
                scores[lemma] += _ENDING * math.log(share)
                scores[lemma] += _OTHER_CAPITALS * (lemma[0].isupper() != is_capital)
            best = max(scores, key=scores.__getitem__)
        return self._recase(best, form, tags.pos) if tags.pos in self._capital_pos else best

    def _recase(self, lemma: str, form: str, pos: str) -> str:
        if not lemma.islower() or (pos in self._lower_case_pos and form[1:] == form[1:].lower()):
            return lemma
        if form.islower():
            return lemma.capitalize() if pos in self._capital_pos else lemma
        return (
            lemma if pos in self._lower_case_pos and form.isupper() else copy_capitals(form, lemma)
        )


def _name_contexts(form: str, tags: Tags) -> list[str]:
    """Those of `list_contexts`, as the table has them."""
    classes = f"\t{tags.pos}\t{tags.feats}", f"\t{tags.pos}\tNone"
    return [form[-size:] + own if size else own for own in classes for size in SUFFIX_SIZES]


def _name_class(pos: str, feats: str) -> str:
    """A noun's lemma tells its gender. Another word's is the same for every gender."""
    gender = feats.partition("Gender=")[2].partition("|")[0]
    return f"{pos} {gender}" if pos in ("NOUN", "PROPN") else pos
