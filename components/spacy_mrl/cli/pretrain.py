"""`spacy-mrl pretrain`: from raw text to an encoder."""

from pathlib import Path
from typing import Annotated

import typer

from ..formats.kinds import InputFormat
from .options import Encoding


def pretrain(
    inputs: Annotated[list[Path], typer.Argument(exists=True, help="Files or folders of text.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", file_okay=False, help="The model's folder.")
    ],
    preset: Annotated[str, typer.Option(help="tiny, small or base.")] = "base",
    start: Annotated[
        str | None, typer.Option("--from", help="A masked LM to go on from, with its vocabulary.")
    ] = None,
    vocab_size: Annotated[int | None, typer.Option(min=1, help="By default, the preset's.")] = None,
    epochs: Annotated[int | None, typer.Option(min=0, help="Of both stages together.")] = None,
    learn_rate: Annotated[float | None, typer.Option(help="That of the first stage.")] = None,
    batch_pieces: Annotated[int | None, typer.Option(min=1, help="On each device.")] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1)] = 0,
    save_steps: Annotated[int, typer.Option(min=1, help="How often to log and save.")] = 500,
    gpu_id: Annotated[
        int | None,
        typer.Option(min=-1, help="A CUDA device, or -1 for the CPU. By default, any GPU."),
    ] = None,
    prepare_only: Annotated[
        bool, typer.Option("--prepare-only", help="Stop before training.")
    ] = False,
    input_format: Annotated[
        InputFormat | None,
        typer.Option(help="lines has a sentence a line. By default, told from each file."),
    ] = None,
    column: Annotated[
        str | None, typer.Option(help="The JSON key or CSV column of the text.")
    ] = None,
    encoding: Encoding = None,
) -> None:
    """Train a masked language model by AlephBERT's recipe. A stopped run goes on."""
    from ..studies.pretrain.recipe import make_recipe
    from ..training.encoder.presets import resolve_model

    recipe = make_recipe(
        preset,
        start=start and resolve_model(start, "masked-LM").source,
        vocab_size=vocab_size,
        epochs=epochs,
        learn_rate=learn_rate,
        batch_pieces=batch_pieces,
        seed=seed,
    )
    from ..studies.pretrain import run
    from ..studies.pretrain.sentences import Sources

    sources = Sources(run.find_files(inputs, output), input_format, column, encoding)
    run.pretrain(
        sources, recipe, output, save_steps=save_steps, prepare_only=prepare_only, gpu_id=gpu_id
    )
