"""The mean and spread of a system's scores over seeds and splits."""

from collections.abc import Sequence
from statistics import mean, stdev
from typing import Any

from .metrics import metrics_path, read_metrics, write_metrics
from .settings import Settings
from .steps import Step


def mean_step(
    settings: Settings, task: str, system: str, seeds: Sequence[int], score_steps: Sequence[Step]
) -> Step:
    name = settings.run_name(task, system, seeds)

    def average() -> dict[str, Any]:
        records = [read_metrics(step.name) for step in score_steps]
        values = {key: [r["scores"].get(key) for r in records] for key in records[0]["scores"]}
        numbers = {k: v for k, v in values.items() if all(isinstance(x, int | float) for x in v)}
        content: dict[str, Any] = {
            **{key: records[0][key] for key in ("encoder", "baseline") if key in records[0]},
            "scores": {key: mean(found) for key, found in numbers.items()},
            "standard_deviations": {key: stdev(found) for key, found in numbers.items()},
            "runs": [step.name for step in score_steps],
        }
        write_metrics(name, settings, task, seeds, content)
        return {}

    return Step(name, "score", average, lambda: None, score_steps, [metrics_path(name)])
