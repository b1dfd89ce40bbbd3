"""The base of components that find entities, and can go on to learn more kinds of them."""

from collections.abc import Callable, Iterable

from spacy.language import Language
from spacy.training import Example

from ..errors import MrlError
from .network_pipe import NetworkPipe


class EntityPipe(NetworkPipe):
    def add_label(self, label: str) -> int:
        """Returns 1 if the entity label is new. A label in an update is added by itself."""
        if not isinstance(label, str) or not label.strip():
            raise MrlError(f"Expected a label such as PER, got {label!r}.")
        if self.cfg["encoder"] is None:
            is_new = label not in self.labels
            self.cfg["labels"] += [label] * is_new
            return int(is_new)
        new = self._shim.resume().add_entity_labels([label])
        self._note_labels()
        return len(new)

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        added = self.labels if self.cfg["encoder"] is None else ()
        super().initialize(get_examples, nlp=nlp)
        for label in added:
            self.add_label(label)
