"""`spacy-mrl step`: one command of project.yml."""

from typing import Annotated

import typer

from ..workflow.commands import Stage, run_stage
from ..workflow.paper import STUDIED, in_full
from ..workflow.settings import load_settings
from .options import choose_hardware

_BOOLEANS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def step(
    stage: Annotated[Stage, typer.Argument(help="The stage to run.")],
    encoder: Annotated[str, typer.Option(help="A preset, Hugging Face name or folder.")] = "mbert",
    encoders: Annotated[str, typer.Option(help="Several with commas, in its place.")] = "",
    baselines: Annotated[str, typer.Option(help="Installed spaCy pipelines, with commas.")] = "",
    size: Annotated[str, typer.Option(help="quick or full.")] = "quick",
    tasks: Annotated[str, typer.Option(help="default, all, or names with commas.")] = "default",
    treebank: Annotated[str, typer.Option(help="A folder of your own CoNLL-U files.")] = "",
    lang: Annotated[str, typer.Option(help="spaCy's code for that treebank's language.")] = "xx",
    tuning: Annotated[str, typer.Option(help="frozen, top or full.")] = "frozen",
    seed: Annotated[str, typer.Option(help="A seed, or several with commas for a mean.")] = "0",
    strict: Annotated[str, typer.Option(help="true to fail if a row was not run.")] = "false",
    text: Annotated[str, typer.Option(help="A file or folder of your own unlabelled text.")] = "",
    gpu_id: Annotated[int, typer.Option(min=-1, help="A CUDA device, or -1 for the CPU.")] = -1,
    preset: Annotated[str, typer.Option(help="What pretrain makes.")] = "tiny",
    vocab_size: Annotated[int, typer.Option(min=0, help="Or 0 for the preset's.")] = 0,
) -> None:
    """Run one stage of the workflows, in the project's folder. Finished work is not redone."""
    # project.yml can pass a variable's value, but can't turn it into a flag.
    if strict.lower() not in _BOOLEANS:
        raise typer.BadParameter(f"expected true or false, got {strict!r}", param_hint="--strict")
    if is_paper := stage in (Stage.ESTIMATE, Stage.STUDIES):
        encoders, size, tasks = encoders or STUDIED, "full", "all"
    compared = load_settings(
        encoders=encoders or encoder,
        baselines=baselines,
        size=size,
        tuning=tuning,
        tasks=tasks,
        treebank=treebank,
        lang=lang,
        seed=seed,
        text=text,
        gpu_id=gpu_id,
        preset=preset,
        vocab_size=vocab_size,
    )
    choose_hardware(gpu_id)
    run_stage(stage, in_full(compared) if is_paper else compared, strict=_BOOLEANS[strict.lower()])
