"""Edit scripts with a lexicon, and with rules for names that a network can't be trusted to keep."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate, chain, compress

import numpy

from ...doc.morpheme import Tags
from ...lang.serbian.people import is_likelier_person
from ..arrays import Array, cut_up
from ..engine import Engine
from ..samples import Sample
from .agreement import NameAgreement
from .edit_script_predictor import EditScriptPredictor
from .labelling import Analysed, Labels
from .lemmas.ranked import RankedLemmas
from .missing_capitals import MissingCapitals
from .places_in_titles import note_places_in_titles
from .serbian_names import SerbianNames, part_inhabitants
from .spelling_rules import list_entity_places

_GIVEN_NAME_AS_PLACE = -3.0
"""In log-odds, chosen on dev. The lexicon has a town for many a given name."""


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
        if lang == "sr":
            part_inhabitants(forms, ent_tags, "OTH" in self.spec["entity_labels"])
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
        if (place := self.entity_tags.numbers.get("S-LOC")) is not None:
            capitalised = compress(range(len(forms)), map(str.istitle, forms))
            people = [i for i in capitalised if is_likelier_person(forms[i], forms[i - 1])]
            emissions[people, place] += _GIVEN_NAME_AS_PLACE
        return emissions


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
