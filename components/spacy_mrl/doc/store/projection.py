"""What tokens show of their morphemes: a stem's tags, one tree, and entities of whole tokens."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy
from spacy.morphology import Morphology
from spacy.parts_of_speech import IDS as UNIVERSAL_POS
from spacy.strings import StringStore
from spacy.tokens import Doc, Token

from ..biose import TagSpan
from ..morpheme import Analysis, Morpheme, head_positions
from ..trees import mend_tree

MISSING, INSIDE, OUTSIDE, BEGIN = map(Token.iob_strings().index, ["", "I", "O", "B"])

# Which morpheme speaks for its token. Tags that aren't listed are content words, of rank 3.
_POS_RANK = {
    **dict.fromkeys(["PRON", "AUX"], 2),
    **dict.fromkeys(["ADP", "DET", "PART"], 1),
    **dict.fromkeys(["CCONJ", "SCONJ", "PUNCT"], 0),
}
# An article belongs to its name or phrase, in UD's tags and in those of the SPMRL treebank.
_PART_OF_NAME = ("DET", "DEF")

Tree = tuple[list[int], list[str]]
"""The head position of each word of a sentence, with -1 for the root, and its relation."""


class TokenTags(NamedTuple):
    pos: int
    tag: str
    morph: str
    """As spaCy spells it: "_" for no features, and "" if nothing is known of them."""


def rank_stem(pos: str, start: int, end: int) -> tuple[int, int]:
    return _POS_RANK.get(pos, 3), end - start


def stem_index(morphemes: Sequence[Morpheme]) -> int:
    """The morpheme that stands for a token: the content word, or else the longest written."""
    if len(morphemes) == 1:
        return 0
    ranks = [rank_stem(m.pos, m.start_char, m.end_char) for m in morphemes]
    return ranks.index(max(ranks))


def split_at_spaces(morphemes: Sequence[Morpheme]) -> list[slice]:
    """The morphemes of each word of a token that was merged over white space."""
    gaps = (i for i, (a, b) in enumerate(pairwise(morphemes), 1) if a.end_char < b.start_char)
    return [slice(*bounds) for bounds in pairwise([0, *gaps, len(morphemes)])]


def count_prefixes(morphemes: Sequence[Morpheme]) -> int:
    """Those that a name which opens with this token leaves out."""
    count = stem_index(morphemes[split_at_spaces(morphemes)[0]])
    while count and morphemes[count - 1].pos in _PART_OF_NAME:
        count -= 1
    return count


def count_suffixes(morphemes: Sequence[Morpheme]) -> int:
    last = morphemes[split_at_spaces(morphemes)[-1]]
    return len(last) - 1 - stem_index(last)


@lru_cache(maxsize=20_000)
def project_tags(tags: tuple[str, str, str]) -> TokenTags:
    """spaCy takes only universal tags as POS. Another scheme's are left in `tag_`."""
    pos, tag, feats = tags
    return TokenTags(
        int(UNIVERSAL_POS.get(pos, 0)),
        tag or ("" if pos in UNIVERSAL_POS else pos),
        (pos or feats) and Morphology(StringStore()).normalize_features(feats),
    )


def tag_columns(doc: Doc, lemmas: Iterable[str], tags: Iterable[tuple[str, str, str]]) -> Any:
    """LEMMA, POS, TAG and MORPH for one token or more, from their stems."""
    add_string, add_morph = doc.vocab.strings.add, doc.vocab.morphology.add
    pos, names, morphs = zip(*map(project_tags, tags), strict=True)
    morph_keys = [add_morph(morph) if morph else 0 for morph in morphs]
    columns = list(map(add_string, lemmas)), pos, list(map(add_string, names)), morph_keys
    return numpy.array(columns, dtype=numpy.uint64).T


def find_exit(heads: Sequence[Any], own: range, stem: int) -> int:
    """A token hangs where the path from its stem first leaves it, or at the root."""
    if -1 in (inside := heads[own.start : own.stop]):
        return own.start + inside.index(-1)
    for _ in own:  # no further, since gold trees have cycles
        if heads[stem] not in own:
            break
        stem = heads[stem]
    return stem


