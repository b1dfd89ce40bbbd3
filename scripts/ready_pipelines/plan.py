"""The steps from a language's open data to its distributions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from spacy_mrl.errors import check_choice
from spacy_mrl.formats.yaml_files import fault, read_sections
from spacy_mrl.runtime.encoder.hub import split_revision
from spacy_mrl.studies.workflow.planner import Planner
from spacy_mrl.studies.workflow.project import CONFIGS, MANIFEST, RECIPES, Asset, Budget, Tuning
from spacy_mrl.studies.workflow.stages.assets import FetchAsset
from spacy_mrl.studies.workflow.stages.convert import ConvertCorpus
from spacy_mrl.studies.workflow.stages.train import TrainPipeline
from spacy_mrl.studies.workflow.variables import Variables
from spacy_mrl.training.encoder.presets import Model, make_label

from . import paragraphs
from .corpora import read_corpus
from .distribution import BuildDistribution
from .lexicon import BuildLexicon
from .recipe import Learner, Recipe, list_assets
from .silver import LabelForSmall

_OPEN_LICENCE = re.compile(r"CC0( 1\.0)?|CC BY(-SA)? [34]\.0|Apache 2\.0|Unicode 3\.0")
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
        recipe, add, lang = self.recipe, self.planner.add, self.lang
        assets = self._fetch(list_assets([*recipe.train, *recipe.text], recipe.lexicon))
        self._check_licences(assets)
        held_out = [*recipe.dev, *recipe.test, *recipe.other_genres]
        all_assets = assets + self._fetch(list_assets(held_out, []))
        standard = [part for part in (*recipe.train, *recipe.text) if not part.update]
        lexicon = add(BuildLexicon(f"{lang}-mrl-lexicon", lang, recipe.lexicon, standard, assets))
        keys = {"train", "dev", "test", "other_genres", "variation"}
        read, layout = (
            partial(read_corpus, lexicon, recipe=recipe),
            recipe.model_dump(mode="json", include=keys),
        )
        corpus = add(
            ConvertCorpus(f"{lang}-mrl", all_assets[0], read, layout, "", all_assets[1:], lexicon)
        )
        trf = self._draft("trf", recipe.trf, corpus, lexicon)
        model = Model(recipe.encoder.model, make_label(split_revision(recipe.encoder.model)[0], ()))
        trf.encoder = replace(self.planner, encoder=model).fetch_encoder()
        trf = add(replace(trf, depths=recipe.encoder.depths, tuning=_FROZEN))
        text = recipe.train, recipe.text, held_out, recipe.text_variation
        silver = add(LabelForSmall(f"{lang}-mrl-silver", trf, lexicon, *text, all_assets))
        small = add(replace(self._draft("sm", recipe.sm, corpus, lexicon), silver=silver))
        peers = [name for name in self.planner.variables.baselines.split(",") if name]
        for size, training in {"sm": small, "trf": trf}.items():
            yield add(BuildDistribution(f"{lang}_mrl_{size}", training, recipe, assets, peers))

    def _fetch(self, paths: list[str]) -> list[FetchAsset]:
        plain = [path for path in paths if not path.startswith(paragraphs.NAME)]
        steps = self.planner.fetch_assets(plain, self.lang, "", RECIPES)
        if plain != paths:
            name, asset = paragraphs.NAME, read_sections(MANIFEST, Asset)[paragraphs.NAME]
            steps.append(self.planner.add(paragraphs.FetchParagraphs(name, name, asset)))
        return steps

    def _check_licences(self, assets: list[FetchAsset]) -> None:
        for step in assets:
            if not _OPEN_LICENCE.fullmatch(licence := step.asset.licence):
                cause = (
                    f"expected data that anyone may use for gain, but {step.name} has: {licence}"
                )
                raise fault(RECIPES, self.lang, "", cause)

    def _draft(
        self, size: str, learner: Learner, corpus: ConvertCorpus, lexicon: BuildLexicon
    ) -> TrainPipeline:
        if not (config := CONFIGS / learner.config).is_file():
            raise fault(RECIPES, self.lang, size, f"there is no file {config}")
        variables, budget = self.planner.variables, Budget(epochs=learner.epochs)
        name, seed = f"{self.lang}-mrl-{size}", variables.seeds[0]
        training = TrainPipeline(name, config, self.lang, seed, budget, corpus, variables.gpu_id)
        return replace(training, lexicon=lexicon, overrides=learner.settings)
