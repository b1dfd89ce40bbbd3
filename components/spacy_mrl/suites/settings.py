"""The variables of a run, checked against the project's files."""

import difflib
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..errors import MrlError
from .presets import is_preset, make_label, resolve_model
from .project_files import CONFIGS, read_project_file


@dataclass(frozen=True)
class Settings:
    encoder: str
    """A Hugging Face name or a folder."""
    encoder_label: str
    """The encoder in file names and tables."""
    masked_lm: str
    """The checkpoint that fills masks for the encoder: itself, unless its preset has another."""
    size: str
    tuning: str
    tuning_spec: dict[str, Any]
    seeds: tuple[int, ...]
    tasks: dict[str, dict[str, Any]]
    """Those that were asked for."""
    known_tasks: dict[str, dict[str, Any]]
    text: str = ""
    """A file or folder of the user's own unlabelled text."""
    gpu_id: int = -1
    preset: str = "tiny"
    """What `pretrain` makes."""
    vocab_size: int = 0
    """Or 0 for the preset's."""

    @property
    def system(self) -> str:
        """The encoder, and how it is tuned, in file names and tables."""
        return self.encoder_label + self.tuning_spec.get("suffix", "")

    def run_name(self, task: str, system: str, seeds: Sequence[int]) -> str:
        seed = "-seed" + "-".join(map(str, seeds)) if any(seeds) else ""
        size = "" if self.size == "full" else f"-{self.size}"
        return f"{task}-{system}{seed}{size}"

    def budget(self, task: str) -> dict[str, int]:
        return self.known_tasks[task]["sizes"][self.size]


def load_settings(
    *,
    encoder: str,
    size: str,
    tuning: str,
    tasks: str,
    treebank: str,
    lang: str,
    seed: str,
    text: str = "",
    gpu_id: int = -1,
    preset: str = "tiny",
    vocab_size: int = 0,
) -> Settings:
    known = read_project_file(CONFIGS / "tasks.yml")
    own = _own_task(treebank, lang, known.pop("treebank"), known)
    chosen = _choose_tasks(tasks, known, own)
    for spec in chosen.values():
        _check_choice("size", size, spec["sizes"])
    tunings = read_project_file(CONFIGS / "tunings.yml")
    _check_choice("tuning", tuning, tunings)
    if text and not Path(text).expanduser().exists():
        raise MrlError(f"Expected `text` to be a file or a folder, got {text}.")
    source, label = resolve_model(encoder, "encoder")
    return Settings(
        encoder=source,
        encoder_label=label,
        masked_lm=resolve_model(label, "masked-LM").source if is_preset(label) else source,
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
        hints = [f" Did you mean {near}?" for near in difflib.get_close_matches(value, choices, 1)]
        raise MrlError(f"Unknown {kind} {value!r}: expected {', '.join(choices)}.{''.join(hints)}")
