"""The base of components that own a Hugging Face checkpoint."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING, Any, ClassVar, NotRequired, Self, TypedDict

import srsly
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import minibatch
from thinc.api import get_current_ops, get_torch_default_device

from ..errors import MrlError, UnavailableError, check_format
from ..extras import hand_over
from ..files import replacing_folder
from ..runtime.encoder import Head, RuntimeName
from ..runtime.encoder.threads import limit_worker_threads
from ..text.lexical_attributes import extend_lexical_attributes

if TYPE_CHECKING:
    from ..runtime.encoder.checkpoint import Checkpoint

FORMAT_VERSION = 2
"""From 2 on, an encoder's checkpoint may lack its top layers, or be left on the hub."""

GetExamples = Callable[[], Iterable[Example]]

_OPENING = RLock()


class HubModel(TypedDict):
    model: str
    weights: str


class SavedSettings(TypedDict):
    """A component's `cfg` file."""

    format: int
    weights: NotRequired[str]
    """The fingerprint of the whole model, or what tuning has made of it."""
    hub: NotRequired[HubModel]
    """What is saved in the model's place, for as long as `weights` stay the same."""
    may_quantize: NotRequired[bool]
    """Whether an encoder whose precision is "auto" may run in int8."""
    sample: NotRequired[str]
    """A hash of a few of a shared transformer's weights."""
    templates: NotRequired[dict[str, Any] | None]
    """A gender probe's own."""


