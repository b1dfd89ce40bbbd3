"""Entity F1 by the number of labelled sentences, at exact letters and from raw text.

python -m spacy_mrl.benchmark.learning_curve PIPELINE TRAIN.jsonl TEST.jsonl [SIZE...]
"""

import random
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.scorer import PRFScore
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import fix_random_seed, minibatch
from thinc.api import Adam, warmup_linear

from ..doc.labelling import Label
from ..formats.docbin import gold_token_example
from ..formats.offsets.reader import read_offsets
from ..inference.labelled import read_labelled
from ..text.tokenizer import make_blank
from ..workflow.stages.score import load_with_cache
from .figures import print_record

_SIZES = (50, 200, 800)
_BATCH = 16
_EPOCHS = 10
_MIN_STEPS = 150


def go_on(source: str, docs: Sequence[Doc]) -> Language:
    nlp = load_with_cache(source)
    return _train(nlp, [gold_token_example(doc) for doc in docs])


def from_scratch(source: str, docs: Sequence[Doc]) -> Language:
    """A new tagger of segments, behind the pipeline's own segmenter."""
    nlp = load_with_cache(source)
    tagger: Any = nlp.add_pipe("mrl_ner", config={"unit": "morphemes", "overwrite": True})
    examples = [gold_token_example(doc) for doc in docs]
    tagger.initialize(lambda: examples, nlp=nlp)
    with nlp.select_pipes(enable=["mrl_encoder", "mrl_ner"]):
        return _train(nlp, examples)


def stock(source: str, docs: Sequence[Doc]) -> Language:
    """spaCy's CNN `ner`, which learns each mention widened to whole tokens."""
    nlp = make_blank(docs[0].lang_)
    nlp.add_pipe("ner")
    examples = [gold_token_example(Doc(nlp.vocab).from_bytes(doc.to_bytes())) for doc in docs]
    nlp.initialize(lambda: examples)
    return _train(nlp, examples, epochs=2 * _EPOCHS)


def _train(nlp: Language, examples: list[Example], epochs: int = _EPOCHS) -> Language:
    n_steps, shuffled = max(epochs * len(examples) // _BATCH, _MIN_STEPS), random.Random(0)
    optimizer = Adam(warmup_linear(0.002, 10, n_steps), beta2=0.99, use_averages=False)  # type: ignore[arg-type]
    passes = (e for _ in range(n_steps) for e in shuffled.sample(examples, len(examples)))
    for _, batch in zip(range(n_steps), minibatch(passes, _BATCH), strict=False):
        nlp.update(batch, drop=0.3, sgd=optimizer)
        optimizer.step_schedules()
    return nlp


def score(nlp: Language, gold: Sequence[Doc]) -> dict[str, float]:
    """Outermost mentions: at their letters, and widened to tokens, which stock spaCy can match."""
    exact, widened = PRFScore(), PRFScore()
    for expected, found in zip(gold, nlp.pipe(doc.text for doc in gold), strict=True):
        pair = (found.ents, expected.ents)
        exact.score_set(*({(*e._.exact_chars, e.label_) for e in ents} for ents in pair))
        widened.score_set(*({(e.start_char, e.end_char, e.label_) for e in ents} for ents in pair))
    return {"exact_f": exact.fscore, "token_f": widened.fscore}


def count_kept(path: str, docs: Sequence[Doc]) -> dict[str, int]:
    counts = {"mentions": 0, "kept": 0}
    for record, doc in zip(read_offsets(path), docs, strict=True):
        kept = {Label(e.start_char, e.end_char, e.label) for e in doc._.morpheme_ents}
        counts["mentions"] += len(record.labels)
        counts["kept"] += sum(label in kept for label in record.labels)
    return counts


def main(source: str, train_path: str, test_path: str, *sizes: str) -> None:
    nlp = load_with_cache(source)
    train, test = ([doc for doc, _ in read_labelled(p, nlp)] for p in (train_path, test_path))
    placed = {
        Path(train_path).name: count_kept(train_path, train),
        Path(test_path).name: count_kept(test_path, test),
    }
    seen = {doc.text for doc in test}
    train = [doc for doc in train if doc.text not in seen]
    random.Random(0).shuffle(train)
    systems: list[Callable[[str, Sequence[Doc]], Language]] = [go_on, from_scratch, stock]
    scores: dict[str, dict[int, dict[str, float]]] = {"go_on": {0: score(nlp, test)}}
    for size in map(int, sizes) if sizes else _SIZES:
        for system in systems:
            fix_random_seed(0)
            trained = system(source, train[:size])
            scores.setdefault(system.__name__, {})[min(size, len(train))] = score(trained, test)
            print(system.__name__, size, scores[system.__name__], file=sys.stderr, flush=True)
    print_record("learning_curve", placed=placed, test_sentences=len(test), scores=scores)


if __name__ == "__main__":
    main(*sys.argv[1:])
