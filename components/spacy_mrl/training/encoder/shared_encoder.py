"""`mrl_encoder` over a stock `transformer`: its pass and its weights serve our components too."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise, takewhile
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import torch
from spacy.language import Language
from spacy.tokens import Doc
from spacy_transformers import Transformer, TransformerData
from spacy_transformers.layers import TransformerListener
from thinc.api import Model

from ...doc.words import word_tokens
from ...errors import MrlError
from ...pipeline.checkpoint_pipe import GetExamples
from ...pipeline.encoder import Encoder, EncoderReference, Grouped
from ...runtime.chunks import Chunk
from .stock_output import BorrowedCheckpoint, StockOutput, as_gradients

# What each live Doc had from the transformer as it passed each encoder: a later one overwrites it.
_OUTPUTS: WeakKeyDictionary[Doc, dict[int, TransformerData]] = WeakKeyDictionary()


@dataclass
class _Update:
    """A batch that the transformer learns from, until our gradients have gone back to it."""

    outputs: list[TransformerData]
    backprop: Callable[[list[TransformerData]], Any]
    n_readers: int
    gradient: torch.Tensor | None = None


class SharedEncoder(Encoder):
    """A chunk that the transformer has not read as our components do, such as one in Cyrillic
    or of segments, gets a pass of its own through the same weights.
    """

    _checkpoint: BorrowedCheckpoint | None

    def __init__(self, nlp: Language, transformer: str, name: str, **settings: Any) -> None:
        super().__init__(name, **settings)
        if self.tuned_layers:
            raise MrlError(
                f"'{name}' reads '{transformer}', which learns unless it is among "
                "frozen_components. Set tuned_layers to 0."
            )
        self._nlp = nlp
        self.transformer = transformer
        self.model: Model = TransformerListener(transformer)
        self._update: _Update | None = None
        self._learners: list[EncoderReference] = []
        self._is_source_checked = False

    @property
    def checkpoint(self) -> BorrowedCheckpoint:
        model = self._upstream.model
        if model.transformer is None:
            raise MrlError(f"'{self.transformer}' has no weights yet. Call nlp.initialize.")
        if self._checkpoint is None or self._checkpoint.network is not model.transformer:
            self._checkpoint = BorrowedCheckpoint(model.tokenizer, model.transformer)
        return self._checkpoint

    @property
    def is_trainable(self) -> bool:
        return True

    def explain_misfit(self, reader: str) -> None:
        raise MrlError(
            f"'{self.transformer}' has other weights than {reader} was trained on, or "
            f"'{self.name}' other `depths`. Give the transformer that model and keep it frozen, or "
            f"train {reader} with it, or source the encoder that it was trained with."
        )

    def use_cache(self, folder: str | Path) -> None:
        """The transformer runs in any case."""

    def predict(self, docs: list[Doc]) -> None:
        self._note_weights()
        super().predict(docs)

    def set_annotations(self, docs: list[Doc], predictions: None) -> None:
        self._adopt_outputs(docs, [getattr(doc._, "trf_data", None) for doc in docs])

    def read(
        self, docs: Sequence[Doc], grouped: Grouped, learner: EncoderReference | None
    ) -> list[Any]:
        outputs = [StockOutput(_OUTPUTS[doc][id(self)], self.checkpoint) for doc in docs]
        last_layers = [output.last_layer() for output in outputs]
        if learner and self._update:
            self._learners += [learner] * all(learner is not known for known in self._learners)
            joined = torch.cat(last_layers).detach().requires_grad_()
            joined.register_hook(self._gather_gradient)
            last_layers = list(joined.split(list(map(len, last_layers))))
        found: list[torch.Tensor | None] = []
        with self.checkpoint.running():
            for doc, chunks, output, last in zip(docs, grouped, outputs, last_layers, strict=True):
                found += self._pool_chunks(doc, chunks, output, last)
        chunks = [chunk for group in grouped for chunk in group]
        own = iter(self.encode([c for c, rows in zip(chunks, found, strict=True) if rows is None]))
        vectors = [torch.from_numpy(next(own)) if rows is None else rows for rows in found]
        return vectors if learner else [rows.detach().numpy() for rows in vectors]

    def initialize(
        self, get_examples: GetExamples, *, nlp: Language | None = None, cache: str | None = None
    ) -> None:
        self._nlp = nlp or self._nlp
        self.predict([])

    def _begin_update(self, docs: list[Doc]) -> None:
        listener: Any = self.model
        self._send_gradient()
        self._note_weights()
        if listener._batch_id is None:  # the transformer is frozen
            self.set_annotations(docs, None)
            return
        listener.verify_inputs(docs)
        self._adopt_outputs(docs, listener._outputs)
        readers, last_listening = self._find_readers(), self._upstream.listening_components[-1]
        if readers and readers[-1] > self._nlp.pipe_names.index(last_listening):
            # The last listener's callback runs the backward pass, which must wait for our readers.
            last = self._upstream.listeners[-1]
            last._backprop, listener._backprop = listener._backprop, last._backprop
        self._update = _Update(listener._outputs, listener._backprop, len(readers))
        listener.receive(None, None, None)
        if not readers:
            self._send_gradient()

    def _has_model(self, exclude: Iterable[str]) -> bool:
        return False

    @property
    def _upstream(self) -> Any:
        before = takewhile(lambda pair: pair[0] != self.name, self._nlp.components)
        stock = [name for name, pipe in before if isinstance(pipe, Transformer)]
        if stock[-1:] != [self.transformer]:
            raise MrlError(
                f"'{self.name}' reads '{self.transformer}', which must be the last transformer "
                f'before it. Add it with after="{self.transformer}", or set `transformer`.'
            )
        return self._nlp.get_pipe(self.transformer)

    def _note_weights(self) -> None:
        """A small sample of the weights shows whether anything has trained the transformer.

        Components that took part in that training stay fit for it.
        """
        digest = hashlib.sha256()
        for weights in self.checkpoint.network.parameters():
            digest.update(weights.detach().flatten()[:256].float().cpu().numpy().data)
        if self.cfg.get("sample") != (sample := digest.hexdigest()):
            weights = sample if self._learners else self.checkpoint.fingerprint()
            self._set_cfg({**self.cfg, "sample": sample, "weights": weights})
            for reference in self._learners:
                reference["id"] = self.id
            self._learners = []

    def _adopt_outputs(self, docs: list[Doc], outputs: Sequence[TransformerData | None]) -> None:
        for doc, output in zip(docs, outputs, strict=True):
            if output is None:
                raise MrlError(
                    f"'{self.name}' reads '{self.transformer}', which has not run. Enable it. If "
                    "it is among frozen_components, put it in annotating_components too."
                )
            if doc.vocab is not self._nlp.vocab and len(doc) and not self._is_source_checked:
                # A sourced encoder can't see its new pipeline, whose transformer may be another.
                if not StockOutput(output, self.checkpoint).is_from_checkpoint():
                    self.explain_misfit("our component")
                self._is_source_checked = True
            _OUTPUTS.setdefault(doc, {})[id(self)] = output
        super().set_annotations(docs, None)

    def _pool_chunks(
        self, doc: Doc, chunks: Sequence[Chunk], output: StockOutput, last_layer: torch.Tensor
    ) -> list[torch.Tensor | None]:
        words = word_tokens(doc)
        if not words or output.n_tokens != len(doc) or len(words) != sum(map(len, chunks)):
            return [None] * len(chunks)
        vectors, has_wordpieces = output.pool(words, self.layers, last_layer, self.transformer)
        found: list[torch.Tensor | None] = []
        bounds = pairwise(accumulate(map(len, chunks), initial=0))
        for chunk, (start, end) in zip(chunks, bounds, strict=True):
            pairs = zip(words[start:end], chunk, strict=True)
            is_read = all(has_wordpieces[start:end]) and all(_is_alike(t.text, w) for t, w in pairs)
            found.append(vectors[start:end] if is_read else None)
        return found

    def _find_readers(self) -> list[int]:
        """The places in the pipeline of the components that learn from our vectors."""
        return [
            i
            for i, (_, component) in enumerate(self._nlp.pipeline)
            for reference in _list_references(component)
            if reference is None or reference.get("id") == self.id
        ]

    def _gather_gradient(self, gradient: torch.Tensor) -> None:
        if update := self._update:
            update.gradient = gradient if update.gradient is None else update.gradient + gradient
            update.n_readers -= 1
            if not update.n_readers:
                self._send_gradient()

    def _send_gradient(self) -> None:
        update, self._update = self._update, None
        if update:
            update.backprop(as_gradients(update.outputs, update.gradient))


def _list_references(component: Any) -> list[EncoderReference | None]:
    """A listener that has not been trained has None."""
    if reference := getattr(component, "cfg", {}).get("encoder"):
        return [reference]
    model = getattr(component, "model", None)
    nodes = model.walk() if isinstance(model, Model) else ()
    return [node.attrs["encoder"] for node in nodes if node.name == "mrl_listener"]


def _is_alike(written: str, normalised: str) -> bool:
    """Quotation marks and dashes of another shape are near enough."""
    return len(written) == len(normalised) and all(
        a == b or not a.isalpha() for a, b in zip(written, normalised, strict=True)
    )
