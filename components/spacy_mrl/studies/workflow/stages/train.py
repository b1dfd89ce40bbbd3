"""Train one pipeline as `spacy train` does."""

import json
import math
import shlex
import shutil
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from thinc.api import Config, ConfigValidationError

from ....errors import MrlError
from ....files import replacing_folder
from ...results.records import Distilled, SplitCounts, Training
from ..project import TRAINING, VECTOR_CACHE, Budget, Tuning
from ..steps import MODEL_CODE, Step
from ..training.loop import ResumableTraining
from ..variables import Stage
from .checkpoints import FetchCheckpoint
from .convert import ConvertCorpus

_MIN_EVALUATIONS = 4
_MIN_INTERVAL, _MAX_INTERVAL = 25, 300
"""Steps between two evaluations."""
_PATIENCE = 8
"""After how many evaluations without a gain a baseline stops."""
# The share of a padded batch that is words, given that the batcher sorts by length.
_BATCH_FILL = 0.8

Overrides = dict[str, Any]
"""Values for a config, by their dotted keys."""


@dataclass(eq=False)
class TrainPipeline(Step[Training]):
    """Over an encoder or, with none, a student or the stock baseline."""

    earliest_stage, code = Stage.TRAIN, (*MODEL_CODE, "studies/workflow/training")

    config: Path
    lang: str
    seed: int
    budget: Budget
    corpus: ConvertCorpus
    gpu_id: int = field(compare=False)
    encoder: FetchCheckpoint | None = None
    depths: tuple[float, ...] = ()
    """In place of the config's."""
    tuning: Tuning | None = None
    silver: Step[Distilled] | None = None
    """A student's training data."""
    segmenter: "TrainPipeline | None" = None
    """Another pipeline, whose `mrl_morphemes` this one is given."""
    lexicon: Step[Any] | None = None
    """Its first output is the lexicon of `mrl_morphemes`."""
    overrides: Overrides = field(default_factory=dict)

    @property
    def model(self) -> Path:
        return TRAINING / self.name / "model-best"

    @property
    def outputs(self) -> list[Path]:
        return [self.model]

    def work(self) -> Training:
        counts = self.silver.facts.train if self.silver else self.corpus.facts["train"]
        sentences = min(self.budget.train or counts.sentences, counts.sentences)
        overrides = self._fit_config(counts, sentences)
        print(command := self._describe_command(overrides), flush=True)
        nlp, seconds = self._train(overrides)
        if self.segmenter:
            _add_segmenter(nlp, spacy.load(self.segmenter.model))
        with replacing_folder(self.model) as partial:
            nlp.to_disk(partial)
        shutil.rmtree(self._unfinished, ignore_errors=True)
        return Training(
            command=command,
            sentences=sentences,
            of_sentences=counts.sentences,
            seconds=round(seconds, 1),
            dev_scores=nlp.meta["performance"],
        )

    @property
    def _unfinished(self) -> Path:
        return self.model.with_name("unfinished")

    def _fit_config(self, counts: SplitCounts, sentences: int) -> Overrides:
        words = counts.tokens * sentences / counts.sentences
        config = read_config(self.config, self.overrides)
        try:
            overrides = self._choose_data() | self._choose_encoder() | self._schedule(config, words)
            if self.tuning and self.tuning.layers == "all":
                overrides |= _mix_lengths(config, counts)
            if self.lexicon:
                overrides["paths.lexicon"] = self.lexicon.outputs[0].as_posix()
            return overrides | self.overrides | _fit_pipeline(config["nlp"]["pipeline"], counts)
        except KeyError as error:
            raise MrlError(f"{self.config}: the key {error} is missing.") from None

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
        if self.depths:
            settings["depths"] = list(self.depths)
        if not self.tuning.embeddings:
            settings["tuned_embeddings"] = False
        if self.tuning.mixed_precision or (self.tuning.layers and self.gpu_id >= 0):
            settings["mixed_precision"] = True
        overrides = {f"components.mrl_encoder.{key}": value for key, value in settings.items()}
        return overrides | {"paths.cache": VECTOR_CACHE.as_posix()}

    def _schedule(self, config: Config, words: float) -> Overrides:
        """How long to train, if a pass over the data has this many words."""
        training = config["training"]
        epoch = words / (training["batcher"]["size"] * _BATCH_FILL)
        if training.get("patience") and not self.encoder and not self.silver:
            return _stop_when_dev_does(training, epoch)
        steps = max(self.budget.epochs * epoch, self.budget.min_steps)
        evaluations = max(math.ceil(steps / _MAX_INTERVAL), _MIN_EVALUATIONS)
        interval = math.ceil(steps / evaluations)
        # Our `max_steps` refers to the schedule, since `nlp.create_optimizer` fills in no variable.
        is_own = isinstance(training["max_steps"], int)
        length = "training.max_steps" if is_own else "training.optimizer.learn_rate.total_steps"
        schedule: Overrides = {length: interval * evaluations, "training.eval_frequency": interval}
        if self.tuning and self.tuning.learn_rate:
            scale = self.tuning.learn_rate / training["optimizer"]["learn_rate"]["initial_rate"]
            schedule["components.mrl_encoder.learn_rate_scale"] = round(scale, 6)
        return schedule

    def _describe_command(self, overrides: Overrides) -> str:
        flags = [part for key, value in overrides.items() for part in (f"--{key}", _flag(value))]
        flags += ["--gpu-id", str(self.gpu_id)] if self.gpu_id >= 0 else []
        output = self.model.parent.as_posix()
        return shlex.join(["spacy", "train", self.config.as_posix(), "-o", output, *flags])

    def _train(self, overrides: Overrides) -> tuple[Language, float]:
        """The best pipeline, and the seconds that it took. Only the same work is resumed."""
        checkpoint = self._unfinished / f"{self.key()[:16]}.npz"
        if not checkpoint.exists():
            shutil.rmtree(self._unfinished, ignore_errors=True)
        try:
            training = ResumableTraining(self.config, overrides, checkpoint, self.gpu_id)
        except SystemExit as error:
            if error.code != 1:
                raise
            raise MrlError(f"spaCy can't train by {self.config}, and says why above.") from None
        return training.run(), training.seconds


