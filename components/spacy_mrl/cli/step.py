"""`spacy-mrl step`: one command of project.yml."""

from inspect import Parameter, Signature
from typing import Annotated

import typer

from ..formats.yaml_files import validate
from ..studies.workflow.variables import Stage, Variables
from .options import choose_hardware

_ESCAPES = str.maketrans({"\b": r"\b", "\f": r"\f", "\n": r"\n", "\r": r"\r", "\t": r"\t"})


def step(stage: Stage, **given: str) -> None:
    """Run one stage of the workflows, in the project's folder. Finished work is not redone."""
    typed = {name: _as_typed(value) for name, value in given.items()}
    variables = validate(Variables, typed, "The variables")
    from ..studies.workflow.commands import run_stage

    choose_hardware(variables.gpu_id)
    run_stage(stage, variables)


def _as_typed(value: str) -> str:
    r"""Undo what `spacy project run` does to a value.

    On Windows it passes project.yml's quotes on. Everywhere it reads data\train as JSON would.
    """
    is_quoted = len(value) > 1 and value[0] == value[-1] == '"'
    return (value[1:-1] if is_quoted else value).translate(_ESCAPES)


def _make_flag(name: str) -> Parameter:
    # Each is text until its quotes are off. A boolean is a word too: project.yml can pass a
    # variable's value, but can't turn it into a flag.
    field = Variables.model_fields[name]
    default = str(field.default).lower()
    option = Annotated[str, typer.Option(help=field.description)]
    return Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=option)


_STAGE = Annotated[Stage, typer.Argument(help="The stage to run.")]
_FIRST = Parameter("stage", Parameter.POSITIONAL_OR_KEYWORD, annotation=_STAGE)
step.__signature__ = Signature([_FIRST, *map(_make_flag, Variables.model_fields)])  # type: ignore[attr-defined]
step.__annotations__ = {}