class CheckpointPipe(Pipe):
    """Loads its checkpoint on first use, and saves it with the pipeline to run offline."""

    head: ClassVar[Head]

    def __init__(self, name: str, model: str, runtime: RuntimeName) -> None:
        if not model:
            raise MrlError(
                f"'{name}' needs a Hugging Face name or folder: add it with "
                'config={"model": NAME}.'
            )
        self.name = name
        self.model_name = model
        self.runtime = runtime
        self.cfg: SavedSettings = {"format": FORMAT_VERSION}
        self._checkpoint: Checkpoint | None = None
        # Each thread has its own default, and the first call may come from another.
        is_on_gpu = get_current_ops().device_type == "gpu"
        self._device = get_torch_default_device() if is_on_gpu else "cpu"

    @property
    def checkpoint(self) -> "Checkpoint":
        # Not in the constructor: `spacy.load` builds a component before it reads the saved copy.
        if self._checkpoint is None:
            with _OPENING:
                self._checkpoint = self._checkpoint or self._open(self.model_name)
        return self._checkpoint

    @property
    def torch_checkpoint(self) -> Any:
        """The checkpoint, held by torch from now on."""
        if not hasattr(self.checkpoint, "network"):
            load = hand_over("spacy_mrl.as_torch_checkpoint.v1", f"Changing '{self.name}'")
            self._checkpoint = load(self.checkpoint)
        return self._checkpoint

    @property
    def n_layers_read(self) -> int:
        return self.checkpoint.config.num_hidden_layers

    def adopt_export(self, checkpoint: "Checkpoint") -> None:
        self._checkpoint = checkpoint
        self.cfg.pop("hub", None)

    def predict(self, docs: list[Doc]) -> Any:
        raise NotImplementedError

    def set_annotations(self, docs: list[Doc], predictions: Any) -> None:
        raise NotImplementedError

    def __call__(self, doc: Doc) -> Doc:
        self._annotate([doc])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        limit_worker_threads()  # before any component upstream runs
        for docs in minibatch(stream, batch_size):
            try:
                self._annotate(docs)
            except Exception as error:
                self.get_error_handler()(self.name, self, docs, error)
            else:
                yield from docs

    def _annotate(self, docs: list[Doc]) -> None:
        for doc in docs:
            extend_lexical_attributes(doc.vocab)
        with self.checkpoint.running():
            self.set_annotations(docs, self.predict(docs))

    def initialize(self, get_examples: GetExamples, *, nlp: Language | None = None) -> None:
        self.predict([])

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        if self._has_model(exclude) and not self._is_on_hub:
            # The weights in use may be mapped from the very files that this replaces.
            with replacing_folder(Path(path, "checkpoint")) as partial:
                self.checkpoint.to_disk(partial)
        if "cfg" not in exclude:
            srsly.write_json(Path(path, "cfg"), self._get_cfg())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        if "cfg" not in exclude:
            self._set_cfg(srsly.read_json(Path(path, "cfg")))
        if self._has_model(exclude):
            self._load(Path(path, "checkpoint"))
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        saved: dict[str, Any] = {} if "cfg" in exclude else {"cfg": self._get_cfg()}
        if self._has_model(exclude) and not self._is_on_hub:
            saved["checkpoint"] = self.checkpoint.to_files()
        return srsly.msgpack_dumps(saved)

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        from ..runtime.encoder.checkpoint import scratch_folder

        saved = srsly.msgpack_loads(data)
        if "cfg" in saved and "cfg" not in exclude:
            self._set_cfg(saved["cfg"])
        if self._has_model(exclude) and ("checkpoint" in saved or self._is_on_hub):
            with scratch_folder(saved.get("checkpoint", {})) as folder:
                self._load(folder)
        return self

    def _has_model(self, exclude: Iterable[str]) -> bool:
        """spaCy's own components call their weights "model"."""
        return {"model", "checkpoint"}.isdisjoint(exclude)

    @property
    def _is_on_hub(self) -> bool:
        """Tuning changes the weights, which must then be saved."""
        return "hub" in self.cfg and self.cfg["hub"]["weights"] == self.cfg["weights"]

    def _load(self, folder: Path) -> None:
        """From where it was saved, or else from the hub."""
        from ..runtime.encoder.exported import NO_NETWORK, REMEDY, ExportedCheckpoint, is_exported

        if self._is_on_hub:
            self._checkpoint = self._fetch(self.cfg["hub"]["model"])
            self._checkpoint.keep_layers(self.n_layers_read)
        elif not is_exported(folder):
            self._checkpoint = self._open(str(folder))
        elif self.runtime == "torch":
            raise MrlError(NO_NETWORK)
        else:
            exported, weights = ExportedCheckpoint(folder, self.head), self.cfg.get("weights")
            if exported.origin not in (None, weights):
                raise MrlError(f"'{self.name}' holds the export of another model. {REMEDY}")
            exported.origin, self._checkpoint = weights, exported

    def _fetch(self, original: str) -> "Checkpoint":
        """`model` may name a copy of what was left on the hub. A copy is saved like any model."""
        download = "hf download {} --revision {} --local-dir FOLDER".format(*original.split("@", 1))
        if self.model_name != original:
            if (copy := self._open(self.model_name)).fingerprint() != self.cfg["weights"]:
                raise MrlError(
                    f"{self.model_name} has other weights or wordpieces than {original}, which "
                    f"this pipeline was trained over. To get that: {download}"
                )
            del self.cfg["hub"]
            return copy
        try:
            return self._open(original)
        except UnavailableError as error:
            raise UnavailableError(
                f"This pipeline downloads its encoder on first load. {error.cause}",
                "Load it once with a network, and without HF_HUB_OFFLINE. Or copy the Hugging Face "
                f"cache of a machine that has, or set components.{self.name}.model to a folder "
                f"from: {download}",
            ) from error

    def _open(self, source: str) -> "Checkpoint":
        """Without torch, if that can be."""
        from ..runtime.encoder.config import UnsupportedError
        from ..runtime.encoder.pretrained import MappedCheckpoint

        work = f"Running '{self.name}' on torch"
        if self.runtime == "onnx" and self._device == "cpu" and self.head != "masked-LM":
            try:
                return MappedCheckpoint(source, self.head)
            except UnsupportedError as cause:
                work = f"{source} takes torch, since {cause}. That"
        load = hand_over("spacy_mrl.TorchCheckpoint.v1", work)
        return load(source, self.head, self.runtime, self._device)

    def _get_cfg(self) -> SavedSettings:
        return self.cfg

    def _set_cfg(self, cfg: SavedSettings) -> None:
        check_format(f"The component '{self.name}'", cfg["format"], FORMAT_VERSION)
        self.cfg = cfg
