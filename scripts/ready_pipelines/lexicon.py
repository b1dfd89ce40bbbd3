"""The step that makes a language's lexicon, and the lists of names that sentences are varied by."""

import json
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import wordfreq

from spacy_mrl.doc.morpheme import Entry
from spacy_mrl.files import write_json
from spacy_mrl.formats.lexicons import write_lexicon
from spacy_mrl.studies.workflow.project import CORPORA
from spacy_mrl.studies.workflow.stages.assets import FetchAsset
from spacy_mrl.studies.workflow.steps import Step
from spacy_mrl.studies.workflow.variables import Stage
from spacy_mrl.text.normalisation import shared_normaliser
from spacy_mrl.training.corpora.names import Names

from . import hebrew_lexicon, serbian_lexicon
from .ekavian import find_ekavian_lemmas
from .recipe import Sentences, WordList
from .sources import read_part
from .word_lists import read_word_list

RECIPE_CODE = (str(Path(__file__).parent),)


@dataclass(eq=False)
class BuildLexicon(Step[int]):
    """Its fact is the number of entries."""

    earliest_stage, code = Stage.CONVERT, RECIPE_CODE

    lang: str
    sources: list[WordList]
    standard: list[Sentences]
    """Text in the language's own dialect, which tells how to respell the other's words."""
    assets: list[FetchAsset]

    @property
    def outputs(self) -> list[Path]:
        names = "lexicon.jsonl", "names.json", "ekavian.json"
        return [CORPORA / self.name / name for name in names]

    def read_names(self) -> Names:
        return Names(**json.loads(self.outputs[1].read_bytes()))

    def read_ekavian_lemmas(self) -> dict[str, str]:
        return json.loads(self.outputs[2].read_bytes())

    def work(self) -> int:
        own, croatian = (
            [entry for s in self.sources if s.update == update for entry in self._read(s)]
            for update in (None, "ekavian")
        )
        words, names = [e for e in own if e.lemma], [e for e in own if not e.lemma]
        ekavian = {}
        if croatian:
            sentences = (own for part in self.standard for own in read_part(part, self.lang))
            counts = Counter(word.text.lower() for sentence in sentences for word in sentence)
            met = {*counts, *wordfreq.get_frequency_dict("sh")}
            counts.update(entry.form for entry in words)
            ekavian = find_ekavian_lemmas(croatian, counts)
            words += serbian_lexicon.choose_croatian(croatian, ekavian, met)
        language = serbian_lexicon if self.lang == "sr" else hebrew_lexicon
        write_lexicon(self.outputs[0], entries := list(language.make_lexicon(words, names)))
        # A hyphen would make tokens of its own.
        pools = {
            k: [e.form for e in names if e.labels[0] == k and "-" not in e.form]
            for k in Names._fields
        }
        write_json(self.outputs[1], pools)
        write_json(self.outputs[2], ekavian)
        return len(entries)

    def _read(self, source: WordList) -> list[Entry]:
        normalise, entries = shared_normaliser(self.lang).word, read_word_list(source, self.lang)
        return [Entry(normalise(form), normalise(lemma), labels) for form, lemma, labels in entries]
