"""A student's training data: the gold sentences, and a teacher's analysis of unlabelled ones."""

from typing import Any

from .corpora import corpus_path, describe_split
from .runs import Run
from .steps import Step


def silver_step(name: str, teacher: Run, training: Step, text: Step, n_sentences: int) -> Step:
    """`n_sentences` is how many unlabelled ones to take, and 0 is all of them."""

    def analyse() -> dict[str, Any]:
        from tqdm import tqdm

        from ..errors import stop
        from ..formats.docbin import read_docbin, take_sample, write_docbin
        from ..formats.documents import Document
        from ..formats.kinds import InputFormat
        from ..formats.lines import read_lines
        from ..inference.annotation import annotate
        from ..inference.export import export_components
        from ..pipeline.loading import load_pipeline
        from ..text.normalisation import sentence_key

        nlp = load_pipeline(str(teacher.model_path))
        export_components(nlp, int8=True)
        docs = read_docbin(corpus_path(teacher.corpus.name, "train"), nlp.vocab)
        gold, n_gold = {sentence_key(doc.text) for doc in docs}, len(docs)
        path = str(text.outputs[0])
        lines = [line for line in read_lines(path) if sentence_key(line.text) not in gold]
        lines = take_sample(lines, n_sentences)
        documents = [Document(path, *line, InputFormat.LINES) for line in lines]
        for batch in annotate(nlp, tqdm(documents, "Analysing", unit=" sentences"), stop):
            docs += [doc for _, doc in batch]
        write_docbin(corpus_path(name, "train"), docs)
        return {
            "train": describe_split(docs),
            "silver": describe_split(docs[n_gold:]),
            "teacher": teacher.name,
        }

    outputs = [corpus_path(name, "train")]
    return Step(name, "train", analyse, lambda: n_sentences, [training, text], outputs)
