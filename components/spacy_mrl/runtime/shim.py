"""A network inside a thinc model. It predicts from its graphs, until training needs it on torch."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any, Self

import safetensors.numpy
from spacy.tokens import Doc
from thinc.api import Model, Optimizer, Shim, get_current_ops

from ..extras import hand_over
from .engine import OnnxEngine
from .predictor import Predictor, Spec
from .samples import Sample
from .saved_network import SavedNetwork, read_network, write_network

_TRAINER = "spacy_mrl.Trainer.v1"
_MIGRATION = (
    "This pipeline was saved by spacy-mrl 0.4 or earlier. Loaded and saved again, it will run on "
    "the base install, but that"
)


class NetworkShim(Shim):
    """It is empty until it has a spec, from training data or from disk."""

    def __init__(self, predictor_class: type[Predictor], settings: dict[str, int]) -> None:
        super().__init__(None)
        self.predictor_class = predictor_class
        self.settings = settings
        self.predict_docs: Callable[[Sequence[Doc]], Any] | None = None
        """For `spacy debug model`, which gives a model Docs."""
        self.trainer: Any = None
        """The network on torch: a `training.trainer.Trainer`, which takes the place of the rest."""
        self._saved: SavedNetwork | None = None
        self._loaded: tuple[Predictor, OnnxEngine] | None = None
        self._ops = get_current_ops()  # another thread would have its own

    @property
    def is_on_cpu(self) -> bool:
        return self._ops.device_type == "cpu"

    @property
    def predictor(self) -> Predictor:
        return self.trainer.network.predictor if self.trainer else self._load()[0]

    def predict(self, samples: Sequence[Sample]) -> list[Any]:
        if self.trainer:
            return self.trainer.predict(samples)
        predictor, engine = self._load()
        return predictor.predict(engine, samples)

    def make_network(
        self, words: Sequence[str], gold: Sequence[Any], lang: str, given: Spec
    ) -> Any:
        """Returns the trainer of a new one for this data. `given` has the rest of its spec."""
        trainer_class = hand_over(_TRAINER, "Training")
        spec = trainer_class.learn_spec(self.predictor_class, words, gold, lang)
        predictor = self.predictor_class(spec | given)
        self._saved = self._loaded = None
        self.trainer = trainer_class(predictor, self.settings, self._ops, self.id, None)
        return self.trainer

    def resume(self, work: str = "Training") -> Any:
        """Returns the trainer of the one that it has."""
        if not self.trainer and (saved := self._saved):
            trainer_class = hand_over(_TRAINER, work)
            predictor = self.predictor_class(saved.read_spec())
            self.trainer = trainer_class(predictor, self.settings, self._ops, self.id, saved)
            self._saved = self._loaded = None
        return self.trainer

    def finish_update(self, optimizer: Optimizer) -> None:
        if self.trainer:
            self.trainer.finish_update(optimizer)

    @contextmanager
    def use_params(self, params: dict[Any, Any]) -> Iterator[None]:
        with self.trainer.use_params(params) if self.trainer else nullcontext():
            yield

    def to_bytes(self) -> bytes:
        return write_network(self.trainer.save() if self.trainer else self._saved)

    def from_bytes(self, data: bytes) -> Self:
        if not (saved := read_network(data)):
            return self
        earlier, self.trainer, self._saved, self._loaded = self.trainer, None, saved, None
        if earlier and earlier.is_new:  # a training goes on from its checkpoint
            self.resume().is_new, self.trainer.first_labels = True, earlier.first_labels
        elif not self.is_on_cpu:
            self.resume("A GPU")
        else:
            self._load()
        return self

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_loaded": None}  # sessions can't be pickled

    def _load(self) -> tuple[Predictor, OnnxEngine]:
        if not self._loaded:
            assert self._saved
            predictor = self.predictor_class(self._saved.read_spec())
            if not self._saved.graphs:
                arguments = predictor, self.settings, self._ops, self.id, self._saved
                self._saved = hand_over(_TRAINER, _MIGRATION)(*arguments).save()
            predictor.drop_tables()
            weights = safetensors.numpy.load(self._saved.weights)
            self._loaded = predictor, OnnxEngine(self._saved.graphs, weights)
        return self._loaded


def wrap_network(name: str, predictor_class: type[Predictor], **settings: int) -> Model:
    return Model(name, _forward, shims=[NetworkShim(predictor_class, settings)])


def _forward(model: Model, docs: Sequence[Doc], is_train: bool) -> tuple[Any, Callable]:
    return model.shims[0].predict_docs(docs), lambda gradient: []  # type: ignore[attr-defined]
