"""`mrl_parser`: a dependency tree over morphemes."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain, islice

import torch
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Model

from ..doc.faults import count_broken_trees
from ..doc.labelling import has_entities_only
from ..doc.noun_chunks import give_noun_chunks, offer_noun_chunks
from ..doc.token_morphemes import set_arcs
from ..doc.token_view import set_token_trees
from ..doc.words import word_tokens
from ..encoder.chunks import Chunk
from ..errors import MrlError
from ..networks.collector import without_collecting
from ..networks.network import Sample
from ..networks.parser import Arc
from ..text.sentences import split_sentences
from .network_pipe import Analysis, NetworkPipe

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
        analyses = iter(self.require_morphemes(doc, is_gold=False))
        sentences = list(filter(None, map(word_tokens, split_sentences(doc))))
        if not sentences:
            return []
        read = chain.from_iterable(chunks)
        samples = []
        for words, rows in zip(
            sentences, torch.cat(list(vectors)).split(list(map(len, sentences))), strict=True
        ):
            morphemes = list(islice(analyses, len(words)))
            if (length := sum(map(len, morphemes))) > MAX_MORPHEMES:
                raise MrlError(
                    f"'{self.name}' parses sentences of up to {MAX_MORPHEMES:,} morphemes, but the "
                    f"one at character {words[0].idx} has {length:,}. Split it, or leave its "
                    "boundaries unset."
                )
            samples.append(Sample(tuple(islice(read, len(words))), rows, morphemes=morphemes))
        return samples

    @without_collecting()
    def set_annotations(self, docs: Iterable[Doc], scores: Iterable[list[tuple[Arc, ...]]]) -> None:
        for doc, values in zip(docs, scores, strict=True):
            give_noun_chunks(doc)  # a sourced parser has not seen this vocabulary
            sentences, arcs = split_sentences(doc), iter(values)
            for sentence in sentences:
                first = 1
                for token in word_tokens(sentence):
                    set_arcs(token, own := next(arcs), first)
                    first += len(own)
            if self.overwrite or not doc.has_annotation("DEP"):
                set_token_trees(doc, sentences)
