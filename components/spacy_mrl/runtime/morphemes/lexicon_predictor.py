"""Edit scripts with a lexicon, and with rules for names that a network can't be trusted to keep."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate, chain

import numpy

from ...doc.morpheme import Tags
from ..arrays import Array, cut_up
from ..engine import Engine
from ..samples import Sample
from .edit_script_predictor import EditScriptPredictor
from .labelling import Analysed, Labels
from .lemmas.ranked import RankedLemmas
from .name_rules.agreement import NameAgreement
from .name_rules.entity_rules import EntityRules
from .name_rules.missing_capitals import MissingCapitals
from .name_rules.places_in_titles import note_places_in_titles
from .name_rules.serbian_names import SerbianNames


class LexiconPredictor(EditScriptPredictor):
    """A lexicon's readings are evidence for its splits and tags, and candidates for its lemmas."""

    lemma_class = RankedLemmas

    def grow(self, changed: Collection[str]) -> None:
        super().grow(changed)
        self._agreement = NameAgreement(self.tags.choices)
        for name in "_serbian_names", "_entity_rules":
            vars(self).pop(name, None)

    def run_every_stage(self, engine: Engine) -> None:
        super().run_every_stage(engine)
        n_inputs = engine.get_weights("tagger.trust.weight").shape[1]
        engine.run("score_tags", numpy.zeros((2, n_inputs), numpy.float32), self.tags.look_up([]))

    def predict(self, engine: Engine, samples: Sequence[Sample]) -> list[Analysed]:
        assert self.lexicon
        found = super().predict(engine, samples)
        for analysed in found:
            note_places_in_titles(analysed, self.lexicon)
        return found

    def revise(self, engine: Engine, states: Array, labels: Labels) -> dict[int, list[str]]:
        forms, choices, ent_tags, lengths, lang = labels

        def score(rows: list[int]) -> numpy.ndarray:
            counts = self.tags.look_up([forms[i] for i in rows])
            (scores,) = engine.run("score_tags", states[rows], counts)
            return scores - numpy.logaddexp.reduce(scores, axis=1, keepdims=True)

        self._agreement.join_names(choices, ent_tags, set(accumulate(lengths)))
        if lang == "sr" and (rows := self._agreement.find_adverbs(choices, ent_tags)):
            for i, choice in zip(rows, self._agreement.choose_proper(score(rows)), strict=True):
                choices[i] = int(choice)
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

    def restrict(
        self, emissions: numpy.ndarray, forms: Sequence[str], lengths: Sequence[int], lang: str
    ) -> numpy.ndarray:
        self._entity_rules.apply(emissions, forms, lengths, lang)
        return emissions

    @cached_property
    def _entity_rules(self) -> EntityRules:
        assert self.lexicon
        return EntityRules(self.entity_tags, self.lexicon)


class SmallLexiconPredictor(LexiconPredictor):
    reads_encoder = False

    def grow(self, changed: Collection[str]) -> None:
        super().grow(changed)
        vars(self).pop("_capitals", None)

    def predict(self, engine: Engine, samples: Sequence[Sample]) -> list[Analysed]:
        """A message that has a name in lower case is read with no capital at all."""
        read, lowered = list(samples), []
        for i, sample in enumerate(samples):
            if sample.lang == "sr" and self._capitals.has_lower_case_name(sample.words):
                read[i] = replace(sample, words=tuple(map(str.lower, sample.words)))
                lowered.append(i)
        found = super().predict(engine, read)
        for i in lowered:
            first, *others = found[i].segments[0]
            found[i].segments[0] = (samples[i].words[0][0] + first[1:], *others)
        return found

    @cached_property
    def _capitals(self) -> MissingCapitals:
        assert self.lexicon
        return MissingCapitals(self.tags, self.lexicon)
