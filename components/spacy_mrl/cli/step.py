"""`spacy-mrl step`: one command of project.yml."""

import typer

from .options import choose_hardware

PASSING_ON = {"allow_extra_args": True, "ignore_unknown_options": True, "help_option_names": []}


def step(context: typer.Context) -> None:
    """Run one stage of the workflows, in the project's folder. Finished work is not redone."""
    from ..studies.workflow.variables import parse_arguments

    stage, variables = parse_arguments(context.args, context.command_path, step.__doc__ or "")
    from ..studies.workflow.commands import run_stage

    choose_hardware(variables.gpu_id)
    run_stage(stage, variables)
