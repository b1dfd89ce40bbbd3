"""The base of trainable components that run a network over each word."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from threading import RLock
from typing import Any, ClassVar, cast

import numpy
import torch
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples, validate_get_examples
from spacy.util import logger
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer, set_dropout_rate
from torch import Tensor

from ..doc.faults import count_ill_formed
from ..doc.labelling import has_entities_only
from ..doc.morpheme import Analysis, Morpheme
from ..doc.token_morphemes import get_morphemes, load_analyses, place_morphemes
from ..doc.words import read_words, word_tokens
from ..errors import MrlError
from ..runtime.chunks import Chunk, split_chunks
from ..runtime.encoder.threads import limit_worker_threads
from ..runtime.windows import batch_by_length
from ..text.lexical_attributes import extend_lexical_attributes
from ..text.normalisation import (
    Normaliser,
    common_marks,
    describe_normalisation,
    load_normaliser,
    load_truecaser,
)
from ..training.networks.collector import without_collecting
from ..training.networks.network import NetworkShim, Sample
from ..training.networks.standardiser import fit_standardisers
from ..training.networks.teaching.anchor import Anchor, list_trained_precisions
from ..training.networks.teaching.experience import Experience
from ..word_caches import ForgetsWords
from .encoder import Encoder
from .references import read_vectors

_PREDICTING = RLock()
_CPU_BATCH_WORDS = 1024
"""What a larger batch computes falls out of a CPU's cache."""
_GPU_BATCH_WORDS = 8192
_SAMPLE_WORDS = 8192
"""About how many words the mean and spread of the encoder's vectors are taken from."""


