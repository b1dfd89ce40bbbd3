"""The variables of a run, checked against the project's files."""

import os
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ..errors import MrlError, suggest
from .presets import Model, is_preset, make_label, resolve_model, resolve_models
from .project_files import CONFIGS, read_project_file


@dataclass(frozen=True)
class Settings:
    encoder: Model
    size: str
    tuning: str
    tuning_spec: dict[str, Any]
    seeds: tuple[int, ...]
    tasks: dict[str, dict[str, Any]]
    """Those that were asked for."""
    known_tasks: dict[str, dict[str, Any]]
    baselines: tuple[Model, ...] = ()
    """Ready spaCy pipelines."""
    text: str = ""
    """A file or folder of the user's own unlabelled text."""
    gpu_id: int = -1
    preset: str = "tiny"
    """What `pretrain` makes."""
    vocab_size: int = 0
    """Or 0 for the preset's."""

    @property
    def masked_lm(self) -> Model:
        """What fills masks for the encoder: itself, unless its preset has another."""
        label = self.encoder.label
        return resolve_model(label, "masked-LM") if is_preset(label) else self.encoder

    @property
    def system(self) -> str:
        """The encoder, and how it is tuned, in file names and tables."""
        return self.encoder.label + self.tuning_spec.get("suffix", "")

    def is_baseline(self, system: str) -> bool:
        return system in ("baseline", *(model.label for model in self.baselines))

    def run_name(self, task: str, system: str, seeds: Sequence[int]) -> str:
        seed = "-seed" + "-".join(map(str, seeds)) if any(seeds) else ""
        size = "" if self.size == "full" else f"-{self.size}"
        return f"{task}-{system}{seed}{size}"

    def budget(self, task: str) -> dict[str, int]:
        return self.known_tasks[task]["sizes"][self.size]


def load_settings(
    *,
    encoders: str,
    size: str,
    tuning: str,
    tasks: str,
    treebank: str,
    lang: str,
    seed: str,
    baselines: str = "",
    text: str = "",
    gpu_id: int = -1,
    preset: str = "tiny",
    vocab_size: int = 0,
) -> list[Settings]:
    """The settings for each encoder."""
    known = read_project_file(CONFIGS / "tasks.yml")
    own = _own_task(treebank, lang, known.pop("treebank"), known)
    chosen = _choose_tasks(tasks, known, own)
    for spec in chosen.values():
        _check_choice("size", size, spec["sizes"])
    tunings = read_project_file(CONFIGS / "tunings.yml")
    _check_choice("tuning", tuning, tunings)
    if text and not Path(text).expanduser().exists():
        raise MrlError(f"Expected `text` to be a file or a folder, got {text}.")
    if not (models := resolve_models(_split(encoders), "encoder")):
        raise MrlError("Expected an encoder, such as mbert.")
    taken = ["baseline", "small", *(model.label for model in models)]
    pipelines = []
    for name in _split(baselines):
        taken.append(make_label(source := str(Path(name).expanduser()), taken))
        pipelines.append(Model(source, taken[-1]))
    first = Settings(
        encoder=models[0],
        baselines=tuple(pipelines),
        size=size,
        tuning=tuning,
        tuning_spec=tunings[tuning],
        seeds=_parse_seeds(seed),
        tasks=chosen,
        known_tasks=known | own,
        text=text,
        gpu_id=gpu_id,
        preset=preset,
        vocab_size=vocab_size,
    )
    return [replace(first, encoder=model) for model in models]


def _split(names: str) -> list[str]:
    """A folder may have a comma in its name."""
    parts = [names] if os.path.isdir(names) else names.split(",")  # noqa: PTH112 ("" is no folder)
    return list(dict.fromkeys(filter(None, map(str.strip, parts))))


def _own_task(
    treebank: str, lang: str, pattern: dict[str, Any], taken: Collection[str]
) -> dict[str, dict[str, Any]]:
    if not treebank:
        return {}
    folder = Path(treebank).expanduser()
    if not folder.is_dir():
        raise MrlError(f"Expected `treebank` to be a folder of CoNLL-U files, got {treebank}.")
    spec = {"title": f"Morphemes, {folder.resolve().name}", "lang": lang, "folder": str(folder)}
    return {make_label(str(folder), taken): pattern | spec}


def _choose_tasks(tasks: str, known: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    """The named tasks, and the user's treebank, which takes the place of the default ones."""
    if tasks == "default":
        return own or {name: spec for name, spec in known.items() if spec.get("default")}
    names = list(known) if tasks == "all" else [name.strip() for name in tasks.split(",")]
    for name in names:
        _check_choice("task", name, known | own)
    return {name: known[name] for name in names if name in known} | own


def _parse_seeds(text: str) -> tuple[int, ...]:
    parts = [part.strip() for part in text.strip("[]").split(",")]
    if not all(part.isdecimal() and int(part) < 2**32 for part in parts):
        raise MrlError(f"Expected `seed` to be a number, or several such as 0,1,2, got {text!r}.")
    return tuple(sorted(set(map(int, parts))))


def _check_choice(kind: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        hint = suggest(value, choices)
        raise MrlError(f"Unknown {kind} {value!r}: expected {', '.join(choices)}.{hint}")
