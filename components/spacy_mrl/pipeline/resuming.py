"""An optimizer that learns in a loop of `nlp.update`, which never steps its schedule."""

from dataclasses import dataclass
from itertools import islice

from spacy.language import Language
from thinc.api import Optimizer

_MAX_RATE = 0.002
_MAX_WARMUP_STEPS = 10_000


def skip_warmup(nlp: Language) -> None:
    """For `nlp.resume_training`, `nlp.initialize` and `nlp.update`. `spacy train` makes its own."""
    nlp.create_optimizer = _WarmOptimizer(nlp)  # type: ignore[method-assign]


@dataclass(frozen=True)
class _WarmOptimizer:
    nlp: Language

    def __call__(self) -> Optimizer:
        """A rate that would start at zero starts at its peak. Stepping it resumes the schedule."""
        optimizer, spare = (type(self.nlp).create_optimizer(self.nlp) for _ in range(2))
        if not optimizer.learn_rate and (rates := spare.schedules.get("learn_rate")):
            optimizer.learn_rate = min(max(islice(rates, _MAX_WARMUP_STEPS), default=0), _MAX_RATE)
        return optimizer
