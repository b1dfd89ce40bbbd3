"""The JSON files in metrics/: scores, with all that is needed to repeat them."""

import json
import os
import platform
import re
import shlex
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from ..errors import check_format
from ..files import write_json
from .settings import Settings

METRICS = Path("metrics")
FORMAT_VERSION = 1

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
        "encoder": settings.encoder,
        "size": settings.size,
        "tuning": settings.tuning,
        "seed": ",".join(map(str, seeds)),
    }
    workflow = "distil" if "distilled" in content else "evaluate"
    if "distilled" in content and settings.text:
        variables["text"] = settings.text
    if settings.gpu_id >= 0:
        variables["gpu_id"] = str(settings.gpu_id)
    flags = [part for key, value in variables.items() for part in (f"--vars.{key}", str(value))]
    record = {
        "format": FORMAT_VERSION,
        "task": task,
        "size": settings.size,
        "seed": seeds[0] if len(seeds) == 1 else list(seeds),
        "command": shlex.join(["spacy", "project", "run", workflow, ".", *flags]),
        **content,
        **describe_machine(),
    }
    write_json(metrics_path(run_name), record)


def read_metrics(run_name: str) -> dict[str, Any]:
    record = json.loads(metrics_path(run_name).read_bytes())
    check_format(str(metrics_path(run_name)), record["format"], FORMAT_VERSION)
    return record


def describe_machine() -> dict[str, Any]:
    return {
        "hardware": {"processor": _processor(), "cores": os.cpu_count()},
        "versions": {"python": platform.python_version(), **{p: version(p) for p in _PACKAGES}},
    }


def _processor() -> str:
    info = Path("/proc/cpuinfo")
    found = re.search(r"model name\s*: (.+)", info.read_text()) if info.is_file() else None
    return found[1] if found else platform.processor() or platform.machine()
