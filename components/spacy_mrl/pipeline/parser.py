"""`mrl_parser`: a dependency tree over morphemes."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, pairwise, starmap

import torch
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Model

from ..doc.faults import count_broken_trees
from ..doc.labelling import has_entities_only
from ..doc.morpheme import Analysis
from ..doc.noun_chunks import give_noun_chunks, offer_noun_chunks
from ..doc.table import write_trees
from ..doc.words import Words, read_words
from ..errors import MrlError
from ..runtime.chunks import Chunk
from ..text.sentences import sentence_bounds
from ..training.networks.collector import without_collecting
from ..training.networks.network import Sample
from ..training.networks.parser import Arc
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
        return not has_entities_only(reference)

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
        self, doc: Doc, chunks: Sequence[Chunk], vectors: Sequence[torch.Tensor]
    ) -> list[Sample]:
        """A sample a sentence. The encoder still reads chunks, as for the other components."""
        analyses, words = self.require_morphemes(doc, is_gold=False), read_words(doc)
        if not analyses:
            return []
        read, rows, samples = tuple(chain.from_iterable(chunks)), torch.cat(list(vectors)), []
        for own in _slice_words(words, sentence_bounds(doc, words)):
            if (length := sum(map(len, analyses[own]))) > MAX_MORPHEMES:
                raise MrlError(
                    f"'{self.name}' parses sentences of up to {MAX_MORPHEMES:,} morphemes, but the "
                    f"one at character {words.starts[own.start]} has {length:,}. Split it, or "
                    "leave its boundaries unset."
                )
            samples.append(Sample(read[own], rows[own], morphemes=analyses[own]))
        return samples

    @without_collecting()
    def set_annotations(self, docs: Iterable[Doc], scores: Iterable[list[tuple[Arc, ...]]]) -> None:
        for doc, arcs in zip(docs, scores, strict=True):
            give_noun_chunks(doc)  # a sourced parser has not seen this vocabulary
            words = read_words(doc)
            flat = list(chain.from_iterable(arcs))
            heads, relations = [head for head, _ in flat], [relation for _, relation in flat]
            bounds = sentence_bounds(doc, words)
            write_trees(doc, words, bounds, heads, relations, overwrite=self.overwrite)


def _slice_words(words: Words, bounds: Sequence[int]) -> list[slice]:
    """The words of each sentence that has any."""
    places = dict.fromkeys(bisect_left(words.indices, bound) for bound in bounds)
    return list(starmap(slice, pairwise(places)))
