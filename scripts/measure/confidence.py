"""How well a pipeline's confidences say how often its mentions are right.

python -m scripts.measure.confidence PIPELINE...
"""

import sys
from random import Random
from statistics import mean

from spacy_mrl.pipeline.entity_pipe import judge_mentions
from spacy_mrl.runtime.calibration import Judged, calibration_error
from spacy_mrl.studies.workflow.stages.score import load_with_cache

from .corpora import read_genres
from .printing import print_record

_SURE = 0.9
_DRAWS = 200


def simulate_error(mentions: list[Judged]) -> float:
    """The mean error of so many mentions if their confidences were exactly right."""
    chance = Random(0)
    draws = (
        [own._replace(is_right=chance.random() < own.confidence) for own in mentions]
        for _ in range(_DRAWS)
    )
    return mean(map(calibration_error, draws))


def describe(mentions: list[Judged]) -> dict[str, float]:
    sure = [mention for mention in mentions if mention.confidence >= _SURE]
    return {
        "mentions": len(mentions),
        "right": mean(mention.is_right for mention in mentions),
        "mean_confidence": mean(mention.confidence for mention in mentions),
        "calibration_error": calibration_error(mentions),
        "error_by_chance": simulate_error(mentions),
        "sure_mentions": len(sure),
        "sure_and_right": sum(mention.is_right for mention in sure),
    }


def main(*models: str) -> None:
    scores = {}
    for model in models:
        nlp = load_with_cache(model)
        genres = read_genres(nlp.lang or "").items()
        scores[model] = {name: describe(judge_mentions(nlp, gold)) for name, gold in genres}
    print_record(scores=scores)


if __name__ == "__main__":
    main(*sys.argv[1:])
