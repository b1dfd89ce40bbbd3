"""`mrl_parser`: a dependency tree over morphemes."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, chain, pairwise

import numpy
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Model

from ..doc.faults import count_broken_trees
from ..doc.labelling import has_entities_only
from ..doc.morpheme import Analysis
from ..doc.noun_chunks import offer_noun_chunks
from ..doc.table import read_table, write_trees
from ..doc.token_morphemes import load_analyses
from ..doc.words import read_words
from ..errors import MrlError
from ..runtime.arrays import Array
from ..runtime.chunks import Chunk
from ..runtime.parser import Parsed
from ..runtime.samples import Sample, Segments
from ..text.sentences import sentence_bounds
from .network_pipe import NetworkPipe
from .resuming import skip_warmup

MAX_MORPHEMES = 5000
"""In one sentence. Scoring every pair takes memory by the square of the length."""


@Language.factory(
    "mrl_parser",
    requires=["token._.morphemes"],
    assigns=["token._.morphemes", "token.head", "token.dep", "token.is_sent_start", "doc.sents"],
    default_config={
        "model": {"@architectures": "spacy_mrl.BiaffineParser.v1", "width": 144, "depth": 2},
        "overwrite": False,
        "scorer": {"@scorers": "spacy_mrl.parser_scorer.v1"},
    },
    default_score_weights={"aligned_uas_f": 0.0, "aligned_las_f": 0.3},
)
def make_parser(
    nlp: Language, name: str, model: Model, overwrite: bool, scorer: Callable | None
) -> "MorphemeParser":
    offer_noun_chunks(nlp.vocab)
    skip_warmup(nlp)
    return MorphemeParser(nlp.vocab, model, name, overwrite=overwrite, scorer=scorer)


class MorphemeParser(NetworkPipe):
    """Sets each morpheme's `id`, `head` and `dep`, and the token heads that follow from them."""

    keeps_spelling = True

    def learns_from(self, reference: Doc) -> bool:
        """Not from morphemes without a tree. If there are no morphemes, `read_gold` says so."""
        heads = {m.head for own in load_analyses(reference, read_words(reference)) for m in own}
        return not has_entities_only(reference) and heads != {None}

    def read_gold(self, reference: Doc) -> list[Analysis]:
        return self.require_morphemes(reference, is_gold=True)

    def find_labels(self, gold: Sequence[Analysis]) -> list[str]:
        if labels := {m.dep or "dep" for analysis in gold for m in analysis if m.head is not None}:
            return sorted(labels)
        raise MrlError(f"'{self.name}' learns from gold heads, but its training data has none.")

    def describe_faults(self, references: Sequence[Doc]) -> str | None:
        if n_faults := count_broken_trees(references):
            return f"{n_faults:,} trees are broken. Their arcs are learnt as they are."
        return None

    def make_samples(
        self, doc: Doc, chunks: Sequence[Chunk], vectors: Sequence[Array]
    ) -> list[Sample]:
        """A sample a sentence. The encoder still reads chunks, as for the other components."""
        words = read_words(doc)
        table = read_table(doc, words)
        self.check_morphemes(doc, words.texts, table.sizes, is_gold=False)
        read, forms = tuple(chain.from_iterable(chunks)), [*map(self.normaliser.word, table.forms)]
        rows, firsts = _join_rows(vectors), list(accumulate(table.sizes, initial=0))
        bounds = (bisect_left(words.indices, bound) for bound in sentence_bounds(doc, words))
        samples = []
        for start, end in pairwise(dict.fromkeys(bounds)):
            own = slice(firsts[start], firsts[end])
            if (length := own.stop - own.start) > MAX_MORPHEMES:
                raise MrlError(
                    f"'{self.name}' parses sentences of up to {MAX_MORPHEMES:,} morphemes, but the "
                    f"one at character {words.starts[start]} has {length:,}. Split it, or "
                    "leave its boundaries unset."
                )
            segments = Segments(table.sizes[start:end], forms[own], table.tags[own])
            samples.append(
                Sample(read[start:end], None if rows is None else rows[start:end], segments)
            )
        return samples

    def set_annotations(self, docs: Iterable[Doc], scores: Iterable[Parsed | None]) -> None:
        for doc, parsed in zip(docs, scores, strict=True):
            words, (heads, relations) = read_words(doc), parsed or Parsed([], [])
            bounds = sentence_bounds(doc, words)
            write_trees(doc, words, bounds, heads, relations, overwrite=self.overwrite)


def _join_rows(parts: Sequence[Array]) -> Array:
    """In training they are tensors, whose gradients NumPy would lose."""
    if not parts or parts[0] is None:
        return None
    if isinstance(parts[0], numpy.ndarray):
        return numpy.concatenate(parts)
    joined, start = parts[0].new_empty(sum(map(len, parts)), *parts[0].shape[1:]), 0
    for part in parts:
        joined[start : (start := start + len(part))] = part
    return joined
