"""Make a student into a distribution that pip can install from git, and into a wheel."""

import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

import spacy

from spacy_mrl.about import __version__
from spacy_mrl.files import replacing_folder
from spacy_mrl.formats.docbin import read_docbin
from spacy_mrl.pipeline.encoder import Encoder
from spacy_mrl.pipeline.network_pipe import NetworkPipe
from spacy_mrl.studies.workflow.project import PIPELINES
from spacy_mrl.studies.workflow.stages.assets import FetchAsset
from spacy_mrl.studies.workflow.stages.package import build_wheel, list_credits, name_wheel
from spacy_mrl.studies.workflow.stages.train import TrainPipeline
from spacy_mrl.studies.workflow.steps import MODEL_CODE, Step
from spacy_mrl.studies.workflow.variables import Stage

from . import card
from .recipe import Recipe

_BUILD_LEFTOVERS = shutil.ignore_patterns("build", "dist", "*.egg-info", "__pycache__")


@dataclass(eq=False)
class BuildDistribution(Step[dict[str, float]]):
    """Its facts are the scores of the pipeline as it is shipped."""

    earliest_stage = Stage.WHEELS
    code = (
        *MODEL_CODE,
        "about.py",
        "studies/workflow/stages/package.py",
        str(Path(__file__).parent),
    )

    training: TrainPipeline
    recipe: Recipe
    sources: list[FetchAsset]
    peers: str

    @property
    def outputs(self) -> list[Path]:
        return [name_wheel(self.name), PIPELINES / self.name]

    def work(self) -> dict[str, float]:
        wheel, sources = self.outputs
        with tempfile.TemporaryDirectory(dir=self.training.model.parent) as scratch:
            model = Path(scratch).resolve() / "model"
            self._save_lean(model)
            nlp = spacy.load(model)
            test, dev = (
                read_docbin(self.training.corpus.path(s), nlp.vocab) for s in ("test", "dev")
            )
            scores = card.measure(nlp, test, dev)
            meta = card.describe(
                self.recipe, self.student, list_credits(self), self.data.facts, scores
            )
            # Every later release opens it, where spaCy would pin this one.
            meta["requirements"] = [f"spacy-mrl>={__version__}"]
            built = build_wheel(model, meta, wheel)
            with replacing_folder(sources) as partial:
                shutil.copytree(built, partial, ignore=_BUILD_LEFTOVERS)
        return scores

    def _save_lean(self, folder: Path) -> None:
        """In half precision, and without the encoder or the strings of the training data."""
        nlp = spacy.load(self.training.model, exclude=["vocab"])
        for _, component in nlp.components:
            if isinstance(component, NetworkPipe):
                component.round_to_half()
            elif isinstance(component, Encoder):
                component.leave_on_hub()
        nlp.to_disk(folder)
