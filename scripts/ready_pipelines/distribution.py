"""Make a student into a distribution that pip can install from git, and into a wheel."""

import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

import spacy

from spacy_mrl.about import __version__
from spacy_mrl.files import replacing_folder
from spacy_mrl.pipeline.encoder import Encoder
from spacy_mrl.pipeline.network_pipe import NetworkPipe
from spacy_mrl.studies.workflow.project import PIPELINES
from spacy_mrl.studies.workflow.stages.assets import FetchAsset
from spacy_mrl.studies.workflow.stages.package import build_wheel, name_wheel
from spacy_mrl.studies.workflow.stages.train import TrainPipeline
from spacy_mrl.studies.workflow.steps import MODEL_CODE, Step
from spacy_mrl.studies.workflow.variables import Stage

from . import card
from .genres import calibrate
from .lexicon import RECIPE_CODE
from .recipe import Recipe

_BUILD_LEFTOVERS = shutil.ignore_patterns("build", "dist", "*.egg-info", "__pycache__")


@dataclass(eq=False)
class BuildDistribution(Step[card.Measured]):
    """Its facts are the scores of the pipeline as it is shipped."""

    earliest_stage = Stage.WHEELS
    code = (*MODEL_CODE, *RECIPE_CODE, "about.py", "studies/workflow/stages/package.py")

    training: TrainPipeline
    recipe: Recipe
    sources: list[FetchAsset]
    peers: list[str]
    """Installed pipelines, to score beside it."""

    @property
    def outputs(self) -> list[Path]:
        return [name_wheel(self.name), PIPELINES / self.name]

    def work(self) -> card.Measured:
        (wheel, folder), training, recipe = self.outputs, self.training, self.recipe
        credits = {step.facts.credit: step.facts.licence for step in self.sources}
        credits |= {**recipe.credits, recipe.encoder.model: recipe.encoder.licence}
        learner = recipe.sm if training.silver else recipe.trf
        data = training.silver.facts.train if training.silver else training.corpus.facts["train"]
        with tempfile.TemporaryDirectory(dir=self.training.model.parent) as scratch:
            model = Path(scratch).resolve() / "model"
            self._save_lean(model)
            named = {self.name: spacy.load(model, config=self._set_precision("float32"))}
            named |= {f"{n.lang}_{n.meta['name']}": n for n in map(spacy.load, self.peers)}
            systems = {
                name: card.measure(nlp, training.lang, recipe) for name, nlp in named.items()
            }
            meta = card.describe(training.lang, recipe, learner, credits, data, systems)
            # Every later release opens it, where spaCy would pin this one.
            meta["requirements"] = [f"spacy-mrl>={__version__}"]
            built = build_wheel(model, meta, wheel)
            with replacing_folder(folder) as partial:
                shutil.copytree(built, partial, ignore=_BUILD_LEFTOVERS)
        return systems[self.name]

    def _set_precision(self, precision: str) -> dict[str, str]:
        return {"components.mrl_encoder.precision": precision} if self.training.encoder else {}

    def _save_lean(self, folder: Path) -> None:
        """Calibrated, in half precision, and with no encoder or strings of the training data."""
        nlp = spacy.load(self.training.model, exclude=["vocab"], config=self._set_precision("auto"))
        for _, component in nlp.components:
            if isinstance(component, NetworkPipe):
                component.round_to_half()
        calibrate(nlp, self.training.lang, self.recipe)
        for _, component in nlp.components:
            if isinstance(component, Encoder):
                component.leave_on_hub()
        nlp.to_disk(folder)
