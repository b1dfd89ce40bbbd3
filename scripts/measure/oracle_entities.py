"""Morpheme entities from gold segments, for a tagger that `spacy train` made alone.

`evaluate` would tune a segmenter first, which these scores don't depend on.
python -m scripts.measure.oracle_entities PIPELINE TEST.spacy
"""

import sys
from pathlib import Path

from spacy_mrl.formats.docbin import read_docbin
from spacy_mrl.scoring import score_entities
from spacy_mrl.studies.workflow.stages.score import load_with_cache, predict_as_oracle

from .printing import print_record


def main(model: str, test: str) -> None:
    nlp = load_with_cache(model)
    scores = score_entities(predict_as_oracle(nlp, read_docbin(Path(test), nlp.vocab)))
    print_record(
        scores={key: scores[key] for key in scores if key.startswith("morpheme_ents_")},
        dev_score=nlp.meta["performance"]["morpheme_ents_f"],
        encoder=nlp.config["components"]["mrl_encoder"],
        training=nlp.config["training"],
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
