"""The aligned metric of the CoNLL 2018 shared task (Zeman et al., 2018).

A word is matched with the one that has the same letters of the text. Where either side has
multi-word tokens, the words in their joint range are matched by the longest common subsequence of
their forms.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from spacy.scorer import PRFScore
from spacy.tokens import Doc, Token
from spacy.training import Example

from ..doc.morpheme import Morpheme, head_positions
from ..doc.token_view import analyses
from ..doc.words import letters, word_tokens
from ..errors import MrlError

_Range = tuple[int, int]

_ROOT = -1
_WORD_METRICS = ("tokens", "words", "upos", "xpos", "ufeats", "alltags", "lemmas")
_TREE_METRICS = ("uas", "las")
_UNIVERSAL_FEATURES = {
    *("PronType", "NumType", "Poss", "Reflex", "Foreign", "Abbr"),
    *("Gender", "Animacy", "Number", "Case", "Definite", "Degree"),
    *("VerbForm", "Mood", "Tense", "Aspect", "Voice", "Evident", "Polarity", "Person", "Polite"),
}


class _Word(NamedTuple):
    token: _Range
    """In the text without its white space."""
    form: str
    head: int
    """A word without one is its own, which no parser's can match."""
    morpheme: Morpheme


def score_aligned(examples: Sequence[Example]) -> dict[str, float | None]:
    """Trees are scored only if both sides have them."""
    counts, has_trees = _count(examples)
    scored = (_WORD_METRICS + _TREE_METRICS * has_trees) if counts else ()
    return {
        f"aligned_{name}_f": _f1(counts[name]) if name in scored else None
        for name in _WORD_METRICS + _TREE_METRICS
    }


def count_aligned(examples: Sequence[Example]) -> dict[str, PRFScore]:
    return {f"aligned_{name}": score for name, score in _count(examples)[0].items()}


def _f1(score: PRFScore) -> float:
    return 2 * score.tp / (2 * score.tp + score.fp + score.fn)


def _count(examples: Sequence[Example]) -> tuple[dict[str, PRFScore], bool]:
    counts: dict[str, PRFScore] = defaultdict(PRFScore)
    has_gold_arcs = has_arcs = False
    for example in examples:
        spell = _choose_spelling(example)
        gold, found = _list_words(example.reference, spell), _list_words(example.predicted, spell)
        has_gold_arcs |= any(word.head != i for i, word in enumerate(gold))
        has_arcs |= any(word.head != i for i, word in enumerate(found))
        right = Counter(_list_agreements(gold, found))
        gold_tokens, tokens = ({word.token for word in side} for side in (gold, found))
        right["tokens"] = len(gold_tokens & tokens)
        for name in _WORD_METRICS + _TREE_METRICS if gold else ():
            n_gold, n_found = map(len, (gold_tokens, tokens) if name == "tokens" else (gold, found))
            tp = right[name]
            counts[name] += PRFScore(tp=tp, fp=n_found - tp, fn=n_gold - tp)
    return counts, has_gold_arcs and has_arcs


def _choose_spelling(example: Example) -> Callable[[Token], str]:
    """A treebank may count a direction mark as a word. It is scored only if both sides have it."""
    for spell in (_letters_or_marks, letters):
        docs = example.reference, example.predicted
        gold, found = ("".join(map(spell, word_tokens(doc))) for doc in docs)
        if gold == found:
            return spell
    raise MrlError(f"Can't align the predictions with the gold text: {example.reference.text[:60]}")


def _letters_or_marks(token: Token) -> str:
    return letters(token) or "".join(token.text.split())


def _list_words(doc: Doc, spell: Callable[[Token], str]) -> list[_Word]:
    analysed = analyses(doc)
    ends = accumulate(len(spell(token)) for token, _ in analysed)
    placed = [
        ((end - len(spell(token)), end), m.form if len(analysis) > 1 else spell(token), m)
        for (token, analysis), end in zip(analysed, ends, strict=True)
        for m in analysis
    ]
    heads = head_positions([morpheme for _, _, morpheme in placed])
    kept = [i for i, ((start, end), _, _) in enumerate(placed) if start < end]
    numbers: dict[int | None, int] = {old: new for new, old in enumerate(kept)}
    numbers[_ROOT] = _ROOT
    return [
        _Word(token, form.lower(), numbers.get(heads[i], numbers[i]), morpheme)
        for i, (token, form, morpheme) in enumerate(placed)
        if i in numbers
    ]


def _list_agreements(gold: Sequence[_Word], found: Sequence[_Word]) -> Iterator[str]:
    """The name of each metric that a pair of matched words is right by."""
    matches = dict(_align(gold, found))
    gold_heads = matches | {_ROOT: _ROOT}
    for i, j in matches.items():
        wanted, given = gold[i].morpheme, found[j].morpheme
        tags = {
            "upos": wanted.pos == given.pos,
            "xpos": wanted.tag == given.tag,
            "ufeats": _universal(wanted.feats) == _universal(given.feats),
        }
        is_attached = gold_heads.get(gold[i].head) == found[j].head
        others = {
            "words": True,
            "alltags": all(tags.values()),
            "lemmas": wanted.lemma in ("", "_", given.lemma),
            "uas": is_attached,
            "las": is_attached and wanted.dep.partition(":")[0] == given.dep.partition(":")[0],
        }
        yield from (name for name, is_right in (tags | others).items() if is_right)


def _universal(feats: str) -> set[str]:
    return {pair for pair in feats.split("|") if pair.partition("=")[0] in _UNIVERSAL_FEATURES}


def _align(gold: Sequence[_Word], found: Sequence[_Word]) -> Iterator[tuple[int, int]]:
    sizes = (Counter(word.token for word in side) for side in (gold, found))
    joint = _join_ranges(token for size in sizes for token, n_words in size.items() if n_words > 1)
    groups: dict[_Range, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side, words in enumerate((gold, found)):
        for i, word in enumerate(words):
            around = joint.get(word.token[0], word.token)
            groups[around if word.token[1] <= around[1] else word.token][side].append(i)
    for left, right in groups.values():
        forms = [gold[i].form for i in left], [found[j].form for j in right]
        yield from ((left[i], right[j]) for i, j in _match_subsequence(*forms))


def _join_ranges(ranges: Iterable[_Range]) -> dict[int, _Range]:
    """Merge those that overlap. Returns the merged range at each place that has one."""
    merged: list[_Range] = []
    for start, end in sorted(ranges):
        if merged and start < merged[-1][1]:
            first, last = merged.pop()
            start, end = first, max(last, end)
        merged.append((start, end))
    return {place: found for found in merged for place in range(*found)}


def _match_subsequence(left: Sequence[str], right: Sequence[str]) -> list[tuple[int, int]]:
    """The places of a longest common subsequence."""
    if left == right:
        return [(i, i) for i in range(len(left))]
    # The best matches between what follows each pair of places.
    best: dict[tuple[int, int], list[tuple[int, int]]] = defaultdict(list)
    for i in reversed(range(len(left))):
        for j in reversed(range(len(right))):
            if left[i] == right[j]:
                best[i, j] = [(i, j), *best[i + 1, j + 1]]
            else:
                best[i, j] = max(best[i + 1, j], best[i, j + 1], key=len)
    return best[0, 0]