class NetworkPipe(TrainablePipe, ForgetsWords):
    """Gives each word of a Doc a value. Subclasses read gold values and write predicted ones."""

    keeps_spelling: ClassVar[bool] = False
    """Whether marks that are common in the training data are left out of the normalisation."""

    def __init__(
        self, vocab: Vocab, model: Model, name: str, *, overwrite: bool, scorer: Callable | None
    ) -> None:
        self.vocab = vocab
        self.model = model
        self.name = name
        self.overwrite = overwrite
        self.scorer = scorer
        self.cfg: dict[str, Any] = {"labels": [], "encoder": None}
        self._shim.predict_docs = self._predict_unsegmented
        self._start_training(is_new=False)

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self.cfg["labels"])

    @property
    def normaliser(self) -> Normaliser:
        return load_normaliser((self.cfg["encoder"] or {}).get("folding"))

    def read_gold(self, reference: Doc) -> list[Any]:
        """The gold value of each word."""
        raise NotImplementedError

    def find_labels(self, gold: Sequence[Any]) -> list[str]:
        """The labels among the gold values. Raises if they leave nothing to learn."""
        raise NotImplementedError

    def learns_from(self, reference: Doc) -> bool:
        return True

    def prepare_batches(
        self, whole: list[Sample], entities_only: list[Sample]
    ) -> list[list[Sample]]:
        """Make room in the network for the samples' gold, and give the batches to learn from."""
        gold = [value for sample in whole for value in sample.gold]
        if changes := self._shim.network.extend_spec(gold):
            self._shim.network.grow(changes)
            self.cfg["labels"] = list(dict.fromkeys([*self.labels, *self.find_labels(gold)]))
        for sample in () if self._is_new else whole:
            self._experience.add(sample.words)
        return [whole]

    def describe_faults(self, references: Sequence[Doc]) -> str | None:
        """What is wrong with the gold data, if anything, and how it is learnt from."""
        if n_faults := count_ill_formed(references):
            return f"{n_faults:,} sequences of entity tags are ill-formed. Stray tags are unknown."
        return None

    def choose_references(self, references: list[Doc]) -> list[Doc]:
        """Those that a new network is made for."""
        return list(filter(self.learns_from, references))

    def read_chunks(self, doc: Doc) -> list[Chunk]:
        """What the encoder is to read."""
        return split_chunks(doc, self.normaliser)

    def list_words(self, doc: Doc) -> list[Chunk]:
        """What the network gives a value for, in each of those chunks."""
        return self.read_chunks(doc)

    def make_samples(
        self, doc: Doc, chunks: Sequence[Chunk], vectors: Sequence[Tensor]
    ) -> list[Sample]:
        """What the network is to read: all the words of the chunks, in order."""
        return list(map(Sample, chunks, vectors))

    def require_morphemes(self, doc: Doc, *, is_gold: bool) -> list[Analysis]:
        """The morphemes of each word, spelt as the network reads. Raises if one has none."""
        words = read_words(doc)
        analyses = load_analyses(doc, words)
        if all(analyses):
            normalise = self.normaliser.word
            texts = [text for analysis in analyses for m in analysis for text in m[:2]]
            if list(map(normalise, texts)) == texts:
                return analyses
            return [
                tuple(
                    m._replace(form=normalise(m.form), lemma=normalise(m.lemma)) for m in analysis
                )
                for analysis in analyses
            ]
        remedy = (
            "Read the treebank with spacy_mrl.read_conllu, save it with "
            "DocBin(store_user_data=True), and load it with the reader spacy_mrl.Corpus.v1. "
            "For entities alone, use spacy_mrl.make_example."
            if is_gold
            else "Put mrl_morphemes before it, and after anything that retokenises."
        )
        raise MrlError(
            f"'{self.name}' {'learns from gold' if is_gold else 'reads'} morphemes, but the token "
            f"{words.texts[analyses.index(())]!r} in {doc.text[:60]!r} has none. {remedy}"
        )

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        limit_worker_threads()  # before any component upstream runs
        yield from super().pipe(stream, batch_size=batch_size)

    def predict(self, docs: Iterable[Doc]) -> list[list[Any]]:
        """For each Doc, the value of each word."""
        docs = list(docs)
        for doc in docs:
            extend_lexical_attributes(doc.vocab)  # a sourced component has not seen it
        limit_worker_threads()
        with _PREDICTING, without_collecting():
            return self._predict(docs)

    def _predict_unsegmented(self, docs: Sequence[Doc]) -> list[list[Any]]:
        """Each token counts as one morpheme, if no component has given it any."""
        for token in (t for doc in docs for t in word_tokens(doc) if not get_morphemes(t)):
            place_morphemes(token, [Morpheme(token.text)])
        return self.predict(docs)

    def _predict(self, docs: Sequence[Doc]) -> list[list[Any]]:
        values: dict[int, list[Any]] = {}
        grouped = self._read(docs, docs, learn=False)
        samples = [sample for group in grouped for sample in group]
        budget = _CPU_BATCH_WORDS if self._shim.is_on_cpu else _GPU_BATCH_WORDS
        for batch in batch_by_length([sample.length for sample in samples], budget):
            flat = iter(self.model.predict([samples[i] for i in batch]))
            values |= {i: list(islice(flat, len(samples[i].words))) for i in batch}
        numbers = iter(range(len(samples)))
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
        limit_worker_threads()
        examples = list(examples)
        validate_examples(examples, f"{type(self).__name__}.update")
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        examples = [example for example in examples if self.learns_from(example.reference)]
        golds = [self.read_gold(example.reference) for example in examples]
        if not (n_words := sum(map(len, golds))):
            return losses
        predicted, references = [e.predicted for e in examples], [e.reference for e in examples]
        whole: list[Sample] = []
        entities_only: list[Sample] = []
        grouped = self._read(predicted, references, learn=True)
        for reference, samples, gold in zip(references, grouped, golds, strict=True):
            values = iter(gold)
            (entities_only if has_entities_only(reference) else whole).extend(
                replace(sample, gold=list(islice(values, len(sample.words)))) for sample in samples
            )
        set_dropout_rate(self.model, drop)
        for samples in filter(None, self.prepare_batches(whole, entities_only)):
            loss, backprop = self.model.begin_update(samples)
            backprop(1 / n_words)
            losses[self.name] += loss
        if sgd:
            self.finish_update(sgd)
        return losses

    def finish_update(self, sgd: Optimizer) -> None:
        if (network := self._shim.network) and not self._is_new:
            self._anchor.pull(network, list_trained_precisions(network), self._experience.n_words)
        super().finish_update(sgd)

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """Learn the labels from the training data, and size the network for the encoder."""
        validate_get_examples(get_examples, f"{type(self).__name__}.initialize")
        self._start_training(is_new=True)
        encoder = self._nearest_encoder(nlp) if self._shim.network_class.reads_encoder else None
        lang = self.vocab.lang or ""
        references = self.choose_references([example.reference for example in get_examples()])
        self.cfg["encoder"] = reference = (
            encoder.reference() if encoder else {"folding": describe_normalisation(lang)}
        )
        if reference["folding"] and self.keeps_spelling:
            written = [token.text for doc in references for token in word_tokens(doc)]
            reference["folding"] = reference["folding"] | {
                "keep": common_marks(reference["folding"]["lang"], written)
            }
        try:
            gold = [value for doc in references for value in self.read_gold(doc)]
            self.cfg["labels"] = self.find_labels(gold)
        except MrlError:
            self.cfg["encoder"] = None
            raise
        if faults := self.describe_faults(references):
            logger.warning("In the training data of '%s', %s", self.name, faults)
        chunks = [chunk for doc in references for chunk in self.read_chunks(doc)]
        words = [word for doc in references for chunk in self.list_words(doc) for word in chunk]
        spec = self._shim.network_class.learn_spec(words, gold)
        self._shim.network_class.add_language(spec, lang)
        if encoder is None:
            self._shim.build(spec | {"vector_shape": None})
            return
        network = self._shim.build(spec | {"vector_shape": encoder.shape, "standardised": True})
        chunks = list(map(load_truecaser(reference["folding"]), chunks))
        encoder.fill_cache(chunks)
        sample = encoder.encode(chunks[:: len(words) // _SAMPLE_WORDS + 1])
        fit_standardisers(network, torch.from_numpy(numpy.concatenate(sample)))

    def round_to_half(self) -> None:
        if self.cfg["encoder"] is not None:
            self._shim.round_to_half()

    @property
    def _shim(self) -> NetworkShim:
        return cast(NetworkShim, self.model.shims[0])

    def _start_training(self, *, is_new: bool) -> None:
        """A network that was loaded, and not made for the data at hand, stays near its weights."""
        self._is_new, self._anchor, self._experience = is_new, Anchor(), Experience()

    def _require_training(self) -> None:
        if self.cfg["encoder"] is None:
            raise MrlError(
                f"'{self.name}' is not trained. Train it with `spacy train`, or take a trained "
                f'one with nlp.add_pipe("{self.name}", source=trained_nlp).'
            )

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

    def _read(
        self, docs: Sequence[Doc], sources: Sequence[Doc], *, learn: bool
    ) -> list[list[Sample]]:
        """The samples of each of `sources`, by the encoder that `docs` have passed."""
        self._require_training()
        chunks = list(map(self.read_chunks, sources))
        if self._shim.network_class.reads_encoder:
            vectors = read_vectors(self.name, self.cfg["encoder"], docs, chunks, learn=learn)
            vectors = [list(map(torch.as_tensor, group)) for group in vectors]
        else:
            vectors = [[torch.empty(len(chunk), 0) for chunk in group] for group in chunks]
        return list(map(self.make_samples, sources, chunks, vectors))