def read_config(path: Path, overrides: Overrides | None = None) -> Config:
    try:
        return spacy.util.load_config(path, overrides or {})
    except ConfigValidationError as error:
        raise MrlError(f"{path}: {' '.join(str(error).split())}") from None


def _stop_when_dev_does(training: Config, epoch: float) -> Overrides:
    """A small corpus is scored more often than the config says, and given up on sooner."""
    interval = min(max(math.ceil(epoch), _MIN_INTERVAL), training.get("eval_frequency", math.inf))
    patience = min(_PATIENCE * interval, training["patience"])
    return {"training.eval_frequency": interval, "training.patience": patience}


def _mix_lengths(config: Config, corpus: SplitCounts) -> Overrides:
    """Batches of random texts, for categories.

    A text's length hints at its class, so batches sorted by length pull each a different way. A
    whole encoder that learns from them ends up giving every text the same class.
    """
    batcher = config["training"]["batcher"]
    has_categories = any(name.startswith("textcat") for name in config["nlp"]["pipeline"])
    if not has_categories or "buffer" not in batcher:
        return {}
    n_texts = math.ceil(batcher["size"] * _BATCH_FILL * corpus.sentences / corpus.tokens)
    return {"training.batcher.buffer": n_texts, "training.batcher.size": n_texts * corpus.tokens}


def _fit_pipeline(listed: list[str], corpus: SplitCounts) -> Overrides:
    """An override, if the config has components that can't learn from this corpus."""
    has_data = {"ner": corpus.entities, "mrl_parser": corpus.trees}
    names = [name for name in listed if has_data.get(name, True)]
    if "mrl_parser" in listed and "mrl_parser" not in names:
        names.append("mrl_sentencizer")
    if corpus.non_universal_pos:
        names = ["tagger" if name == "morphologizer" else name for name in names]
    return {} if names == listed else {"nlp.pipeline": names}


def _add_segmenter(nlp: Language, source: Language) -> None:
    """Make a pipeline that learnt from gold segments whole, so that it runs on plain tokens."""
    encoders: list[Any] = [pipeline.get_pipe("mrl_encoder") for pipeline in (nlp, source)]
    nlp.add_pipe("mrl_morphemes", source=source, after="mrl_encoder")
    if encoders[0].id != encoders[1].id:
        nlp.add_pipe("mrl_encoder", name="segmenter_encoder", source=source, first=True)


def _flag(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value)
