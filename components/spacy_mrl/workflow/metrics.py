"""The JSON files in metrics/: scores, with all that is needed to repeat them."""

import os
import platform
import re
import shlex
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from ..files import write_json
from ..report.results import FORMAT_VERSION, read_record
from .settings import Settings

METRICS = Path("metrics")

_PACKAGES = (
    "spacy-mrl",
    "spacy",
    "spacy-transformers",
    "thinc",
    "torch",
    "transformers",
    "onnxruntime",
)


def metrics_path(run_name: str) -> Path:
    return METRICS / f"{run_name}.json"


def write_metrics(
    run_name: str, settings: Settings, task: str, seeds: Sequence[int], content: dict[str, Any]
) -> None:
    spec = settings.known_tasks[task]
    what = (
        {"treebank": spec["folder"], "lang": spec["lang"]} if "folder" in spec else {"tasks": task}
    )
    variables = what | {
        "encoder": settings.encoder.source,
        "size": settings.size,
        "tuning": settings.tuning,
        "seed": ",".join(map(str, seeds)),
    }
    workflow = "distil" if "distilled" in content else "evaluate"
    if spec.get("paper") == settings.budget(task):
        workflow, variables = "paper", {"encoders": variables["encoder"], "seed": variables["seed"]}
    if "distilled" in content and settings.text:
        variables["text"] = settings.text
    if content.get("baseline") and settings.baselines:
        variables["baselines"] = ",".join(model.source for model in settings.baselines)
    if settings.gpu_id >= 0:
        variables["gpu_id"] = str(settings.gpu_id)
    flags = [part for key, value in variables.items() for part in (f"--vars.{key}", str(value))]
    record = {
        "format": FORMAT_VERSION,
        "task": task,
        "title": spec["title"],
        "size": settings.size,
        "seed": seeds[0] if len(seeds) == 1 else list(seeds),
        "command": shlex.join(["spacy", "project", "run", workflow, ".", *flags]),
        **content,
        **describe_machine(),
    }
    write_json(metrics_path(run_name), record)


def read_metrics(run_name: str) -> dict[str, Any]:
    return read_record(metrics_path(run_name))


def describe_machine() -> dict[str, Any]:
    return {
        "hardware": {"processor": _processor(), "cores": os.cpu_count()},
        "versions": {"python": platform.python_version(), **{p: version(p) for p in _PACKAGES}},
    }


def _processor() -> str:
    info = Path("/proc/cpuinfo")
    found = re.search(r"model name\s*: (.+)", info.read_text()) if info.is_file() else None
    return found[1] if found else platform.processor() or platform.machine()
