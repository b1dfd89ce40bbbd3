"""Build the wheel of a trained pipeline."""

import re
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import JsonValue
from spacy.cli.package import package
from spacy.util import load_config, load_meta

from ....about import __version__
from ....files import write_json
from ...results.files import read_result
from ..steps import Step
from ..variables import Stage
from .assets import FetchAsset, LocalFiles
from .library_wheel import name_wheel, run_build
from .score import ScoreTrained

_SETUP = Path(__file__).parent / "data" / "setup.py"
"""In place of spaCy's, which would ask an index for spacy-mrl."""


@dataclass(eq=False)
class BuildModelWheel(Step[None]):
    earliest_stage, code = Stage.WHEELS, ("studies/results", str(_SETUP))

    score: ScoreTrained
    system: str

    @property
    def outputs(self) -> list[Path]:
        return [name_wheel(f"{self.score.training.lang}_{self._short_name}")]

    def work(self) -> None:
        trained = self.score.training.model
        with tempfile.TemporaryDirectory(dir=trained.parent) as scratch:
            model = shutil.copytree(trained, Path(scratch).resolve() / "model")
            build_wheel(model, self._describe(), self.outputs[0])

    @property
    def _short_name(self) -> str:
        name = self.name.removeprefix(f"{self.score.training.lang}-")
        return re.sub("[^a-z0-9]+", "_", name).strip("_")

    def _describe(self) -> dict[str, JsonValue]:
        result = read_result(self.score.path)
        credits = list_credits(self)
        sources: list[JsonValue] = [{"name": name, "license": credits[name]} for name in credits]
        if encoder := result.encoder:
            sources.append({"name": _public_name(encoder.name), "revision": encoder.revision or ""})
        licences = "; ".join(dict.fromkeys(credits.values()))
        limit = " It is not for commercial use." if "-NC" in licences else ""
        return {
            "description": f"{result.title}, over {self.system}",
            "license": licences,
            "sources": sources,
            "performance": {
                key: score for key, score in result.scores.items() if score is not None
            },
            "notes": (
                f"This model was {result.describe_extent()}, from gold tokens. The licences of the "
                f"data and of the encoder both limit it.{limit}"
            ),
        }


def list_credits(step: Step[Any]) -> dict[str, str]:
    """The licence of each corpus that led to a step, by its credit."""
    corpora = (s.facts for s in step.with_needs() if isinstance(s, FetchAsset | LocalFiles))
    return {corpus.credit: corpus.licence for corpus in corpora}


def build_wheel(model: Path, meta: dict[str, JsonValue], wheel: Path) -> Path:
    """Run `spacy package` beside a scratch copy of a pipeline. Returns the folder that it makes."""
    name = wheel.name.partition("-")[0]
    naming = {"name": name.partition("_")[2], "version": __version__}
    _drop_paths(model)
    write_json(model / "meta.json", load_meta(model / "meta.json") | naming | meta)
    package(model, model.parent, create_sdist=False, create_wheel=False)
    sources = model.parent / f"{name}-{__version__}"
    shutil.copyfile(_SETUP, sources / "setup.py")
    shutil.copy(sources / "meta.json", sources / name)
    run_build(sources, wheel, "--wheel")
    return sources


def _drop_paths(model: Path) -> None:
    """The pipeline holds or fetches its encoder, so its config needs no local file."""
    config = load_config(model / "config.cfg")
    config["paths"] = dict.fromkeys(config["paths"])
    for component in config["components"].values():
        if isinstance(component.get("model"), str):
            component["model"] = _public_name(component["model"])
    config.to_disk(model / "config.cfg", interpolate=False)


def _public_name(source: str) -> str:
    return Path(source).resolve().name if Path(source).is_dir() else source
