"""The variables of project.yml, and the stages that its commands run."""

import argparse
import os
from collections.abc import Sequence
from enum import StrEnum
from typing import Self

from pydantic import BaseModel, Field, model_validator

from ...errors import MrlError
from ...formats.yaml_files import validate

_ESCAPES = str.maketrans({"\b": r"\b", "\f": r"\f", "\n": r"\n", "\r": r"\r", "\t": r"\t"})


class Stage(StrEnum):
    """Those that have steps come first, in the order that they run in."""

    ASSETS = "assets"
    CONVERT = "convert"
    TRAIN = "train"
    SCORE = "score"
    PROBE = "probe"
    WHEELS = "wheels"
    SUMMARY = "summary"
    EVALUATION = "evaluation"
    DISTIL = "distil"
    PRETRAIN = "pretrain"
    ESTIMATE = "estimate"
    STUDIES = "studies"
    PIPELINES = "pipelines"

    @property
    def is_whole(self) -> bool:
        """Whether it also does the steps of the other stages that it needs."""
        return self not in ("assets", "convert", "train", "score", "probe", "summary")


class Variables(BaseModel, frozen=True):
    """Each is a flag of `spacy-mrl step` too."""

    encoder: str = Field("mbert", description="A preset, Hugging Face name or folder.")
    encoders: str = Field("", description="Several with commas, in its place.")
    baselines: str = Field("", description="Installed spaCy pipelines, with commas.")
    size: str = Field("auto", description="quick, full, or auto: full for paper, else quick.")
    tasks: str = Field("default", description="default, all, or names with commas.")
    treebank: str = Field("", description="A folder of your own CoNLL-U files.")
    entities: str = Field("", description="A folder of your own labelled files.")
    lang: str = Field("xx", description="spaCy's code for the language of those.")
    tuning: str = Field("frozen", description="frozen, top or full.")
    seed: str = Field("0", description="A seed, or several with commas for a mean.")
    text: str = Field("", description="A file or folder of your own unlabelled text.")
    student: str = Field("", description="The encoder of the pipeline that distil trains.")
    prune: int = Field(0, ge=0, le=90, description="The percentage of its weights to prune.")
    preset: str = Field("tiny", description="What pretrain makes.")
    vocab_size: int = Field(0, ge=0, description="Or 0 for the preset's.")
    gpu_id: int = Field(-1, ge=-1, description="A CUDA device, or -1 for the CPU.")
    jobs: int = Field(0, ge=0, description="How many steps run at once, or 0 to suit the machine.")
    strict: bool = Field(False, description="true to fail if a row was not run.")
    force: bool = Field(False, description="true to do finished work again.")

    @model_validator(mode="after")
    def _has_one_job_a_gpu(self) -> Self:
        if self.jobs > 1 and self.gpu_id >= 0:
            raise ValueError("steps take turns on a GPU, so leave out `jobs` or `gpu_id`.")
        return self

    @model_validator(mode="after")
    def _prunes_a_student(self) -> Self:
        if self.prune and not self.student:
            raise ValueError("`prune` is for a student's encoder, so name one with `student`.")
        return self

    @property
    def seeds(self) -> list[int]:
        parts = [part.strip() for part in self.seed.strip("[]").split(",")]
        if not all(part.isdecimal() and int(part) < 2**32 for part in parts):
            expected = "a number, or several such as 0,1,2"
            raise MrlError(f"Expected `seed` to be {expected}, got {self.seed!r}.")
        return sorted(set(map(int, parts)))


def parse_arguments(arguments: Sequence[str], program: str, about: str) -> tuple[Stage, Variables]:
    """A boolean is a word too: project.yml can pass a value on, but can't turn it into a flag."""
    parser = argparse.ArgumentParser(program, description=about, allow_abbrev=False)
    parser.add_argument("stage", choices=list(map(str, Stage)), help="The stage to run.")
    for name, field in Variables.model_fields.items():
        flag, default = f"--{name.replace('_', '-')}", str(field.default).lower()
        explained = f"{field.description} Default: {default or 'none'}."
        parser.add_argument(flag, default=default, type=_as_typed, help=explained)
    given = vars(parser.parse_args(arguments))
    return Stage(given.pop("stage")), validate(Variables, given, "The variables")


def _as_typed(value: str) -> str:
    r"""Undo what `spacy project run` does to a value.

    On Windows it passes project.yml's quotes on. Everywhere it reads data\train as JSON would.
    """
    is_quoted = len(value) > 1 and value[0] == value[-1] == '"'
    return (value[1:-1] if is_quoted else value).translate(_ESCAPES)


def split_names(names: str) -> list[str]:
    """A folder may have a comma in its name."""
    parts = [names] if os.path.isdir(names) else names.split(",")  # noqa: PTH112 ("" is no folder)
    return list(dict.fromkeys(filter(None, map(str.strip, parts))))
