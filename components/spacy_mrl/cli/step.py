"""`spacy-mrl step`: one command of project.yml."""

from inspect import Parameter, Signature
from typing import Annotated

import typer

from ..formats.yaml_files import validate
from ..workflow.variables import Stage, Variables
from .options import choose_hardware


def step(stage: Stage, **given: str | int) -> None:
    """Run one stage of the workflows, in the project's folder. Finished work is not redone."""
    variables = validate(Variables, given, "The variables")
    from ..workflow.commands import run_stage

    choose_hardware(variables.gpu_id)
    run_stage(stage, variables)


def _make_flag(name: str) -> Parameter:
    # project.yml can pass a variable's value, but can't turn it into a flag: a boolean is a word.
    field = Variables.model_fields[name]
    default = str(field.default).lower() if field.annotation is bool else field.default
    option = Annotated[type(default), typer.Option(help=field.description)]  # type: ignore[valid-type]
    return Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=option)


_STAGE = Annotated[Stage, typer.Argument(help="The stage to run.")]
_FIRST = Parameter("stage", Parameter.POSITIONAL_OR_KEYWORD, annotation=_STAGE)
step.__signature__ = Signature([_FIRST, *map(_make_flag, Variables.model_fields)])  # type: ignore[attr-defined]
step.__annotations__ = {}
