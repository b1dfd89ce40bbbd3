"""The base of components that find entities, and can go on to learn more kinds of them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Optimizer

from ..doc.biose import tag_labels
from ..doc.labelling import has_entities_only
from ..errors import MrlError
from ..training.networks.network import Sample
from ..training.networks.teaching.adapter import EntityAdapter
from ..training.networks.teaching.experience import Experience
from .network_pipe import NetworkPipe


class EntityPipe(NetworkPipe):
    """Once it is trained, it learns entities in its adapter.

    Docs with entities alone have all the mentions of the labels that they use, and say nothing of
    the others: a user who labels just a new kind of entity doesn't mean that a text has no names.
    """

    def list_tags(self, gold: Sequence[Any]) -> Iterator[Sequence[str]]:
        """The entity tags of each word or segment among gold values, the outermost first."""
        raise NotImplementedError

    def add_label(self, label: str) -> int:
        """Returns 1 if the entity label is new. A label in an update is added by itself."""
        if not isinstance(label, str) or not label.strip():
            raise MrlError(f"Expected a label such as PER, got {label!r}.")
        if self.cfg["encoder"] is None:
            is_new = label not in self.labels
            self.cfg["labels"] += [label] * is_new
            return int(is_new)
        return len(self._add_labels([label]))

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        added = self.labels if self.cfg["encoder"] is None else ()
        super().initialize(get_examples, nlp=nlp)
        self._add_labels(added)

    def choose_references(self, references: list[Doc]) -> list[Doc]:
        labelled = (doc for doc in references if has_entities_only(doc))
        self._first_used = {entity.label for doc in labelled for entity in doc._.morpheme_ents}
        return references

    def prepare_batches(
        self, whole: list[Sample], entities_only: list[Sample]
    ) -> list[list[Sample]]:
        self._add_labels(self._list_labels([*whole, *entities_only]))
        batches = super().prepare_batches(whole, entities_only)
        labelled = entities_only if self._is_new else [*whole, *entities_only]
        for sample in labelled:
            tags = chain.from_iterable(self.list_tags(sample.gold))
            self._labelled.add(sample.words, [tag[2:] for tag in tags if tag[:1] in ("B", "S")])
        adapted = self._shim.spec.get("adapted_labels", [])
        new = [label for label in self._list_labels(labelled) if label not in adapted]
        if new and not self._first_used:
            self._shim.network.grow({"adapted_labels": [*adapted, *new]})
        used = {*self._first_used, *self._labelled.mentions}
        return [*batches, [replace(sample, used_labels=used) for sample in labelled if used]]

    def finish_update(self, sgd: Optimizer) -> None:
        network = self._shim.network
        for module in network.modules() if self._labelled.n_words else ():
            if isinstance(module, EntityAdapter):
                precisions = dict(module.list_precisions(self._labelled))
                self._anchor.pull(network, precisions, self._labelled.n_words)
        super().finish_update(sgd)

    def _start_training(self, *, is_new: bool) -> None:
        super()._start_training(is_new=is_new)
        self._labelled = Experience()
        """Of the Docs that train the adapter."""
        self._first_used: set[str] = set()
        """If the network was made for Docs with entities alone, their labels."""

    def _list_labels(self, samples: Sequence[Sample]) -> list[str]:
        return tag_labels(tag for s in samples for tags in self.list_tags(s.gold) for tag in tags)

    def _add_labels(self, labels: Sequence[str]) -> list[str]:
        """Returns those that are new."""
        known = self._shim.spec["entity_labels"]
        if new := [label for label in labels if label not in known]:
            first = self._shim.spec.get("first_labels", known)
            self._shim.network.grow({"entity_labels": [*known, *new], "first_labels": first})
            self.cfg["labels"] = list(dict.fromkeys([*self.labels, *new]))
        return new
