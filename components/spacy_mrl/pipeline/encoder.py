"""`mrl_encoder`: the frozen transformer that the trainable components share."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary, WeakValueDictionary

import numpy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import minibatch
from tqdm import tqdm

from ..errors import MrlError
from ..files import json_sha256
from ..models.cache import VectorCache
from ..models.passages import Passage, split_passages
from ..models.windows import check_window
from ..models.word_vectors import choose_layers, encode_words
from .checkpoint_pipe import CheckpointPipe

_PASSAGES_A_PASS = 256

# The encoders that each live Doc has passed, by their ID. Nothing is put on the Doc itself, so it
# stays small and serialisable, and another transformer can't overwrite anything.
_ENCODERS: WeakKeyDictionary[Doc, WeakValueDictionary[str, "Encoder"]] = WeakKeyDictionary()


@Language.factory(
    "mrl_encoder",
    default_config={
        "model": "google-bert/bert-base-multilingual-cased",
        "depths": [0.33, 0.5, 0.67, 1.0],
        "window": 256,
    },
)
def make_encoder(
    nlp: Language, name: str, model: str, depths: list[float], window: int
) -> "Encoder":
    return Encoder(name, model=model, depths=depths, window=window)


def find_encoder(doc: Doc, encoder_id: str) -> "Encoder | None":
    """The encoder with this ID, if the Doc has passed through it."""
    encoders = _ENCODERS.get(doc)
    return encoders.get(encoder_id) if encoders else None


class Encoder(CheckpointPipe):
    """Gives word vectors to the components after it.

    The transformer runs when the first of them asks, so it sees the tokens as they are then, and
    the others get the same vectors.
    """

    head = "encoder"

    def __init__(self, name: str, *, model: str, depths: Sequence[float], window: int) -> None:
        super().__init__(name, model)
        if not depths or not all(0 <= depth <= 1 for depth in depths):
            raise MrlError(f"Expected depths from 0 (embeddings) to 1 (last layer), got {depths}.")
        self.depths = depths
        self.window = check_window(window)
        self._cache: VectorCache | None = None
        self._latest: dict[Passage, numpy.ndarray] = {}

    @property
    def layers(self) -> list[int]:
        return choose_layers(self.checkpoint, self.depths)

    @property
    def shape(self) -> tuple[int, int]:
        """The layers and width of one word's vectors."""
        return len(self.layers), self.checkpoint.network.config.hidden_size

    @property
    def id(self) -> str:
        """The same for any two encoders with the same weights and layers."""
        if "weights" not in self.cfg:
            self.cfg["weights"] = self.checkpoint.fingerprint()
        return json_sha256([self.cfg["weights"], self.layers])[:16]

    def use_cache(self, folder: str | Path) -> None:
        """Keep vectors on disk from now on. This is not saved with the pipeline."""
        name = f"{self.id}-{self.checkpoint.room(self.window)}"
        self._cache = VectorCache(Path(folder), name, self.shape)

    def encode(self, passages: Sequence[Passage]) -> list[numpy.ndarray]:
        """For each passage, an array of shape (words, layers, width)."""
        latest = self._latest
        known = {passage: latest[passage] for passage in passages if passage in latest}
        if self._cache:
            known |= self._cache.get([passage for passage in passages if passage not in known])
        unread = sorted({p for p in passages if p not in known}, key=_length_order)
        for batch in minibatch(unread, _PASSAGES_A_PASS):
            vectors = encode_words(self.checkpoint, batch, self.layers, self.window)
            fresh = dict(zip(batch, vectors, strict=True))
            if self._cache:
                self._cache.put(fresh)
            known |= fresh
        self._latest = known
        return [known[passage] for passage in passages]

    def fill_cache(self, docs: Iterable[Doc]) -> None:
        """Read a corpus ahead of time, which pads less than reading it batch by batch."""
        if self._cache is None:
            return
        passages = {passage for doc in docs for passage in split_passages(doc)}
        unread = self._cache.missing(sorted(passages, key=_length_order))
        total = sum(map(len, unread))
        with tqdm(total=total, desc="Encoding", unit=" words", disable=not total) as progress:
            for batch in minibatch(unread, _PASSAGES_A_PASS // 2):
                self.encode(batch)
                progress.update(sum(map(len, batch)))

    def predict(self, docs: list[Doc]) -> str:
        return self.id

    def set_annotations(self, docs: list[Doc], predictions: str) -> None:
        for doc in docs:
            _ENCODERS.setdefault(doc, WeakValueDictionary())[predictions] = self

    def update(self, examples: Iterable[Example], **options: Any) -> None:
        self.set_annotations([example.predicted for example in examples], self.id)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        cache: str | None = None,
    ) -> None:
        """Load the model and, given a `cache` folder, read the training data into it."""
        super().initialize(get_examples, nlp=nlp)
        if cache:
            self.use_cache(cache)
            self.fill_cache(example.reference for example in get_examples())


def _length_order(passage: Passage) -> tuple[int, Passage]:
    return sum(map(len, passage)), passage