def project_tree(
    sizes: Sequence[int], stems: Iterable[int], heads: Sequence[int | None], deps: Sequence[str]
) -> Tree:
    """Of one sentence. `sizes` and `stems` have a value a word, and the others one a morpheme."""
    tree = mend_tree(heads)
    if len(sizes) < len(tree):
        owners = [i for i, size in enumerate(sizes) for _ in range(size)]
        exits = [
            first if size == 1 else find_exit(tree, range(first, first + size), first + stem)
            for first, size, stem in zip(accumulate(sizes, initial=0), sizes, stems, strict=False)
        ]
        tree = mend_tree([-1 if tree[at] == -1 else owners[tree[at]] for at in exits])
        deps = [deps[at] for at in exits]
    relations = [dep or "dep" for dep in deps]
    relations[tree.index(-1)] = "ROOT"
    return tree, relations


def project_analyses(analyses: Sequence[Analysis]) -> Tree:
    morphemes = [morpheme for analysis in analyses for morpheme in analysis]
    sizes, deps = list(map(len, analyses)), [morpheme.dep for morpheme in morphemes]
    return project_tree(sizes, map(stem_index, analyses), head_positions(morphemes), deps)


def arc_columns(
    doc: Doc, bounds: Sequence[int], words: Sequence[int], find_tree: Callable[[int, int], Tree]
) -> Any:
    """HEAD and DEP. `find_tree` gives that of a sentence, by the range of `words` that it has.

    `bounds` has the first token of each sentence, and then the Doc's length.
    """
    offsets: list[int] = []
    relations: list[str] = []
    for start, end in pairwise(bounds):
        first, last = bisect_left(words, start), bisect_left(words, end)
        heads, deps = find_tree(first, last) if first < last else ([-1], ["ROOT"])
        if len(heads) == end - start:
            offsets += [head - i if head >= 0 else 0 for i, head in enumerate(heads)]
            relations += deps
            continue
        own = words[first:last] or [start]
        for i in range(start, end):  # white space hangs from the word before it, or the first
            at = max(bisect_left(own, i + 1) - 1, 0)
            offsets.append(own[heads[at] if own[at] == i and heads[at] >= 0 else at] - i)
            relations.append(deps[at] if own[at] == i else "dep")
    columns = numpy.empty((len(offsets), 2), dtype=numpy.uint64)
    columns[:, 0].view(numpy.int64)[:] = offsets  # spaCy's arrays are unsigned
    columns[:, 1] = numpy.array(list(map(doc.vocab.strings.add, relations)), dtype=numpy.uint64)
    return columns


def widen(span: TagSpan, owners: Sequence[int]) -> TagSpan:
    """From morphemes to their tokens."""
    return TagSpan(owners[span.start], owners[span.end - 1] + 1, span.label)


def widen_entities(spans: Iterable[TagSpan], owners: Sequence[int]) -> dict[TagSpan, TagSpan]:
    """The tokens of each entity that `doc.ents` has room for, which goes to the longer of two."""
    shown: dict[TagSpan, TagSpan] = {}
    taken: set[int] = set()
    pairs = [(widen(span, owners), span) for span in spans]
    for wide, span in sorted(pairs, key=lambda pair: pair[0].start - pair[0].end):
        if taken.isdisjoint(tokens := range(wide.start, wide.end)):
            shown[wide] = span
            taken.update(tokens)
    return shown


def entity_columns(doc: Doc, spans: Iterable[TagSpan]) -> Any:
    """ENT_IOB and ENT_TYPE, from spans of tokens."""
    columns = numpy.zeros((len(doc), 2), dtype=numpy.uint64)
    columns[:, 0] = OUTSIDE
    for start, end, label in spans:
        columns[start:end, 0] = INSIDE
        columns[start, 0] = BEGIN
        columns[start:end, 1] = doc.vocab.strings.add(label)
    return columns
