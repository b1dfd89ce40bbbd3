"""Build the wheel of a trained pipeline."""

import re
import shutil
import tempfile
from pathlib import Path
from typing import Any

from ..about import __version__
from ..errors import MrlError
from ..files import replacing, write_json
from ..report.layouts import describe_extent
from ..report.results import Result
from .metrics import metrics_path
from .runs import Run
from .steps import Step

PACKAGES = Path("packages")


def model_wheel_step(run: Run, score: Step) -> Step:
    lang = run.spec["lang"]
    name = re.sub("[^a-z0-9]+", "_", run.name.removeprefix(f"{lang}-")).strip("_")
    wheel = PACKAGES / f"{lang}_{name}-{__version__}-py3-none-any.whl"

    def build() -> dict[str, Any]:
        from spacy.cli.package import package
        from spacy.util import load_meta

        with tempfile.TemporaryDirectory(dir=run.model_path.parent) as scratch:
            folder = Path(scratch).resolve()
            model = shutil.copytree(run.model_path, folder / "model")
            _drop_paths(model)
            meta = load_meta(model / "meta.json") | _describe(run, score) | {"name": name}
            write_json(model / "meta.json", meta)
            package(model, folder, create_sdist=False, create_wheel=True)
            keep_wheel(folder, wheel)
        return {}

    return Step(run.name, "wheels", build, lambda: name, needs=[score], outputs=[wheel])


def keep_wheel(folder: Path, wheel: Path) -> None:
    built = next(folder.rglob(wheel.name), None)
    if built is None:
        raise MrlError(f"The build did not make {wheel.name}. Its output, above, says why.")
    with replacing(wheel) as partial:
        shutil.move(built, partial)


def _describe(run: Run, score: Step) -> dict[str, Any]:
    result = Result.read(run.system, metrics_path(score.name))
    record = result.record
    corpora = [step.facts for step in score.with_needs() if "licence" in step.facts]
    credits = {facts["credit"]: facts["licence"] for facts in corpora}
    licences = "; ".join(dict.fromkeys(credits.values()))
    encoder = record["encoder"]
    limit = " It is not for commercial use." if "-NC" in licences else ""
    return {
        "version": __version__,
        "description": f"{run.spec['title']}, over {run.system}",
        "license": licences,
        "sources": [
            *({"name": credit, "license": licence} for credit, licence in credits.items()),
            {"name": _public_name(encoder["name"]), "revision": encoder["revision"] or ""},
        ],
        "performance": {key: value for key, value in record["scores"].items() if value is not None},
        "notes": (
            f"This model was {describe_extent(result)}, from gold tokens. The licences of the "
            f"data and of the encoder both limit it.{limit}"
        ),
    }


def _drop_paths(model: Path) -> None:
    """The pipeline holds its encoder, so its config needs no file of this machine."""
    from spacy.util import load_config

    config = load_config(model / "config.cfg")
    config["paths"] = dict.fromkeys(config["paths"])
    for component in config["components"].values():
        if isinstance(component.get("model"), str):
            component["model"] = _public_name(component["model"])
    config.to_disk(model / "config.cfg", interpolate=False)


def _public_name(source: str) -> str:
    return Path(source).resolve().name if Path(source).is_dir() else source
