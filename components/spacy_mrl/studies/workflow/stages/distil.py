"""A student's training data: the gold sentences, and a teacher's analysis of unlabelled ones."""

from dataclasses import dataclass
from pathlib import Path

from ....annotate.annotation import annotate
from ....errors import stop
from ....formats.docbin import read_docbin, take_sample, write_docbin
from ....formats.documents import Document
from ....formats.kinds import InputFormat
from ....formats.lines import read_lines
from ....pipeline.loading import load_pipeline
from ....progress import Progress
from ....text.normalisation import sentence_key
from ....training.export import export_components
from ...results.records import Distilled
from ..project import CORPORA
from ..steps import MODEL_CODE, Step
from ..variables import Stage
from .convert import count_split
from .train import TrainPipeline
from .unlabelled import GatherText


@dataclass(eq=False)
class LabelSilver(Step[Distilled]):
    earliest_stage, code = Stage.TRAIN, (*MODEL_CODE, "annotate")

    teacher: TrainPipeline
    text: GatherText
    n_sentences: int
    """How many unlabelled ones to take, and 0 is all of them."""

    @property
    def outputs(self) -> list[Path]:
        return [CORPORA / self.name / "train.spacy"]

    def work(self) -> Distilled:
        nlp = load_pipeline(str(self.teacher.model))
        export_components(nlp, int8=True)
        gold = read_docbin(self.teacher.corpus.path("train"), nlp.vocab)
        known, path = {sentence_key(doc.text) for doc in gold}, str(self.text.outputs[0])
        lines = [line for line in read_lines(path) if sentence_key(line.text) not in known]
        lines = take_sample(lines, self.n_sentences)
        documents = [Document(path, *line, InputFormat.LINES) for line in lines]
        batches = annotate(nlp, Progress(documents, "Analysing", unit=" sentences"), stop)
        silver = [doc for batch in batches for _, doc in batch]
        write_docbin(self.outputs[0], gold + silver)
        return Distilled(
            train=count_split(gold + silver), silver=count_split(silver), teacher=self.teacher.name
        )
