"""The base of trainable components that read an `mrl_encoder`."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any, cast

from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples, validate_get_examples
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer, set_dropout_rate

from ..doc.morpheme import word_tokens
from ..errors import MrlError
from ..models import PREDICTING
from ..models.network import NetworkShim, Sample
from ..models.passages import Passage, split_passages
from ..models.windows import batch_by_length
from .encoder import Encoder, find_encoder

_BATCH_WORDS = 4096


class NetworkPipe(TrainablePipe):
    """Gives each word of a Doc a value. Subclasses read gold values and write predicted ones."""

    def __init__(
        self, vocab: Vocab, model: Model, name: str, *, overwrite: bool, scorer: Callable | None
    ) -> None:
        self.vocab = vocab
        self.model = model
        self.name = name
        self.overwrite = overwrite
        self.scorer = scorer
        self.cfg: dict[str, Any] = {"labels": [], "encoder": None}

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self.cfg["labels"])

    def read_gold(self, reference: Doc) -> list[Any]:
        """The gold value of each word."""
        raise NotImplementedError

    def find_labels(self, gold: Sequence[Any]) -> list[str]:
        """The labels among the gold values. Raises if they leave nothing to learn."""
        raise NotImplementedError

    def predict(self, docs: Iterable[Doc]) -> list[list[Any]]:
        """For each Doc, the value of each word."""
        docs = list(docs)
        grouped = [list(split_passages(doc)) for doc in docs]
        passages = [passage for group in grouped for passage in group]
        values: dict[int, list[Any]] = {}
        with PREDICTING:
            vectors = self._encode(docs, passages)
            for batch in batch_by_length([len(passage) for passage in passages], _BATCH_WORDS):
                flat = iter(self.model.predict([Sample(passages[i], vectors[i]) for i in batch]))
                values |= {i: list(islice(flat, len(passages[i]))) for i in batch}
        numbers = iter(range(len(passages)))
        return [[v for i in islice(numbers, len(group)) for v in values[i]] for group in grouped]

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Learn from the reference's own tokens, however the input was tokenised."""
        examples = list(examples)
        validate_examples(examples, f"{type(self).__name__}.update")
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        passages = [
            passage for example in examples for passage in split_passages(example.reference)
        ]
        if not passages:
            return losses
        vectors = self._encode([example.predicted for example in examples], passages)
        gold = (value for example in examples for value in self.read_gold(example.reference))
        samples = [
            Sample(words, array, list(islice(gold, len(words))))
            for words, array in zip(passages, vectors, strict=True)
        ]
        set_dropout_rate(self.model, drop)
        loss, backprop = self.model.begin_update(samples)
        backprop(1 / sum(map(len, passages)))
        if sgd:
            self.finish_update(sgd)
        losses[self.name] += loss
        return losses

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """Learn the labels from the training data, and size the network for the encoder."""
        validate_get_examples(get_examples, f"{type(self).__name__}.initialize")
        encoder = self._nearest_encoder(nlp)
        references = [example.reference for example in get_examples()]
        words = [token.text for doc in references for token in word_tokens(doc)]
        gold = [value for doc in references for value in self.read_gold(doc)]
        self.cfg["labels"] = self.find_labels(gold)
        self.cfg["encoder"] = {"id": encoder.id, "name": encoder.name}
        shim = cast(NetworkShim, self.model.shims[0])
        shim.build({**shim.network_class.learn_spec(words, gold), "vector_shape": encoder.shape})

    def _nearest_encoder(self, nlp: Language | None) -> Encoder:
        encoder = None
        for _, component in nlp.components if nlp else []:
            if component is self:
                break
            if isinstance(component, Encoder):
                encoder = component
        if encoder is None:
            raise MrlError(
                f"'{self.name}' needs an encoder before it in the pipeline. Add one with "
                f'nlp.add_pipe("mrl_encoder", before="{self.name}"), then call nlp.initialize.'
            )
        return encoder

    def _encode(self, docs: Sequence[Doc], passages: Sequence[Passage]) -> list[Any]:
        wanted = self.cfg["encoder"]
        if wanted is None:
            raise MrlError(
                f"'{self.name}' is not trained. Train it with `spacy train`, or take a trained "
                f'one with nlp.add_pipe("{self.name}", source=trained_nlp).'
            )
        encoders = [find_encoder(doc, wanted["id"]) for doc in docs]
        if None in encoders:
            raise MrlError(
                f"'{self.name}' needs the encoder that it was trained with, and that has not run. "
                f'Add it from the same pipeline: nlp.add_pipe("{wanted["name"]}", '
                f'source=trained_nlp, before="{self.name}"). If it is there, enable it; in '
                "training, leave it out of frozen_components."
            )
        return cast(Encoder, encoders[0]).encode(passages) if docs else []
