"""The base of trainable components that run a network over each word."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Any, ClassVar, cast

import numpy
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples, validate_get_examples
from spacy.util import logger
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer

from ..doc.entities import get_morpheme_ents
from ..doc.faults import count_ill_formed
from ..doc.labelling import has_entities_only
from ..doc.morpheme import Analysis, Morpheme
from ..doc.token_morphemes import get_morphemes, load_analyses, place_morphemes
from ..doc.words import read_words, word_tokens
from ..errors import MrlError
from ..runtime.arrays import Array, cut_up
from ..runtime.chunks import Chunk, split_chunks
from ..runtime.predictor import Spec
from ..runtime.samples import Sample
from ..runtime.shim import NetworkShim
from ..runtime.windows import batch_by_length
from ..text.boundaries.model import LANGUAGES
from ..text.lexical_attributes import extend_lexical_attributes
from ..text.normalisation import (
    Normaliser,
    common_marks,
    describe_normalisation,
    load_normaliser,
    load_truecaser,
)
from ..word_caches import ForgetsWords
from .encoder import Encoder
from .references import read_vectors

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

    def describe_faults(self, references: Sequence[Doc]) -> str | None:
        """What is wrong with the gold data, if anything, and how it is learnt from."""
        if n_faults := count_ill_formed(references):
            return f"{n_faults:,} sequences of entity tags are ill-formed. Stray tags are unknown."
        return None

    def choose_references(self, references: list[Doc]) -> list[Doc]:
        """Those that a new network is made for."""
        return list(filter(self.learns_from, references))

    def learn_tables(self, gold: Sequence[Any]) -> Spec:
        """The parts of a new network's spec that come from outside the training data."""
        return {}

    def read_chunks(self, doc: Doc) -> list[Chunk]:
        """What the encoder is to read."""
        return split_chunks(doc, self.normaliser)

    def list_words(self, doc: Doc) -> list[Chunk]:
        """What the network gives a value for, in each of those chunks."""
        return self.read_chunks(doc)

    def make_samples(
        self, doc: Doc, chunks: Sequence[Chunk], vectors: Sequence[Array]
    ) -> list[Sample]:
        """What the network is to read: all the words of the chunks, in order."""
        lang = self.normaliser.lang
        return [Sample(*own, lang=lang) for own in zip(chunks, vectors, strict=True)]

    def require_morphemes(self, doc: Doc, *, is_gold: bool) -> list[Analysis]:
        """The morphemes of each word, spelt as the network reads. Raises if one has none."""
        words, normalise = read_words(doc), self.normaliser.word
        analyses = load_analyses(doc, words)
        self.check_morphemes(doc, words.texts, list(map(len, analyses)), is_gold=is_gold)
        texts = [text for analysis in analyses for m in analysis for text in m[:2]]
        if list(map(normalise, texts)) == texts:
            return analyses
        return [
            tuple(m._replace(form=normalise(m.form), lemma=normalise(m.lemma)) for m in analysis)
            for analysis in analyses
        ]

    def check_morphemes(
        self, doc: Doc, words: Sequence[str], sizes: Sequence[int], *, is_gold: bool
    ) -> None:
        if all(sizes):
            return
        remedy = (
            "Read the treebank with spacy_mrl.read_conllu, and load its DocBin with the reader "
            "spacy_mrl.Corpus.v1. For entities alone, use spacy_mrl.make_example."
            if is_gold
            else "Put mrl_morphemes before it, and after anything that retokenises."
        )
        raise MrlError(
            f"'{self.name}' {'learns from gold' if is_gold else 'reads'} morphemes, but the token "
            f"{words[sizes.index(0)]!r} in {doc.text[:60]!r} has none. {remedy}"
        )

    def predict(self, docs: Iterable[Doc]) -> list[Any]:
        """For each Doc, the columns that its predictor gives, or None if it has no word."""
        docs = list(docs)
        for vocab in {id(doc.vocab): doc.vocab for doc in docs}.values():
            extend_lexical_attributes(vocab)  # a sourced component has not seen it
        grouped = self._read(docs, docs, learn=False)
        samples = list(chain.from_iterable(grouped))
        found: list[Any] = [None] * len(samples)
        budget = _CPU_BATCH_WORDS if self._shim.is_on_cpu else _GPU_BATCH_WORDS
        for batch in batch_by_length([sample.length for sample in samples], budget):
            for i, own in zip(batch, self._shim.predict([samples[i] for i in batch]), strict=True):
                found[i] = own
        return list(map(_join_columns, cut_up(found, map(len, grouped))))

    def _predict_unsegmented(self, docs: Sequence[Doc]) -> list[Any]:
        """Each token counts as one morpheme, if no component has given it any."""
        for token in (t for doc in docs for t in word_tokens(doc) if not get_morphemes(t)):
            place_morphemes(token, [Morpheme(token.text)])
        return self.predict(docs)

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
        examples = [example for example in examples if self.learns_from(example.reference)]
        golds = [self.read_gold(example.reference) for example in examples]
        if not any(golds):
            return losses
        self._require_training()
        self._check_language(examples[0].predicted.lang_)
        trainer = self._shim.resume()
        predicted, references = [e.predicted for e in examples], [e.reference for e in examples]
        whole: list[Sample] = []
        entities_only: list[Sample] = []
        grouped = self._read(predicted, references, learn=True)
        for reference, samples, gold in zip(references, grouped, golds, strict=True):
            values = iter(gold)
            (entities_only if has_entities_only(reference) else whole).extend(
                replace(sample, gold=list(islice(values, len(sample.words)))) for sample in samples
            )
        spec = trainer.network.spec
        losses[self.name] += trainer.update(whole, entities_only, drop)
        if trainer.network.spec is not spec:
            self._note_labels()
        if sgd:
            self.finish_update(sgd)
        return losses

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """Learn the labels from the training data, and size the network for the encoder."""
        validate_get_examples(get_examples, f"{type(self).__name__}.initialize")
        encoder = self._nearest_encoder(nlp) if self._shim.predictor_class.reads_encoder else None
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
        given = Spec(vector_shape=encoder.shape if encoder else None, standardised=bool(encoder))
        trainer = self._shim.make_network(words, gold, lang, given | self.learn_tables(gold))
        labelled = filter(has_entities_only, references)
        trainer.first_labels = {
            entity.label for doc in labelled for entity in get_morpheme_ents(doc)
        }
        if encoder:
            chunks = list(map(load_truecaser(reference["folding"]), chunks))
            encoder.fill_cache(chunks)
            sample = encoder.encode(chunks[:: len(words) // _SAMPLE_WORDS + 1])
            trainer.standardise(numpy.concatenate(sample))

    def round_to_half(self) -> None:
        if self.cfg["encoder"] is not None:
            self._shim.resume().round_to_half()

    @property
    def _shim(self) -> NetworkShim:
        return cast(NetworkShim, self.model.shims[0])

    def _note_labels(self) -> None:
        """Those that the network has gained come last."""
        gained = self._shim.trainer.network.predictor.labels
        self.cfg["labels"] = list(dict.fromkeys([*self.labels, *gained]))

    def _require_training(self) -> None:
        if self.cfg["encoder"] is None:
            raise MrlError(
                f"'{self.name}' is not trained. Train it with `spacy train`, or take a trained "
                f'one with nlp.add_pipe("{self.name}", source=trained_nlp).'
            )

    def _check_language(self, lang: str) -> None:
        """What is saved would have the wrong tokenizer, and rules for sentences."""
        if lang in LANGUAGES and (own := self.normaliser.lang) not in ("", "xx", lang):
            raise MrlError(
                f"'{self.name}' was trained on the language {own}, but this pipeline's is {lang}. "
                f"With `spacy train`, add --nlp.lang {own}."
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
        if self._shim.predictor_class.reads_encoder:
            vectors = read_vectors(self.name, self.cfg["encoder"], docs, chunks, learn=learn)
        else:
            vectors = [[None] * len(group) for group in chunks]
        return list(map(self.make_samples, sources, chunks, vectors))


def _join_columns(parts: Sequence[Any]) -> Any:
    if len(parts) < 2:
        return parts[0] if parts else None
    return parts[0]._make([*chain.from_iterable(column)] for column in zip(*parts, strict=True))
