"""What a long list of phrases adds to a pipeline's time.

python -m scripts.measure.ruler PIPELINE CORPUS.spacy
"""

import random
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import spacy
from wordfreq import top_n_list

from spacy_mrl.formats.docbin import read_docbin
from spacy_mrl.scoring.corpora import paragraphs

from .printing import print_record

_N_PHRASES = 100_000
_N_COMMON = 3000
_ROUNDS = 3


def make_phrases(lang: str, mentions: set[str]) -> set[str]:
    """The corpus's own names, and one to three words that are as rare as those of names."""
    words = [word for word in top_n_list(lang, 50_000)[_N_COMMON:] if word.isalpha()]
    chance, phrases = random.Random(0), set(mentions)
    while len(phrases) < _N_PHRASES:
        phrases.add(" ".join(chance.sample(words, chance.choices([1, 2, 3], [1, 70, 29])[0])))
    return phrases


def main(model: str, corpus: str) -> None:
    nlp = spacy.load(model)
    gold = read_docbin(Path(corpus), nlp.vocab)
    phrases = make_phrases(str(nlp.lang), {e.text for doc in gold for e in doc._.morpheme_ents})
    ruler: Any = nlp.create_pipe("mrl_ruler")
    ruler.add_patterns({"label": "NAME", "pattern": phrase} for phrase in sorted(phrases))
    with tempfile.TemporaryDirectory() as folder:
        ruler.to_disk(folder)
        start = time.process_time()
        ruler.from_disk(folder)
        load_seconds = time.process_time() - start
    seconds = {"pipeline": 0.0, "ruler": 0.0}
    for _ in range(_ROUNDS):
        start = time.process_time()
        docs = list(nlp.pipe(paragraphs(gold)))
        middle = time.process_time()
        n_matches = sum(e.label_ == "NAME" for doc in map(ruler, docs) for e in doc.ents)
        seconds["pipeline"] += middle - start
        seconds["ruler"] += time.process_time() - middle
    print_record(
        phrases=len(phrases),
        load_seconds=load_seconds,
        tokens=sum(map(len, gold)),
        matches=n_matches,
        seconds=seconds,
        added_share=seconds["ruler"] / seconds["pipeline"],
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
