"""What the masked-gender probe leaves on a Doc or a Span."""

from typing import NamedTuple

from spacy.tokens import Doc, Span

from .store import storage

_RECORD = "mrl_gender_probe"


class Filler(NamedTuple):
    """A wordpiece that the model puts in a mask."""

    text: str
    score: float
    gender: str | None
    """One of "Fem" and "Masc", or None if the word says nothing of the person's gender."""


class GenderProbe(NamedTuple):
    """The top fillers of one or more masks."""

    masks: tuple[tuple[Filler, ...], ...]
    """The fillers of each mask, likeliest first."""
    name: str | None = None
    """For an entity, the name as it was put into the probe's items."""

    @property
    def fillers(self) -> tuple[Filler, ...]:
        return tuple(filler for mask in self.masks for filler in mask)

    @property
    def feminine_rate(self) -> float:
        """The share of the fillers that are feminine, all counting alike."""
        fillers = self.fillers
        return sum(filler.gender == "Fem" for filler in fillers) / len(fillers)

    @property
    def feminine_mass(self) -> float:
        """The probability of a mask's feminine fillers, averaged over the masks."""
        return self._mass("Fem")

    @property
    def masculine_mass(self) -> float:
        return self._mass("Masc")

    def _mass(self, gender: str) -> float:
        return sum(f.score for f in self.fillers if f.gender == gender) / len(self.masks)


def get_gender_probe(owner: Doc | Span) -> GenderProbe | None:
    record = storage.load(owner, _RECORD)
    if record is None:
        return None
    masks, name = record
    return GenderProbe(tuple(tuple(Filler(*row) for row in mask) for mask in masks), name)


def set_gender_probe(owner: Doc | Span, probe: GenderProbe) -> None:
    masks = tuple(tuple(tuple(filler) for filler in mask) for mask in probe.masks)
    storage.store(owner, _RECORD, (masks, probe.name))
