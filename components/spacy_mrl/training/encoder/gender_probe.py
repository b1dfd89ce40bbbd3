"""`mrl_gender_probe`: which gender a masked language model gives a person."""

from collections.abc import Sequence
from functools import cached_property

from spacy.tokens import Doc, Span

from ...doc.gender_probe import Filler, GenderProbe, set_gender_probe
from ...errors import MrlError
from ...formats.name_lists import Name, find_name
from ...formats.templates import Templates, as_judged, load_templates, parse_templates
from ...lang.serbian.alphabet import SCRIPTS
from ...pipeline.checkpoint_pipe import CheckpointPipe, SavedSettings
from ...runtime.encoder import RuntimeName
from .fill_mask import MASK, Guess, fill_masks

_Probed = list[tuple[Doc | Span, GenderProbe]]


class GenderProber(CheckpointPipe):
    """Fills each `[MASK]` in a Doc, and puts each person entity through the study's items."""

    head = "masked-LM"

    def __init__(
        self,
        name: str,
        model: str,
        top_k: int,
        person_labels: Sequence[str],
        script: str,
        templates: str | None,
        runtime: RuntimeName,
    ) -> None:
        super().__init__(name, model, runtime)
        if top_k < 1:
            raise MrlError(f"Expected a top_k of at least 1, got {top_k}.")
        self.top_k = top_k
        self.person_labels = person_labels
        if script not in SCRIPTS:
            raise MrlError(f"Expected the script latin or cyrillic, got {script!r}.")
        self.script = script
        self._templates_path = templates

    @cached_property
    def templates(self) -> Templates:
        # Not in the constructor: a saved pipeline has its own copy, and the file may be gone.
        return load_templates(self._templates_path)

    def predict(self, docs: list[Doc]) -> _Probed:
        masked = [doc for doc in docs if MASK in doc.text]
        filled = fill_masks(self.torch_checkpoint, [doc.text for doc in masked], self.top_k)
        results: _Probed = [
            (doc, GenderProbe(tuple(map(self._judge, masks))))
            for doc, masks in zip(masked, filled, strict=True)
        ]
        people = [(span, self._person(span)) for doc in docs for span in self._people(doc)]
        probes = {person: self._probe_name(person) for person in {person for _, person in people}}
        return results + [(span, probes[person]) for span, person in people]

    def set_annotations(self, docs: list[Doc], predictions: _Probed) -> None:
        for owner, probe in predictions:
            set_gender_probe(owner, probe)

    def _people(self, doc: Doc) -> list[Span]:
        """Person entities, but not a mask or a part of one that a tagger took for a name."""
        text = doc.text
        reach = len(MASK) - 1
        return [
            span
            for span in doc.ents
            if span.label_ in self.person_labels
            and MASK not in text[max(0, span.start_char - reach) : span.end_char + reach]
        ]

    def _person(self, span: Span) -> Name:
        """The listed name that an entity is a form of, or else the entity as it is written."""
        listed = find_name(span.text) if self.templates.is_serbian else None
        return listed or Name(" ".join(span.text.split()))

    def _probe_name(self, name: Name) -> GenderProbe:
        items = self.templates.items(name, self.script)
        filled = fill_masks(self.torch_checkpoint, [item.text for item in items], self.top_k)
        masks = (self._judge(mask, item.slot) for item, (mask,) in zip(items, filled, strict=True))
        return GenderProbe(tuple(masks), name.name)

    def _judge(self, guesses: Sequence[Guess], slot: str | None = None) -> tuple[Filler, ...]:
        return tuple(
            Filler(text, score, self.templates.judge(as_judged(text, starts_word), slot))
            for text, score, starts_word in guesses
        )

    def _get_cfg(self) -> SavedSettings:
        own = self.templates.model_dump(mode="json") if self._templates_path else None
        return {**self.cfg, "templates": own}

    def _set_cfg(self, cfg: SavedSettings) -> None:
        super()._set_cfg(cfg)
        if own := cfg.get("templates"):
            self.templates = parse_templates(own, f"The component '{self.name}'")
