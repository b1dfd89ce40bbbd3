"""The base of components that find entities, and can go on to learn more kinds of them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from itertools import chain
from typing import Any

import torch
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..doc.biose import tag_labels, tags_to_spans
from ..doc.labelling import has_entities_only
from ..errors import MrlError
from ..networks.network import Network, Sample
from .network_pipe import NetworkPipe


class EntityPipe(NetworkPipe):
    """`cfg["taught"]` has the labels that it has met in Docs that have entities alone.

    A user who labels just a new kind of entity doesn't mean that a text has none of the others.
    """

    _teacher: Network | None = None
    """The network as it was before such Docs, whose other entities it is to go on finding."""

    def list_tags(self, gold: Sequence[Any]) -> Iterator[Sequence[str]]:
        """The entity tags of each word or segment among gold values, the outermost first."""
        raise NotImplementedError

    def with_outer_tags(self, gold: Sequence[Any], tags: Iterator[str]) -> list[Any]:
        raise NotImplementedError

    def add_label(self, label: str) -> int:
        """Returns 1 if the entity label is new. A label in an update is added by itself."""
        if not isinstance(label, str) or not label.strip():
            raise MrlError(f"Expected a label such as PER, got {label!r}.")
        if self.cfg["encoder"] is None:
            is_new = label not in self.labels
            self.cfg["labels"] += [label] * is_new
            return int(is_new)
        known = self._shim.spec["entity_labels"]
        if label in known:
            return 0
        first = self._shim.spec.get("first_labels", known)
        self._shim.grow({"entity_labels": [*known, label], "first_labels": first})
        self.cfg["labels"] = list(dict.fromkeys([*self.labels, label]))
        return 1

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        added = self.labels if self.cfg["encoder"] is None else ()
        self._teacher = None
        super().initialize(get_examples, nlp=nlp)
        for label in added:
            self.add_label(label)

    def choose_references(self, references: list[Doc]) -> list[Doc]:
        labelled = (doc for doc in references if has_entities_only(doc))
        self.cfg["taught"] = sorted({e.label for doc in labelled for e in doc._.morpheme_ents})
        return references

    def prepare_for(self, gold: Sequence[Any], *, is_entities_only: bool) -> None:
        labels = tag_labels(chain.from_iterable(self.list_tags(gold)))
        for label in labels:
            self.add_label(label)
        if is_entities_only:
            self.cfg["taught"] = sorted({*self.cfg.get("taught", ()), *labels})

    def mark_entities_only(self, samples: list[Sample]) -> list[Sample]:
        known = self._shim.spec["entity_labels"]
        if samples and (untaught := set(known).difference(self.cfg["taught"])):
            self._teacher = self._teacher or deepcopy(self._shim.network).eval()
            with torch.no_grad():
                guesses = self._teacher.tag_entities(samples)
            pairs = zip(samples, guesses, strict=True)
            samples = [self._with_guesses(sample, tags, untaught) for sample, tags in pairs]
        return [replace(sample, has_entities_only=True) for sample in samples if known]

    def _with_guesses(self, sample: Sample, guesses: list[str], untaught: set[str]) -> Sample:
        tags = [tags[0] for tags in self.list_tags(sample.gold)]
        for start, end, label in tags_to_spans(guesses):
            if label in untaught and set(tags[start:end]) == {"O"}:
                tags[start:end] = guesses[start:end]
        return replace(sample, gold=self.with_outer_tags(sample.gold, iter(tags)))
