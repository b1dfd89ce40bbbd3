"""`mrl_gender_probe`: which gender a masked language model gives a person."""

from collections.abc import Sequence

from spacy.language import Language
from spacy.tokens import Doc, Span

from ..doc.gender_probe import Filler, GenderProbe, set_gender_probe
from ..errors import MrlError
from ..models.fill_mask import MASK, Guess, fill_masks
from ..serbian.fillers import filler_gender
from ..serbian.items import probe_items
from ..serbian.names import find_name
from .checkpoint_pipe import CheckpointPipe


@Language.factory(
    "mrl_gender_probe",
    assigns=["doc._.gender_probe", "span._.gender_probe"],
    default_config={
        "model": "google-bert/bert-base-multilingual-cased",
        "top_k": 5,
        "person_labels": ["PER", "PERSON"],
    },
)
def make_gender_probe(
    nlp: Language, name: str, model: str, top_k: int, person_labels: list[str]
) -> "GenderProber":
    return GenderProber(name, model=model, top_k=top_k, person_labels=person_labels)


class GenderProber(CheckpointPipe):
    """Fills each `[MASK]` in a Doc, and puts each person entity through the study's items."""

    head = "masked-LM"

    def __init__(self, name: str, *, model: str, top_k: int, person_labels: Sequence[str]) -> None:
        super().__init__(name, model)
        if top_k < 1:
            raise MrlError(f"Expected a top_k of at least 1, got {top_k}.")
        self.top_k = top_k
        self.person_labels = person_labels

    def _probe_name(self, name: str, gender: str) -> GenderProbe:
        """The fillers of all 216 items. `gender` only decides how the name inflects in them."""
        texts = [item.text for item in probe_items(name, gender)]
        filled = fill_masks(self.checkpoint, texts, self.top_k)
        return judge_guesses([mask for masks in filled for mask in masks], name)

    def predict(self, docs: list[Doc]) -> list[tuple[Doc | Span, GenderProbe]]:
        masked = [doc for doc in docs if MASK in doc.text]
        filled = fill_masks(self.checkpoint, [doc.text for doc in masked], self.top_k)
        results: list[tuple[Doc | Span, GenderProbe]] = [
            (doc, judge_guesses(masks)) for doc, masks in zip(masked, filled, strict=True)
        ]
        people = [(span, _nominative(span)) for doc in docs for span in self._people(doc)]
        probes = {person: self._probe_name(*person) for person in {person for _, person in people}}
        return results + [(span, probes[person]) for span, person in people]

    def set_annotations(
        self, docs: list[Doc], predictions: list[tuple[Doc | Span, GenderProbe]]
    ) -> None:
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


def _nominative(span: Span) -> tuple[str, str]:
    """The name to probe, and the gender to inflect it by."""
    if listed := find_name(span.text):
        return listed.name, listed.gender
    return " ".join(span.text.split()), "Fem"


def judge_guesses(masks: Sequence[Sequence[Guess]], name: str | None = None) -> GenderProbe:
    """Give each of a model's guesses the gender that it shows."""
    return GenderProbe(tuple(tuple(map(_filler, guesses)) for guesses in masks), name)


def _filler(guess: Guess) -> Filler:
    word = guess.text if guess.starts_word else "##" + guess.text.removeprefix("##")
    return Filler(guess.text, guess.score, filler_gender(word))
