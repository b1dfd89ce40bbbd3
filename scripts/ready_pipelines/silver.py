"""What `sm` learns from: the labels that a sentence has, and `trf`'s guess at the rest."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from spacy.language import Language
from spacy.tokens import Doc

from spacy_mrl.doc.biose import tags_to_spans
from spacy_mrl.doc.building import build_doc
from spacy_mrl.formats.docbin import read_docbin
from spacy_mrl.studies.results.records import Distilled
from spacy_mrl.studies.workflow.stages.assets import FetchAsset
from spacy_mrl.studies.workflow.stages.distil import SilverStep
from spacy_mrl.studies.workflow.stages.score import load_with_cache
from spacy_mrl.studies.workflow.steps import MODEL_CODE
from spacy_mrl.training.corpora.sentences import (
    Sentence,
    list_morphemes,
    make_doc,
    read_sentence,
    with_morphemes,
)
from spacy_mrl.training.distillation import label

from .corpora import Unseen, normalise, read_parts, respell, settle_demonyms
from .lexicon import RECIPE_CODE, BuildLexicon
from .recipe import Sentences, Variation
from .sources import read_part, with_entities
from .variation import vary

_MAX_WORDS = 60
"""A longer sentence is most often a list, or several that have run together."""


@dataclass(eq=False)
class LabelForSmall(SilverStep):
    code = (*MODEL_CODE, *RECIPE_CODE)

    lexicon: BuildLexicon
    annotated: list[Sentences]
    text: list[Sentences]
    held_out: list[Sentences]
    variation: Variation
    assets: list[FetchAsset]

    def work(self) -> Distilled:
        nlp, lang = load_with_cache(self.teacher.model), self.lexicon.lang
        gold = _give_trees(nlp, read_docbin(self.teacher.corpus.path("train"), nlp.vocab))
        unseen = Unseen(read_parts(self.held_out, lang))
        list(unseen.take(read_parts(self.annotated, lang)))  # as they were before any change
        silver: list[Sentence] = []
        for part in self.text:
            short = (own for own in read_part(part, lang) if len(own) <= _MAX_WORDS)
            analysed = _analyse(nlp, [normalise(own, lang) for own in unseen.take(short)])
            is_croatian = part.update == "ekavian"
            silver += (
                respell(analysed, self.lexicon.read_ekavian_lemmas()) if is_croatian else analysed
            )
        if lang == "sr":
            silver = list(settle_demonyms(silver, list(map(read_sentence, gold))))
        silver = vary(silver, lang, self.lexicon.read_names(), self.variation)
        return self.save(gold, [make_doc(nlp.vocab, _without_lemmas(own)) for own in silver])


def _give_trees(nlp: Language, docs: list[Doc]) -> list[Doc]:
    """Those that have none are parsed by their own tags, in place."""
    with nlp.select_pipes(disable="mrl_morphemes"):
        list(label(nlp, [doc for doc in docs if not doc.has_annotation("DEP")]))
    return docs


def _analyse(nlp: Language, sentences: Sequence[Sentence]) -> Iterator[Sentence]:
    docs = [
        build_doc(nlp.vocab, [w.text for w in own], ["", *(" " * w.space for w in own[:-1]), ""])
        for own in sentences
    ]
    for known, guess in zip(sentences, map(read_sentence, label(nlp, docs)), strict=True):
        tags = [morpheme.ent_tag for morpheme in list_morphemes(known)]
        yield with_entities(guess, tags_to_spans(tags)) if tags else guess


def _without_lemmas(sentence: Sentence) -> Sentence:
    """`sm` finds lemmas as `trf` does, and would only learn its mistakes by heart."""
    return with_morphemes(sentence, (m._replace(lemma="") for m in list_morphemes(sentence)))
