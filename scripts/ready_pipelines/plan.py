"""The steps from a language's open data to its distributions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from spacy_mrl.errors import check_choice
from spacy_mrl.formats.yaml_files import fault, read_sections
from spacy_mrl.runtime.encoder.hub import split_revision
from spacy_mrl.studies.workflow.planner import Planner
from spacy_mrl.studies.workflow.project import CONFIGS, RECIPES, Budget, Tuning
from spacy_mrl.studies.workflow.stages.assets import FetchAsset
from spacy_mrl.studies.workflow.stages.convert import ConvertCorpus
from spacy_mrl.studies.workflow.stages.train import TrainPipeline
from spacy_mrl.studies.workflow.variables import Variables
from spacy_mrl.training.encoder.presets import Model, make_label

from . import corpora
from .distribution import BuildDistribution
from .recipe import Encoder, Learner, Recipe
from .silver import LabelForStudents

_OPEN_LICENCE = re.compile(r"CC0( 1\.0)?|CC BY(-SA)? [34]\.0")
_FROZEN = Tuning(layers=0)


def plan_distributions(variables: Variables) -> list[BuildDistribution]:
    """Those of the language that `lang` names, or else of all."""
    recipes = read_sections(RECIPES, Recipe)
    langs = (
        list(recipes) if variables.lang == "xx" else [check_choice("lang", variables.lang, recipes)]
    )
    planner = Planner(variables, "pipelines", {}, Model("", ""), _FROZEN, [])
    return [step for lang in langs for step in _Language(planner, lang, recipes[lang]).plan()]


@dataclass
class _Language:
    planner: Planner
    lang: str
    recipe: Recipe

    def plan(self) -> Iterator[BuildDistribution]:
        recipe, add, assets = self.recipe, self.planner.add, self._fetch_open_assets()
        trees = self._convert("trees", assets, with_entities=False)
        teacher = add(self._draft("teacher", recipe.teacher, trees, recipe.encoder))
        entity_teacher = None
        if learner := recipe.entity_teacher:
            entities = self._convert("entities", assets, with_entities=True)
            entity_teacher = add(self._draft("entity-teacher", learner, entities, recipe.encoder))
        sentences = recipe.entities, recipe.lemmas, recipe.text
        changes = recipe.typing, recipe.hebrew_titles
        name = f"{self.lang}-mrl-silver"
        data = add(LabelForStudents(name, teacher, entity_teacher, assets, *sentences, *changes))
        for size, student in recipe.students.items():
            training = add(replace(self._draft(size, student, trees, student.encoder), silver=data))
            yield add(BuildDistribution(f"{self.lang}_mrl_{size}", training, data, recipe, student))

    def _fetch_open_assets(self) -> list[FetchAsset]:
        assets = self.planner.fetch_assets(self.recipe.files, self.lang, "", RECIPES)
        for step in assets:
            if not _OPEN_LICENCE.fullmatch(licence := step.asset.licence):
                cause = (
                    f"expected data under CC0, CC BY or CC BY-SA, but {step.name} has: {licence}"
                )
                raise fault(RECIPES, self.lang, "", cause)
        return assets

    def _convert(
        self, name: str, assets: list[FetchAsset], *, with_entities: bool
    ) -> ConvertCorpus:
        keys = {"train", "dev", "test", *["entities"] * with_entities}
        layout = self.recipe.model_dump(mode="json", include=keys)
        read = partial(corpora.read_corpus, recipe=self.recipe, with_entities=with_entities)
        corpus = ConvertCorpus(f"{self.lang}-mrl-{name}", assets[0], read, layout, "", assets[1:])
        return self.planner.add(corpus)

    def _draft(
        self, name: str, learner: Learner, corpus: ConvertCorpus, encoder: Encoder | None
    ) -> TrainPipeline:
        if not (config := CONFIGS / learner.config).is_file():
            raise fault(RECIPES, self.lang, name, f"there is no file {config}")
        variables, budget = self.planner.variables, Budget(epochs=learner.epochs)
        name, seed = f"{self.lang}-mrl-{name}", variables.seeds[0]
        training = TrainPipeline(name, config, self.lang, seed, budget, corpus, variables.gpu_id)
        if encoder:
            model = Model(encoder.model, make_label(split_revision(encoder.model)[0], ()))
            training.encoder = replace(self.planner, encoder=model).fetch_encoder()
            training.depths, training.tuning = encoder.depths, _FROZEN
        return training
