"""A student's training data: the gold sentences, and a teacher's analysis of unlabelled ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from spacy.tokens import Doc

from ....formats.docbin import read_docbin, take_sample, write_docbin
from ....formats.lines import read_lines
from ....pipeline.loading import load_pipeline
from ....text.normalisation import sentence_key
from ....training.distillation import label, list_keys, make_sentence
from ....training.export import export_components
from ...results.records import Distilled
from ..project import CORPORA
from ..steps import MODEL_CODE, Step
from ..variables import Stage
from .convert import count_split
from .train import TrainPipeline
from .unlabelled import GatherText


@dataclass(eq=False)
class SilverStep(Step[Distilled]):
    earliest_stage, code = Stage.TRAIN, MODEL_CODE

    teacher: TrainPipeline

    @property
    def outputs(self) -> list[Path]:
        return [CORPORA / self.name / "train.spacy"]

    def save(self, gold: Sequence[Doc], silver: Sequence[Doc]) -> Distilled:
        write_docbin(self.outputs[0], docs := [*gold, *silver])
        return Distilled(
            train=count_split(docs), silver=count_split(silver), teacher=self.teacher.name
        )


@dataclass(eq=False)
class LabelSilver(SilverStep):
    text: GatherText
    n_sentences: int
    """How many unlabelled ones to take, and 0 is all of them."""

    def work(self) -> Distilled:
        nlp = load_pipeline(str(self.teacher.model))
        export_components(nlp, int8=True)
        gold = read_docbin(self.teacher.corpus.path("train"), nlp.vocab)
        known, lines = list_keys(gold), read_lines(self.text.outputs[0])
        texts = [line.text for line in lines if sentence_key(line.text) not in known]
        sample = [make_sentence(nlp, text) for text in take_sample(texts, self.n_sentences)]
        return self.save(gold, list(label(nlp, sample)))
