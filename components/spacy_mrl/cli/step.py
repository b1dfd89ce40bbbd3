"""`spacy-mrl step`: one command of project.yml."""

from inspect import Parameter, Signature
from typing import Annotated, Any

import typer

from ..formats.yaml_files import validate
from .options import choose_hardware

PASSING_ON = {"allow_extra_args": True, "ignore_unknown_options": True, "help_option_names": []}
_ESCAPES = str.maketrans({"\b": r"\b", "\f": r"\f", "\n": r"\n", "\r": r"\r", "\t": r"\t"})


def step(context: typer.Context) -> None:
    """Run one stage of the workflows, in the project's folder. Finished work is not redone."""
    from ..studies.workflow.variables import Stage, Variables

    def run(stage: Stage, **given: str) -> None:
        typed = {name: _as_typed(value) for name, value in given.items()}
        variables = validate(Variables, typed, "The variables")
        from ..studies.workflow.commands import run_stage

        choose_hardware(variables.gpu_id)
        run_stage(stage, variables)

    stage = Annotated[Stage, typer.Argument(help="The stage to run.")]
    first = Parameter("stage", Parameter.POSITIONAL_OR_KEYWORD, annotation=stage)
    flags = (_make_flag(*entry) for entry in Variables.model_fields.items())
    run.__signature__, run.__annotations__ = Signature([first, *flags]), {}  # type: ignore[attr-defined]
    app = typer.Typer(add_completion=False)
    app.command(help=step.__doc__)(run)
    if status := app(context.args, context.command_path, standalone_mode=False):
        raise typer.Exit(status)


def _as_typed(value: str) -> str:
    r"""Undo what `spacy project run` does to a value.

    On Windows it passes project.yml's quotes on. Everywhere it reads data\train as JSON would.
    """
    is_quoted = len(value) > 1 and value[0] == value[-1] == '"'
    return (value[1:-1] if is_quoted else value).translate(_ESCAPES)


def _make_flag(name: str, field: Any) -> Parameter:
    # Each is text until its quotes are off. A boolean is a word too: project.yml can pass a
    # variable's value, but can't turn it into a flag.
    default = str(field.default).lower()
    option = Annotated[str, typer.Option(help=field.description)]
    return Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=option)
