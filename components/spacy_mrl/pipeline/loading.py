"""Load any spaCy pipeline, by its folder or its package's name."""

from pathlib import Path

import spacy
from spacy.language import Language

from ..errors import MrlError, first_line


def is_pipeline(source: str) -> bool:
    return (Path(source) / "config.cfg").is_file() or spacy.util.is_package(source)


def check_pipeline(source: str) -> None:
    if not is_pipeline(source):
        raise MrlError(
            f"{source} is not a spaCy pipeline. Give an installed one's name, or a folder with a "
            "config.cfg, such as training/he-ud-mbert/model-best."
        )


def load_pipeline(source: str) -> Language:
    check_pipeline(source)
    try:
        return spacy.load(Path(source) if Path(source, "config.cfg").is_file() else source)
    except MrlError:
        raise
    except Exception as error:  # a damaged folder can fail in any component's reader
        cause = f"Can't load the pipeline {source}: {first_line(error)}."
        raise MrlError(f"{cause} Copy, install or train it again.") from error
