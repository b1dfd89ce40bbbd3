"""Train by a config, with a checkpoint from which a later process ends as this one would have.

spaCy's loop always starts at step 0. So it is given empty batches and the recorded scores for the
steps that are done, which brings its schedules, shuffling and patience to where they were.
"""

import random
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

from spacy.cli._util import setup_gpu, show_validation_error
from spacy.language import Language
from spacy.schemas import ConfigSchemaTraining
from spacy.training import Example, loop
from spacy.training.initialize import init_nlp
from spacy.util import fix_random_seed, load_config, registry, resolve_dot_names
from wasabi import msg

from ....progress import Progress
from ....training.encoder.arithmetic import numpy_products
from ...results.records import Scores
from .checkpoint import TrainingCheckpoint
from .state import load_moments, load_weights, save_moments, save_weights

CHECKPOINT_SECONDS = 180


class ResumableTraining:
    """`checkpoint` must be a file of this very config and data, or not exist."""

    def __init__(
        self, config: Path, overrides: dict[str, Any], checkpoint: Path, gpu_id: int
    ) -> None:
        self._checkpoint, self._timed_at = checkpoint, time.monotonic()
        self._progress = (
            TrainingCheckpoint.read(checkpoint) if checkpoint.exists() else TrainingCheckpoint()
        )
        setup_gpu(gpu_id)
        with show_validation_error(config), numpy_products():
            self._nlp = init_nlp(load_config(config, overrides), use_gpu=gpu_id)
        filled = self._nlp.config.interpolate()
        self._settings = settings = registry.resolve(
            filled["training"], schema=ConfigSchemaTraining
        )
        self._corpora = resolve_dot_names(
            filled, [settings["train_corpus"], settings["dev_corpus"]]
        )

    @property
    def seconds(self) -> float:
        """In all the processes that have worked on it."""
        return self._progress.seconds + time.monotonic() - self._timed_at

    def run(self) -> Language:
        """Returns the pipeline as it was at its best on dev."""
        nlp, settings, progress = self._nlp, self._settings, self._progress
        msg.info(f"Training pipeline {', '.join(nlp.pipe_names)} from step {progress.steps:,}")
        if progress.steps:
            load_weights(nlp, progress.weights)
            load_moments(nlp, settings["optimizer"], progress.moments)
            progress.weights, progress.moments = {}, {}
        with nlp.select_pipes(disable=settings["frozen_components"]):
            log_step, close_log = settings["logger"](nlp, sys.stdout, sys.stderr)
        # A config with patience may stop at any step. Without a listener, spaCy has its own bar.
        total = None if settings["patience"] else settings["max_steps"]
        is_hidden = Progress.listener is None
        bar = Progress(desc="Training", total=total, initial=progress.steps, disable=is_hidden)
        for batch, info, is_best in self._take_steps():
            if not batch:
                continue
            bar.update()
            if is_best:
                self._keep_as_best(info)
            log_step(None if is_best is None else info)
            progress.steps += 1
            if time.monotonic() - self._timed_at >= CHECKPOINT_SECONDS:
                self._write_checkpoint()
        bar.close()
        close_log()
        load_weights(nlp, progress.best_weights)
        nlp.meta["performance"] = progress.best_scores
        return loop.create_before_to_disk_callback(settings["before_to_disk"])(nlp)

    def _take_steps(self) -> Iterator[tuple[list[Example], dict[str, Any], bool | None]]:
        settings, evaluations, numbers = self._settings, self._progress.evaluations, count()
        score_dev = loop.create_evaluation_callback(
            self._nlp, self._corpora[1], settings["score_weights"]
        )

        def evaluate() -> tuple[float, Scores]:
            if (number := next(numbers)) == len(evaluations):
                evaluations.append(score_dev())  # type: ignore[arg-type]
            return evaluations[number]

        passed_on = ("dropout", "accumulate_gradient", "patience", "max_steps", "eval_frequency")
        return loop.train_while_improving(
            self._nlp,
            settings["optimizer"],
            self._draw_batches(),
            evaluate,
            exclude=settings["frozen_components"],
            **{
                key: settings[key] for key in (*passed_on, "annotating_components", "before_update")
            },
        )

    def _draw_batches(self) -> Iterator[tuple[int, list[Example]]]:
        """Each step has a seed of its own, so no random state has to be saved."""
        settings, seeds = self._settings, random.Random(self._settings["seed"])
        batches = loop.create_train_batches(
            self._nlp, self._corpora[0], settings["batcher"], settings["max_epochs"]
        )
        fix_random_seed(seeds.getrandbits(32))
        for step, (epoch, batch) in enumerate(batches):
            yield epoch, batch if step >= self._progress.steps else []
            fix_random_seed(seeds.getrandbits(32))

    def _keep_as_best(self, info: dict[str, Any]) -> None:
        losses = {name: float(loss) for name, loss in info["losses"].items()}  # some are numpy's
        loop.update_meta(self._settings, self._nlp, info | {"losses": losses})
        self._progress.best_scores = self._nlp.meta["performance"]
        with self._nlp.use_params(self._settings["optimizer"].averages):
            self._progress.best_weights = save_weights(self._nlp)

    def _write_checkpoint(self) -> None:
        self._progress.seconds, self._timed_at = self.seconds, time.monotonic()
        weights = save_weights(self._nlp)
        moments = save_moments(self._nlp, self._settings["optimizer"])
        replace(self._progress, weights=weights, moments=moments).write(self._checkpoint)
