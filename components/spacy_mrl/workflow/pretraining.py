"""The `pretrain` workflow: an encoder from unlabelled text, and the same network untrained."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from ..files import write_json
from ..formats.kinds import InputFormat
from ..pretrain.recipe import Recipe, make_recipe
from .metrics import describe_machine, metrics_path
from .settings import Settings
from .steps import Step


def pretraining_steps(settings: Settings, text: Step) -> list[Step]:
    """The first output of each is its model's config."""
    vocab_size = settings.vocab_size or None
    recipe = make_recipe(settings.preset, vocab_size=vocab_size, seed=settings.seeds[0])
    name = f"pretrained-{settings.preset}"
    recipes = {name: recipe, f"{name}-random": replace(recipe, epochs=0)}
    peer = Step("mbert-vocabulary", "assets", _fetch_mbert_vocabulary, lambda: None, [], [])
    return [_step(name, recipe, text, peer, settings.gpu_id) for name, recipe in recipes.items()]


def _fetch_mbert_vocabulary() -> dict[str, Any]:
    """Training is offline, and compares its vocabulary with this one if it can be had."""
    from ..pretrain.vocabulary import compare_with_mbert

    compare_with_mbert(["."])
    return {}


def _step(name: str, recipe: Recipe, text: Step, peer: Step, gpu_id: int) -> Step:
    folder = Path("training", name)

    def train() -> dict[str, Any]:
        from ..pretrain.run import pretrain
        from ..pretrain.sentences import Sources

        path = text.outputs[0].as_posix()
        record = pretrain(
            Sources({path: [path]}, InputFormat.LINES), recipe, folder, use_cpu=gpu_id < 0
        )
        write_json(metrics_path(name), {**(record or {}), "text": text.facts, **describe_machine()})
        return {}

    outputs = [folder / "config.json", folder / "model.safetensors", metrics_path(name)]
    return Step(name, "train", train, lambda: asdict(recipe), [text, peer], outputs)
