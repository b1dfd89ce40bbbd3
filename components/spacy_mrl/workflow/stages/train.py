"""Train one pipeline with `spacy train`."""

import json
import math
import shlex
import shutil
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import spacy
from spacy.cli.train import train
from thinc.api import Config, ConfigValidationError

from ...errors import MrlError
from ...results.records import Distilled, SplitCounts, Training
from ..project import TRAINING, VECTOR_CACHE, Budget, Tuning
from ..steps import MODEL_CODE, Step
from ..variables import Stage
from .checkpoints import FetchCheckpoint
from .convert import ConvertCorpus

_EVALUATIONS = 4
# The share of a padded batch that is words, given that the batcher sorts by length.
_BATCH_FILL = 0.8

Overrides = dict[str, Any]
"""Values for a config, by their dotted keys."""


@dataclass(eq=False)
class TrainPipeline(Step[Training]):
    """Over an encoder or, with none, a student or the stock baseline."""

    earliest_stage, code = Stage.TRAIN, MODEL_CODE

    config: Path
    lang: str
    seed: int
    budget: Budget
    corpus: ConvertCorpus
    gpu_id: int = field(compare=False)
    encoder: FetchCheckpoint | None = None
    tuning: Tuning | None = None
    silver: Step[Distilled] | None = None
    """A student's training data."""
    segmenter: "TrainPipeline | None" = None
    """Another pipeline, whose `mrl_morphemes` this one is given."""

    @property
    def model(self) -> Path:
        return TRAINING / self.name / "model-best"

    @property
    def outputs(self) -> list[Path]:
        return [self.model]

    def work(self) -> Training:
        counts = self.silver.facts.train if self.silver else self.corpus.facts["train"]
        sentences = min(self.budget.train or counts.sentences, counts.sentences)
        words = self.budget.epochs * counts.tokens * sentences / counts.sentences
        try:
            config = spacy.util.load_config(self.config)
            overrides = self._choose_data() | self._choose_encoder() | self._schedule(config, words)
            overrides |= _fit_pipeline(config["nlp"]["pipeline"], counts)
        except ConfigValidationError as error:
            raise MrlError(f"{self.config}: {' '.join(str(error).split())}") from None
        except KeyError as error:
            raise MrlError(f"{self.config}: the key {error} is missing.") from None
        start = time.monotonic()
        command = self._train(overrides)
        seconds = round(time.monotonic() - start, 1)
        if self.segmenter:
            _add_segmenter(self.model, self.segmenter.model)
        return Training(
            command=command,
            sentences=sentences,
            of_sentences=counts.sentences,
            seconds=seconds,
            dev_scores=json.loads((self.model / "meta.json").read_bytes())["performance"],
        )

    def _choose_data(self) -> Overrides:
        sentences = self.silver.outputs[0] if self.silver else self.corpus.path("train")
        return {
            "nlp.lang": self.lang,
            "system.seed": self.seed,
            "paths.train": sentences.as_posix(),
            "paths.dev": self.corpus.path("dev").as_posix(),
            "corpora.train.sample": self.budget.train,
            "corpora.dev.sample": self.budget.dev,
        }

    def _choose_encoder(self) -> Overrides:
        if not self.encoder or not self.tuning:
            return {}
        settings: Overrides = {"model": self.encoder.source, "tuned_layers": self.tuning.layers}
        if self.tuning.mixed_precision or (self.tuning.layers and self.gpu_id >= 0):
            settings["mixed_precision"] = True
        overrides = {f"components.mrl_encoder.{key}": value for key, value in settings.items()}
        return overrides | {"paths.cache": VECTOR_CACHE.as_posix()}

    def _schedule(self, config: Config, words: float) -> Overrides:
        """Enough steps to see this many words. The learning rate falls to zero at the last."""
        training = config["training"]
        interval = math.ceil(words / (training["batcher"]["size"] * _BATCH_FILL) / _EVALUATIONS)
        # Our `max_steps` refers to the schedule, since `nlp.create_optimizer` fills in no variable.
        is_own = isinstance(training["max_steps"], int)
        length = "training.max_steps" if is_own else "training.optimizer.learn_rate.total_steps"
        schedule: Overrides = {length: interval * _EVALUATIONS, "training.eval_frequency": interval}
        if self.tuning and self.tuning.learn_rate:
            scale = self.tuning.learn_rate / training["optimizer"]["learn_rate"]["initial_rate"]
            schedule["components.mrl_encoder.learn_rate_scale"] = round(scale, 6)
        return schedule

    def _train(self, overrides: Overrides) -> str:
        """Train beside the model's place, and move the best model there once it is whole."""
        flags = [part for key, value in overrides.items() for part in (f"--{key}", _flag(value))]
        flags += ["--gpu-id", str(self.gpu_id)] if self.gpu_id >= 0 else []
        output = self.model.parent
        words = ["spacy", "train", self.config.as_posix(), "-o", output.as_posix(), *flags]
        print(command := shlex.join(words), flush=True)
        scratch = output / "unfinished"
        shutil.rmtree(scratch, ignore_errors=True)
        try:
            train(self.config, scratch, use_gpu=self.gpu_id, overrides=overrides)
            shutil.rmtree(self.model, ignore_errors=True)
            (scratch / "model-best").rename(self.model)
        except SystemExit as error:
            if error.code != 1:
                raise
            raise MrlError(f"spaCy can't train by {self.config}, and says why above.") from None
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
        return command


def _fit_pipeline(listed: list[str], corpus: SplitCounts) -> Overrides:
    """An override, if the config has components that can't learn from this corpus."""
    has_data = {"ner": corpus.entities, "mrl_parser": corpus.trees}
    names = [name for name in listed if has_data.get(name, True)]
    if "mrl_parser" in listed and "mrl_parser" not in names:
        names.append("mrl_sentencizer")
    if corpus.non_universal_pos:
        names = ["tagger" if name == "morphologizer" else name for name in names]
    return {} if names == listed else {"nlp.pipeline": names}


def _add_segmenter(model: Path, segmenter: Path) -> None:
    """Make a pipeline that learnt from gold segments whole, so that it runs on plain tokens."""
    nlp, source = spacy.load(model), spacy.load(segmenter)
    encoders: list[Any] = [pipeline.get_pipe("mrl_encoder") for pipeline in (nlp, source)]
    nlp.add_pipe("mrl_morphemes", source=source, after="mrl_encoder")
    if encoders[0].id != encoders[1].id:
        nlp.add_pipe("mrl_encoder", name="segmenter_encoder", source=source, first=True)
    nlp.to_disk(model)


def _flag(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value)
