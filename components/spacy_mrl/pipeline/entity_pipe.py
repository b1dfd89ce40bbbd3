"""The base of components that find entities, and can go on to learn more kinds of them."""

from collections.abc import Callable, Iterable, Sequence
from itertools import compress, count
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..doc.biose import tags_to_spans
from ..doc.confidence import get_confidence
from ..doc.exact_chars import get_exact_chars
from ..doc.store.chances import MENTIONS, NEAR_MISSES, Chance, note_chances
from ..errors import MrlError
from ..runtime.calibration import Calibration, Judged
from ..runtime.entity_chances import NearMisses
from .network_pipe import NetworkPipe

Locate = Callable[[int], tuple[int, int]]
"""Gives the characters of the word or morpheme with this index."""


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
        self.cfg.pop("calibration", None)
        added = self.labels if self.cfg["encoder"] is None else ()
        super().initialize(get_examples, nlp=nlp)
        for label in added:
            self.add_label(label)

    def predict(self, docs: Iterable[Doc]) -> list[Any]:
        docs = list(docs)
        for label in self.labels if docs else ():  # by which `redact` tells a label from a slip
            docs[0].vocab.strings.add(label)
        return super().predict(docs)

    def calibrate(self, nlp: Language, gold: Iterable[Doc]) -> None:
        """Fit the confidences to how often `nlp` is right on Docs that it has not learnt from."""
        earlier = self.cfg.pop("calibration", None)
        try:
            if not (mentions := judge_mentions(nlp, list(gold))):
                raise MrlError(f"'{self.name}' finds no entity in these Docs to be calibrated on.")
            self.cfg["calibration"] = Calibration.fit(mentions)._asdict()
        finally:
            if earlier:
                self.cfg.setdefault("calibration", earlier)

    def note_confidence(
        self,
        doc: Doc,
        locate: Locate,
        layers: Iterable[tuple[Sequence[str], Sequence[float]]],
        near_misses: Sequence[NearMisses],
    ) -> None:
        """`layers` has the tags and the confidences of each layer of entities."""
        calibrate = Calibration(**self.cfg.get("calibration", {}))
        mentions = [
            Chance(locate(start)[0], locate(end - 1)[1], label, calibrate(label, chances[start]))
            for tags, chances in layers
            for start, end, label in tags_to_spans(tags)
        ]
        missed = [
            Chance(*locate(i), *own)
            for i in compress(count(), near_misses)
            for own in near_misses[i]
        ]
        if mentions or missed:
            text = doc.text
            note_chances(doc, text, MENTIONS, mentions)
            note_chances(doc, text, NEAR_MISSES, missed)


def judge_mentions(nlp: Language, gold: Sequence[Doc]) -> list[Judged]:
    """Those that a pipeline finds in the text of these Docs, and is sure of to some degree."""
    judged = []
    for reference, doc in zip(gold, nlp.pipe(doc.text for doc in gold), strict=True):
        right = {(*get_exact_chars(span), span.label_) for span in reference.ents}
        for span in doc.ents:
            if (confidence := get_confidence(span)) is not None:
                is_right = (*get_exact_chars(span), span.label_) in right
                judged.append(Judged(span.label_, confidence, is_right))
    return judged
