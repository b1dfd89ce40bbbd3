"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer


def existing_file(parameter: Callable[..., Any], description: str) -> Any:
    return parameter(exists=True, dir_okay=False, help=description)


Encoding = Annotated[
    str | None, typer.Option(help="Such as windows-1250, where a file's own can't be told.")
]
NamesFile = Annotated[
    Path | None, existing_file(typer.Option, "Your own list of names: text, CSV or TSV.")
]
