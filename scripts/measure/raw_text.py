"""Score trained pipelines on test sets given as people type them.

python -m scripts.measure.raw_text hebrew PIPELINE corpus/he-ud/test.spacy OTHER.conllu
python -m scripts.measure.raw_text serbian corpus/sr-ner/test.spacy PIPELINE...
"""

import random
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from spacy_mrl.doc.token_morphemes import place_morphemes
from spacy_mrl.formats.conllu.reader import read_conllu
from spacy_mrl.formats.docbin import gold_token_example, read_docbin
from spacy_mrl.lang.serbian.alphabet import transliterate, without_diacritics
from spacy_mrl.pipeline.sentencizer import set_sentences
from spacy_mrl.scoring.corpora import paragraphs, score_corpora
from spacy_mrl.studies.workflow.stages.score import load_with_cache
from spacy_mrl.training.corpora.augmenters import respell

from .printing import print_record

POINTS = [*map(chr, range(0x5B0, 0x5BA)), "\u05bc\u05b7", "\u05b8\u0596"]
MARKS = ["", "", "\u200f", "\u200e"]
KEYS = ("token_f", "sents_f", "aligned_words_f", "aligned_upos_f", "morpheme_ents_f", "ents_f")

Scores = dict[str, dict[str, float]]
"""For each form of the text."""


def hebrew(model: str, corpus: str, other_treebank: str) -> Scores:
    nlp = load_with_cache(model)
    gold = read_docbin(Path(corpus), nlp.vocab)
    rng = random.Random(0)
    pointed = [with_points(doc, rng) for doc in gold]
    other = read_conllu(other_treebank, nlp.vocab)
    stock = spacy.blank("he", vocab=nlp.vocab)
    stock.add_pipe("sentencizer")
    return {
        "gold_tokens": score(gold, from_tokens(nlp, gold)),
        "raw": score(gold, nlp.pipe(paragraphs(gold))),
        "raw_with_points_and_marks": score(pointed, nlp.pipe(paragraphs(pointed))),
        "raw_stock_spacy": score(gold, stock.pipe(paragraphs(gold))),
        "other_treebank": score(other, map(set_sentences, map(nlp.make_doc, paragraphs(other)))),
        "other_treebank_stock_spacy": score(other, stock.pipe(paragraphs(other))),
    }


def serbian(corpus: str, *models: str) -> dict[str, Scores]:
    spellings: dict[str, Callable[[str], str]] = {
        "latin": str,
        "cyrillic": partial(transliterate, script="cyrillic"),
        "without_diacritics": without_diacritics,
        "lower_case": str.lower,
        "upper_case": str.upper,
    }
    found: dict[str, Scores] = {}
    for model in models:
        nlp = load_with_cache(model)
        gold = read_docbin(Path(corpus), nlp.vocab)
        found[model] = {}
        for name, change in spellings.items():
            typed = [respell(doc, change) for doc in gold]
            found[model][name] = score(typed, nlp.pipe(doc.text for doc in typed))
    return found


def with_points(doc: Doc, rng: random.Random) -> Doc:
    """A random point on every letter, and direction marks around half of the words."""

    def change(word: str) -> str:
        word = re.sub("[א-ת]", lambda letter: letter[0] + rng.choice(POINTS), word)
        return rng.choice(MARKS) + word + rng.choice(MARKS)

    pointed = respell(doc, change)
    for token, source in zip(pointed, doc, strict=True):
        place_morphemes(token, source._.morphemes)
    return pointed


def from_tokens(nlp: Language, gold: Sequence[Doc]) -> Iterable[Doc]:
    return nlp.pipe(gold_token_example(doc, sentences=True).predicted for doc in gold)


def score(gold: Sequence[Doc], predicted: Iterable[Doc]) -> dict[str, float]:
    scores = score_corpora(gold, predicted)
    return {key: scores[key] for key in KEYS if key in scores}


if __name__ == "__main__":
    languages: Any = {"hebrew": hebrew, "serbian": serbian}
    print_record(scores=languages[sys.argv[1]](*sys.argv[2:]))
