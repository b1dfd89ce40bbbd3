"""What teaching does to a ready pipeline's entities, by the manual's two ways.

In a clone with the assets: python -m scripts.teaching PIPELINE
"""

import random
import sys
import tempfile
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from spacy.language import Language
from spacy.scorer import PRFScore
from spacy.training.initialize import init_nlp
from spacy.training.loop import train
from spacy.util import fix_random_seed, load_config

from spacy_mrl.annotate.labelled import make_example
from spacy_mrl.doc.labelling import Label
from spacy_mrl.formats.docbin import write_docbin
from spacy_mrl.pipeline.encoder import Encoder
from spacy_mrl.studies.results.records import Record
from spacy_mrl.studies.workflow.project import CONFIGS, VECTOR_CACHE
from spacy_mrl.studies.workflow.stages.score import load_with_cache

from ..measure.printing import print_record
from .corpora import KNOWN_LABELS, NEW_LABELS, Corpus, Sentence, list_mentions, read_own

_SEEDS = (0, 1, 2)
_SIZES = (50, 200, 800)
_NEW_LABEL_SIZE = 200
_N_UPDATES = 150
_EXAMPLES = {
    "he": Sentence("הרופא הגיע לירושלים.", [Label(1, 5, "JOB")]),
    "sr": Sentence("Lekar je stigao u Beograd.", [Label(0, 5, "JOB")]),
}


class Curve(Record):
    """F1 by the number of labelled sentences, for each seed."""

    n_test_mentions: int
    f1: dict[int, list[float]]


class NewLabel(Record):
    """Each list has a figure for each seed, on the corpus that the old labels are scored on."""

    old_f1: list[float] = []
    n_new_mentions: list[int] = []
    new_f1: list[float] = []
    """On the test set of its own corpus, if it has one."""


@dataclass(frozen=True)
class Teacher:
    source: str
    nlp: Language

    def by_recipe(self, sentences: Sequence[Sentence], seed: int) -> Language:
        """The last weights of `spacy train`, so that no dev set can hide a fall."""
        docs = [make_example(self.nlp, *sentence).reference for sentence in sentences]
        has_encoder = self.nlp.has_pipe("mrl_encoder")
        config = CONFIGS / ("more-entities.cfg" if has_encoder else "more-entities-small.cfg")
        with tempfile.TemporaryDirectory() as folder:
            write_docbin(train_path := Path(folder, "train.spacy"), docs)
            write_docbin(dev_path := Path(folder, "dev.spacy"), docs[:1])
            paths = {"train": train_path, "dev": dev_path, "pipeline": self.source}
            overrides = {f"paths.{name}": str(path) for name, path in paths.items()}
            settings = {"nlp.lang": self.nlp.lang, "system.seed": seed}
            nlp = init_nlp(load_config(config, overrides | settings))
            for _, component in nlp.pipeline:
                if isinstance(component, Encoder):
                    component.use_cache(VECTOR_CACHE)
            with Path(folder, "log").open("w", encoding="utf-8") as log:
                return train(nlp, stdout=log, stderr=log)[0]

    def in_python(self, sentence: Sentence, seed: int) -> Language:
        fix_random_seed(seed)
        nlp = load_with_cache(self.source)
        examples, optimizer = [make_example(nlp, *sentence)], nlp.resume_training()
        for _ in range(_N_UPDATES):
            nlp.update(examples, sgd=optimizer)
        return nlp


def find_mentions(nlp: Language, sentences: Sequence[Sentence]) -> list[list[Label]]:
    with nlp.select_pipes(disable="mrl_parser"):
        return list(map(list_mentions, nlp.pipe(sentence.text for sentence in sentences)))


def score(found: Sequence[list[Label]], corpus: Corpus) -> float:
    """Of the labels that the corpus has."""
    counts, labels = PRFScore(), corpus.labels
    for own, sentence in zip(found, corpus.test, strict=True):
        counts.score_set({m for m in own if m.label in labels}, set(sentence.labels))
    return round(counts.fscore, 4)


def draw_curve(teacher: Teacher, corpus: Corpus) -> Curve:
    f1 = {0: [score(find_mentions(teacher.nlp, corpus.test), corpus)]}
    for size in _SIZES:
        taught = (teacher.by_recipe(_sample(corpus, size, seed), seed) for seed in _SEEDS)
        f1[size] = [score(find_mentions(nlp, corpus.test), corpus) for nlp in taught]
        print(size, f1, file=sys.stderr, flush=True)
    return Curve(n_test_mentions=sum(len(s.labels) for s in corpus.test), f1=f1)


def note_new_label(record: NewLabel, nlp: Language, old: Corpus, labels: Collection[str]) -> None:
    found = find_mentions(nlp, old.test)
    record.old_f1.append(score(found, old))
    record.n_new_mentions.append(sum(m.label in labels for own in found for m in own))


def main(source: str) -> None:
    teacher = Teacher(source, load_with_cache(source))
    lang = teacher.nlp.lang or ""
    known, new = KNOWN_LABELS[lang](), NEW_LABELS[lang]()
    corpora = {"new_text": known} | ({"learnt_text": read_own(lang)} if lang == "sr" else {})
    old = corpora.get("learnt_text", known)
    one_sentence, many_sentences = NewLabel(), NewLabel()
    for seed in _SEEDS:
        note_new_label(one_sentence, teacher.in_python(_EXAMPLES[lang], seed), old, ["JOB"])
        nlp = teacher.by_recipe(_sample(new, _NEW_LABEL_SIZE, seed), seed)
        note_new_label(many_sentences, nlp, old, new.labels)
        many_sentences.new_f1.append(score(find_mentions(nlp, new.test), new))
        print(one_sentence, many_sentences, file=sys.stderr, flush=True)
    curves = {name: draw_curve(teacher, corpus) for name, corpus in corpora.items()}
    new_label = {1: one_sentence, _NEW_LABEL_SIZE: many_sentences}
    print_record(known_labels=curves, new_label=new_label)


def _sample(corpus: Corpus, size: int, seed: int) -> list[Sentence]:
    return random.Random(seed).sample(corpus.train, size)


if __name__ == "__main__":
    main(*sys.argv[1:])
