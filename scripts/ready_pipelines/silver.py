"""The students' training data: the gold that a sentence has, and a teacher's guess at the rest."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from spacy_mrl.doc.biose import spans_to_tags
from spacy_mrl.doc.entity_layers import set_entity_layers
from spacy_mrl.doc.morpheme import Morpheme
from spacy_mrl.doc.token_morphemes import get_morphemes, set_morphemes
from spacy_mrl.formats.docbin import gold_token_example, read_docbin
from spacy_mrl.lang.hebrew.iahlt import find_titles
from spacy_mrl.pipeline.loading import load_pipeline
from spacy_mrl.studies.results.records import Distilled
from spacy_mrl.studies.workflow.project import SPLITS
from spacy_mrl.studies.workflow.stages.assets import FetchAsset
from spacy_mrl.studies.workflow.stages.distil import SilverStep
from spacy_mrl.studies.workflow.stages.score import load_with_cache
from spacy_mrl.studies.workflow.stages.train import TrainPipeline
from spacy_mrl.studies.workflow.steps import MODEL_CODE
from spacy_mrl.training.corpora.augmenters import create_typing_augmenter
from spacy_mrl.training.distillation import label, list_keys, take_unseen
from spacy_mrl.training.export import export_components

from . import corpora
from .recipe import Lemmas, Sentences, Typing


@dataclass(eq=False)
class LabelForStudents(SilverStep):
    code = (*MODEL_CODE, "studies/workflow/excerpts.py", corpora.__file__)

    entity_teacher: TrainPipeline | None
    assets: list[FetchAsset]
    entities: list[Sentences]
    lemmas: list[Lemmas]
    text: list[Sentences]
    typing: Typing
    hebrew_titles: bool

    def work(self) -> Distilled:
        nlp = load_with_cache(self.teacher.model)
        splits = [read_docbin(self.teacher.corpus.path(split), nlp.vocab) for split in SPLITS]
        gold, seen = splits[0], list_keys(doc for docs in splits for doc in docs)
        # These come first, while the encoder can use the vectors that the entity teacher cached.
        silver = list(self._complete_entities(nlp, seen))
        if self.entity_teacher:
            tagger = nlp.add_pipe("mrl_ner", source=load_pipeline(str(self.entity_teacher.model)))
            tagger.overwrite = True  # type: ignore[attr-defined]
        export_components(nlp, int8=True)
        silver += self._complete_lemmas(nlp, seen, TagTable(gold))
        for part in self.text:
            silver += _analyse(nlp, take_unseen(corpora.read_text(part, nlp), seen))
        if self.hebrew_titles:
            settle_titles(gold, silver)
        docs = list(self._retype(nlp, gold + silver))
        return self.save(docs[: len(gold)], docs[len(gold) :])

    def _complete_entities(self, nlp: Language, seen: set[bytes]) -> Iterator[Doc]:
        for part in self.entities:
            docs = take_unseen(corpora.read_entities(part), seen)
            for doc, guess in zip(docs, _analyse_gold_tokens(nlp, docs), strict=True):
                guess._.morpheme_ents = corpora.list_labels(doc)
                yield guess

    def _complete_lemmas(self, nlp: Language, seen: set[bytes], tags: "TagTable") -> Iterator[Doc]:
        for part in self.lemmas:
            docs = take_unseen(corpora.read_lemmas(part), seen)
            for doc, guess in zip(docs, _analyse_gold_tokens(nlp, docs), strict=True):
                for known, token in zip(doc, guess, strict=True):
                    if len(guessed := get_morphemes(token)) == 1:
                        set_morphemes(token, [tags.correct(*guessed, *get_morphemes(known))])
                yield guess

    def _retype(self, nlp: Language, docs: Sequence[Doc]) -> Iterator[Doc]:
        """In its place: with a copy beside it, no word would look as rare as a new one."""
        retype = create_typing_augmenter(**self.typing.model_dump())
        for doc in docs:
            *_, example = retype(nlp, Example(doc, doc))
            yield example.reference


class TagTable:
    """The POS and features that a treebank gives with each of its own tags."""

    def __init__(self, treebank: Sequence[Doc]) -> None:
        morphemes = [morpheme for doc in treebank for morpheme in corpora.list_morphemes(doc)]
        counts = Counter(
            (lemma, m.tag, m.pos, m.feats) for m in morphemes for lemma in (m.lemma, None)
        )
        self._commonest = {key[:2]: key[2:] for key, _ in reversed(counts.most_common())}

    def correct(self, guess: Morpheme, known: Morpheme) -> Morpheme:
        """Give a guess any known lemma, and the known tag if the treebank has it."""
        guess = guess._replace(lemma=known.lemma or guess.lemma)
        found = self._commonest.get(
            (guess.lemma, known.tag), self._commonest.get((None, known.tag))
        )
        if guess.tag == known.tag or not found:
            return guess
        return guess._replace(tag=known.tag, pos=found[0], feats=found[1])


def settle_titles(gold: Sequence[Doc], silver: Sequence[Doc]) -> None:
    """Label those that the gold leaves unknown. Those that a teacher missed become unknown."""
    for docs, is_gold in ((gold, True), (silver, False)):
        for doc in docs:
            morphemes = corpora.list_morphemes(doc)
            tags = [morpheme.ent_tag for morpheme in morphemes]
            for title in find_titles(morphemes):
                place = slice(title.start, title.end)
                if set(tags[place]) <= {"", "O"} and is_gold == ("" in tags[place]):
                    known = spans_to_tags([title], len(tags)) if is_gold else [""] * len(tags)
                    tags[place] = known[place]
                    set_entity_layers(doc, [tags])


def _analyse_gold_tokens(nlp: Language, docs: Sequence[Doc]) -> Iterator[Doc]:
    bare = (gold_token_example(doc, sentences=True).predicted for doc in docs)
    return _analyse(nlp, [Doc(nlp.vocab).from_bytes(doc.to_bytes()) for doc in bare])


def _analyse(nlp: Language, docs: Sequence[Doc]) -> Iterator[Doc]:
    for doc in label(nlp, docs):
        if "mrl_ner" in nlp.pipe_names:
            doc._.morpheme_ents = corpora.list_labels(doc)
        yield doc
