"""All the steps of a run, and the rows of results that they lead to."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from .assets import ASSETS, asset_step, treebank_step
from .corpora import corpus_step
from .encoders import encoder_step
from .gender_study import probe_step
from .scores import score_step
from .settings import Settings
from .steps import Step
from .training import training_step
from .wheels import library_wheel_step, model_wheel_step


@dataclass(frozen=True)
class Plan:
    results: dict[str, dict[str, Step]]
    """For each task, the step that scores each system: the encoder, then any baseline."""
    model_wheels: list[Step]
    library_wheel: Step

    def steps(self, stage: str) -> list[Step]:
        goals = [step for systems in self.results.values() for step in systems.values()]
        goals += [self.library_wheel, *self.model_wheels]
        steps = dict.fromkeys(step for goal in goals for step in _with_needs(goal))
        return [step for step in steps if step.stage == stage]


def make_plan(settings: Settings) -> Plan:
    encoder = encoder_step(settings)
    asset = cache(asset_step)
    results = {}
    wheels = []
    for task, spec in settings.tasks.items():
        if "corpus" not in spec:
            results[task] = {settings.encoder_label: probe_step(settings, task, encoder)}
            continue
        if "folder" in spec:
            folder = Path(spec["folder"])
            source = treebank_step(task, folder)
        else:
            folder, source = ASSETS / spec["asset"], asset(spec["asset"])
        corpus = corpus_step(task, spec["corpus"], folder, source)
        ours = training_step(settings, task, corpus, encoder)
        baseline = training_step(settings, task, corpus, None)
        results[task] = {
            settings.encoder_label: score_step(settings, task, ours),
            "baseline": score_step(settings, task, baseline),
        }
        wheels.append(model_wheel_step(settings, task, ours))
    return Plan(results, wheels, library_wheel_step())


def _with_needs(step: Step) -> Iterator[Step]:
    for need in step.needs:
        yield from _with_needs(need)
    yield step
