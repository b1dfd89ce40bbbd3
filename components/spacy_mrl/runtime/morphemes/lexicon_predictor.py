"""Edit scripts with a lexicon, and with rules for names that a network can't be trusted to keep."""

from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import accumulate, chain

import numpy

from ...doc.morpheme import Tags
from ..arrays import Array, cut_up
from ..engine import Engine
from .agreement import NameAgreement
from .edit_script_predictor import EditScriptPredictor
from .labelling import Labels
from .lemmas.ranked import RankedLemmas
from .serbian_names import SerbianNames
from .spelling_rules import list_entity_places


class LexiconPredictor(EditScriptPredictor):
    """A lexicon's readings are evidence for its splits and tags, and candidates for its lemmas."""

    lemma_class = RankedLemmas

    def grow(self, changed: Collection[str]) -> None:
        super().grow(changed)
        self._agreement = NameAgreement(self.tags.choices)
        vars(self).pop("_serbian_names", None)

    def run_every_stage(self, engine: Engine) -> None:
        super().run_every_stage(engine)
        n_inputs = engine.get_weights("tagger.trust.weight").shape[1]
        engine.run("score_tags", numpy.zeros((2, n_inputs), numpy.float32), self.tags.look_up([]))

    def revise(self, engine: Engine, states: Array, labels: Labels) -> dict[int, list[str]]:
        forms, choices, ent_tags, lengths, lang = labels

        def score(rows: list[int]) -> numpy.ndarray:
            counts = self.tags.look_up([forms[i] for i in rows])
            (scores,) = engine.run("score_tags", states[rows], counts)
            return scores - numpy.logaddexp.reduce(scores, axis=1, keepdims=True)

        self._agreement.join_names(choices, ent_tags, set(accumulate(lengths)))
        lemmas = {}
        if lang == "sr" and self._serbian_names.has_every_reading:
            lemmas = self._serbian_names.mend(labels, score)
        names = self._agreement.find_disagreeing(choices, ent_tags)
        if rows := list(chain.from_iterable(names)):
            for name, own in zip(names, cut_up(score(rows), map(len, names)), strict=True):
                for i, choice in zip(name, self._agreement.choose(own).tolist(), strict=True):
                    choices[i] = choice
        return lemmas

    @cached_property
    def _serbian_names(self) -> SerbianNames:
        assert self.lexicon
        return SerbianNames(self.tags.choices, self.lexicon)

    def find_lemmas(self, forms: Sequence[str], tags: Sequence[Tags]) -> list[str]:
        assert self.lexicon and isinstance(self.lemmas, RankedLemmas)
        return self.lemmas.choose(forms, tags, self.lexicon)

    def restrict(self, emissions: numpy.ndarray, forms: Sequence[str]) -> numpy.ndarray:
        for i in [i for i, form in enumerate(forms) if not form.isalpha()]:
            if places := list_entity_places(forms[i]):
                emissions[i, [tag[0] not in places for tag in self.entity_tags.names]] = -numpy.inf
        return emissions


class SmallLexiconPredictor(LexiconPredictor):
    reads_encoder = False
