"""What our entry points add to every `spacy.blank`."""

from functools import partial
from importlib.metadata import EntryPoints, distributions

import catalogue
import spacy

from .figures import Comparison, Figures
from .measuring import take_turns, timed

_ROUNDS = 3


def time_startup() -> Comparison:
    jobs = {"without us": partial(_time_blank, False), "with us": partial(_time_blank, True)}
    return Comparison(systems=take_turns(jobs, threads=1, rounds=_ROUNDS)[1])


def _time_blank(ours: bool) -> tuple[None, Figures]:
    points = (point for package in distributions() for point in package.entry_points)
    left_out = ("spacy_transformers",) if ours else ("spacy_transformers", "spacy_mrl")
    kept = (point for point in points if not point.module.startswith(left_out))
    catalogue.AVAILABLE_ENTRY_POINTS = EntryPoints(kept)
    return None, Figures(seconds=timed(spacy.blank, "he")[1])
