"""Load any spaCy pipeline, by its folder or its package's name."""

from collections.abc import Sequence
from pathlib import Path

import spacy
from spacy.language import Language

from ..errors import MrlError, UnavailableError, first_line
from ..extras import format_install, locate_pipeline

READY_PIPELINES = ("he_mrl_sm", "he_mrl_trf", "sr_mrl_sm", "sr_mrl_trf")


def is_pipeline(source: str) -> bool:
    """One of ours counts even if it is not installed."""
    return source in READY_PIPELINES or _is_folder(source) or spacy.util.is_package(source)


def check_pipeline(source: str) -> None:
    if _is_folder(source) or spacy.util.is_package(source):
        return
    if source in READY_PIPELINES:
        raise UnavailableError(f"{source} is not installed.", _describe_install(source))
    raise MrlError(
        f"{source} is not a spaCy pipeline. Give an installed one's name, such as "
        f"{READY_PIPELINES[0]}, or a folder with a config.cfg."
    )


def load_pipeline(source: str, exclude: Sequence[str] = ()) -> Language:
    check_pipeline(source)
    try:
        return spacy.load(Path(source) if _is_folder(source) else source, exclude=exclude)
    except MrlError:
        raise
    except Exception as error:  # a damaged folder can fail in any component's reader
        cause = f"Can't load the pipeline {source}: {first_line(error)}."
        raise MrlError(f"{cause} Copy, install or train it again.") from error


def _is_folder(source: str) -> bool:
    return (Path(source) / "config.cfg").is_file()


def _describe_install(name: str) -> str:
    if address := locate_pipeline(name):
        return f"Run: {format_install(address)}"
    in_clone = format_install(f"./pipelines/{name}")
    return f"Install its wheel or, in a clone of spacy-mrl, run: {in_clone}"
