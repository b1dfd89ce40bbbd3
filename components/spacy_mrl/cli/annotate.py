"""`spacy-mrl annotate`: run a pipeline over files."""

from pathlib import Path
from typing import Annotated

import typer

from .options import Encoding, Format, GivenFormat, GpuId, Inputs, Pipeline, Ray, choose_hardware


def annotate(
    model: Pipeline,
    inputs: Inputs = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="By default, standard output. With --ray, a folder."),
    ] = None,
    form: Format = None,
    input_format: GivenFormat = None,
    column: Annotated[
        str | None, typer.Option(help="The CSV column or JSON key of the text. By default, text.")
    ] = None,
    encoding: Encoding = None,
    gpu_id: GpuId = -1,
    ray: Ray = None,
    shard_size: Annotated[int, typer.Option(min=1, help="Characters, with --ray.")] = 500_000,
) -> None:
    """Analyse documents. A bad one is reported and left out, and the exit status is then 1."""
    from ..annotate.cluster import Cluster
    from ..annotate.run import annotate_files
    from ..formats.documents import TextReader

    choose_hardware(gpu_id, ray)
    reader = TextReader(input_format, column, encoding, sniff=False)
    cluster = Cluster(ray, use_gpus=gpu_id >= 0) if ray else None
    annotate_files(model, inputs or ["-"], reader, output, form, cluster, shard_size)
