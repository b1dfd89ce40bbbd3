"""Train one pipeline with `spacy train`."""

import json
import math
import shlex
import shutil
import time
from pathlib import Path
from typing import Any

from ..errors import MrlError
from .corpora import corpus_path
from .settings import CONFIGS, VECTOR_CACHE, Settings
from .steps import Step, signature

_EVALUATIONS = 4
# The share of a padded batch that is words, given that the batcher sorts by length.
_BATCH_FILL = 0.8


def model_path(run_name: str) -> Path:
    return Path("training", run_name, "model-best")


def training_step(settings: Settings, task: str, corpus: Step, encoder: Step | None) -> Step:
    """Train over the encoder or, with none, the stock baseline on the same Docs."""
    spec, budget = settings.tasks[task], settings.budget(task)
    name = settings.run_name(task, settings.encoder_label if encoder else "baseline")
    config = CONFIGS / spec["config" if encoder else "baseline"]
    overrides: dict[str, Any] = {
        "nlp.lang": spec["lang"],
        "system.seed": settings.seed,
        "paths.train": corpus_path(task, "train").as_posix(),
        "paths.dev": corpus_path(task, "dev").as_posix(),
        "corpora.train.sample": budget["train"],
        "corpora.dev.sample": budget["dev"],
    }
    if encoder:
        overrides["components.mrl_encoder.model"] = settings.encoder
        overrides["paths.cache"] = VECTOR_CACHE.as_posix()

    def train() -> dict[str, Any]:
        available = corpus.facts["train"]
        sentences = min(budget["train"] or available["sentences"], available["sentences"])
        words = budget["epochs"] * available["tokens"] * sentences / available["sentences"]
        _check_language(spec["lang"])
        fitted = overrides | _schedule(config, words)
        if not encoder:
            fitted |= _baseline_pipeline(config, available)
        start = time.monotonic()
        command = _train(config, model_path(name), fitted)
        return {
            "command": command,
            "sentences": sentences,
            "of_sentences": available["sentences"],
            "seconds": round(time.monotonic() - start, 1),
            "dev_scores": json.loads((model_path(name) / "meta.json").read_bytes())["performance"],
        }

    return Step(
        name,
        "train",
        train,
        lambda: (signature(config), overrides, budget),
        needs=[corpus, encoder] if encoder else [corpus],
        outputs=[model_path(name)],
    )


def _check_language(lang: str) -> None:
    from spacy.util import get_lang_class

    try:
        get_lang_class(lang)
    except ImportError:
        raise MrlError(f"spaCy has no language {lang!r}. Set `lang` to xx for any other.") from None


def _baseline_pipeline(config: Path, corpus: dict[str, int]) -> dict[str, Any]:
    """An override, if the config has stock components that can't learn from this corpus."""
    from spacy.util import load_config

    listed = load_config(config)["nlp"]["pipeline"]
    names = [name for name in listed if name != "ner" or corpus["entities"]]
    if corpus["non_universal_pos"]:
        names = ["tagger" if name == "morphologizer" else name for name in names]
    return {} if names == listed else {"nlp.pipeline": names}


def _schedule(config: Path, words: float) -> dict[str, int]:
    """Enough steps to see this many words. The learning rate falls to zero at the last."""
    from spacy.util import load_config

    batch_words = load_config(config)["training"]["batcher"]["size"] * _BATCH_FILL
    interval = math.ceil(words / batch_words / _EVALUATIONS)
    return {"training.max_steps": interval * _EVALUATIONS, "training.eval_frequency": interval}


def _train(config: Path, destination: Path, overrides: dict[str, Any]) -> str:
    """Train beside the destination, and move the best model there once it is whole."""
    from spacy.cli.train import train

    flags = [part for key, value in overrides.items() for part in (f"--{key}", _flag(value))]
    output = destination.parent
    command = shlex.join(["spacy", "train", config.as_posix(), "-o", output.as_posix(), *flags])
    print(command, flush=True)
    scratch = output / "unfinished"
    shutil.rmtree(scratch, ignore_errors=True)
    try:
        train(config, scratch, overrides=overrides)
        shutil.rmtree(destination, ignore_errors=True)
        (scratch / "model-best").rename(destination)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
    return command


def _flag(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value)
