"""What our entry points add to every `spacy.blank`."""

from functools import partial
from importlib import import_module
from importlib.metadata import EntryPoints, distributions

from .measuring import Row, take_turns, timed

_ROUNDS = 3


def time_startup() -> Row:
    jobs = {"without us": partial(_time_blank, False), "with us": partial(_time_blank, True)}
    rows = take_turns(jobs, threads=1, rounds=_ROUNDS)
    return {"systems": {name: {"seconds": row["seconds"]} for name, row in rows.items()}}


def _time_blank(ours: bool) -> Row:
    import catalogue
    import spacy

    import_module("spacy_transformers")
    points = (point for package in distributions() for point in package.entry_points)
    kept = (point for point in points if ours or "spacy_mrl" not in point.module)
    catalogue.AVAILABLE_ENTRY_POINTS = EntryPoints(kept)
    return {"seconds": timed(spacy.blank, "he")[1]}
