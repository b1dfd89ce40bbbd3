"""Train one pipeline with `spacy train`."""

import json
import math
import shlex
import shutil
import time
from pathlib import Path
from typing import Any

from ..errors import MrlError
from ..files import signature
from .corpora import corpus_path
from .project_files import VECTOR_CACHE
from .runs import Run
from .steps import Step

_EVALUATIONS = 4
# The share of a padded batch that is words, given that the batcher sorts by length.
_BATCH_FILL = 0.8


def training_step(run: Run, segmenter: Step | None) -> Step:
    """Train over the encoder or, with none, a student or the stock baseline.

    A `segmenter` is the training of another pipeline, whose `mrl_morphemes` this one is given.
    """
    spec, budget, tuning = run.spec, run.budget, run.settings.tuning_spec
    config, data = run.config, run.silver or run.corpus
    overrides: dict[str, Any] = {
        "nlp.lang": spec["lang"],
        "system.seed": run.seed,
        "paths.train": corpus_path(data.name, "train").as_posix(),
        "paths.dev": corpus_path(run.corpus.name, "dev").as_posix(),
        "corpora.train.sample": budget["train"],
        "corpora.dev.sample": budget["dev"],
    }
    if run.encoder:
        overrides["components.mrl_encoder.model"] = run.settings.encoder.source
        overrides["components.mrl_encoder.tuned_layers"] = tuning["layers"]
        if tuning.get("mixed_precision") or (tuning["layers"] and run.settings.gpu_id >= 0):
            overrides["components.mrl_encoder.mixed_precision"] = True
        overrides["paths.cache"] = VECTOR_CACHE.as_posix()
    encoder_rate = tuning.get("learn_rate") if run.encoder else None

    def train() -> dict[str, Any]:
        from spacy.util import load_config

        available = data.facts["train"]
        sentences = min(budget["train"] or available["sentences"], available["sentences"])
        words = budget["epochs"] * available["tokens"] * sentences / available["sentences"]
        _check_language(spec["lang"])
        loaded = load_config(config)
        fitted = overrides | _schedule(loaded["training"], words, encoder_rate)
        fitted |= _fit_pipeline(loaded["nlp"]["pipeline"], available)
        start = time.monotonic()
        command = _train(config, run.model_path, fitted, run.settings.gpu_id)
        seconds = round(time.monotonic() - start, 1)
        if segmenter:
            _add_segmenter(run.model_path, segmenter.outputs[0])
        return {
            "command": command,
            "sentences": sentences,
            "of_sentences": available["sentences"],
            "seconds": seconds,
            "dev_scores": json.loads((run.model_path / "meta.json").read_bytes())["performance"],
        }

    return Step(
        run.name,
        "train",
        train,
        lambda: (signature(config), overrides, budget, encoder_rate),
        needs=[step for step in (run.corpus, run.encoder, run.silver, segmenter) if step],
        outputs=[run.model_path],
    )


def _check_language(lang: str) -> None:
    from spacy.util import get_lang_class

    try:
        get_lang_class(lang)
    except ImportError:
        raise MrlError(f"spaCy has no language {lang!r}. Set `lang` to xx for any other.") from None


def _fit_pipeline(listed: list[str], corpus: dict[str, int]) -> dict[str, Any]:
    """An override, if the config has components that can't learn from this corpus."""
    has_data = {"ner": corpus["entities"], "mrl_parser": corpus["trees"]}
    names = [name for name in listed if has_data.get(name, True)]
    if "mrl_parser" in listed and "mrl_parser" not in names:
        names.append("mrl_sentencizer")
    if corpus["non_universal_pos"]:
        names = ["tagger" if name == "morphologizer" else name for name in names]
    return {} if names == listed else {"nlp.pipeline": names}


def _schedule(training: dict[str, Any], words: float, encoder_rate: float | None) -> dict[str, Any]:
    """Enough steps to see this many words. The learning rate falls to zero at the last."""
    interval = math.ceil(words / (training["batcher"]["size"] * _BATCH_FILL) / _EVALUATIONS)
    # Our `max_steps` refers to the schedule, since `nlp.create_optimizer` fills in no variable.
    is_own = isinstance(training["max_steps"], int)
    length = "training.max_steps" if is_own else "training.optimizer.learn_rate.total_steps"
    schedule = {length: interval * _EVALUATIONS, "training.eval_frequency": interval}
    if encoder_rate:
        scale = encoder_rate / training["optimizer"]["learn_rate"]["initial_rate"]
        schedule["components.mrl_encoder.learn_rate_scale"] = round(scale, 6)
    return schedule


def _add_segmenter(model: Path, segmenter: Path) -> None:
    """Make a pipeline that learnt from gold segments whole, so that it runs on plain tokens."""
    import spacy

    nlp, source = spacy.load(model), spacy.load(segmenter)
    encoders: list[Any] = [pipeline.get_pipe("mrl_encoder") for pipeline in (nlp, source)]
    nlp.add_pipe("mrl_morphemes", source=source, after="mrl_encoder")
    if encoders[0].id != encoders[1].id:
        nlp.add_pipe("mrl_encoder", name="segmenter_encoder", source=source, first=True)
    nlp.to_disk(model)


def _train(config: Path, destination: Path, overrides: dict[str, Any], gpu_id: int) -> str:
    """Train beside the destination, and move the best model there once it is whole."""
    from spacy.cli.train import train

    flags = [part for key, value in overrides.items() for part in (f"--{key}", _flag(value))]
    flags += ["--gpu-id", str(gpu_id)] if gpu_id >= 0 else []
    output = destination.parent
    command = shlex.join(["spacy", "train", config.as_posix(), "-o", output.as_posix(), *flags])
    print(command, flush=True)
    scratch = output / "unfinished"
    shutil.rmtree(scratch, ignore_errors=True)
    try:
        train(config, scratch, use_gpu=gpu_id, overrides=overrides)
        shutil.rmtree(destination, ignore_errors=True)
        (scratch / "model-best").rename(destination)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
    return command


def _flag(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value)
