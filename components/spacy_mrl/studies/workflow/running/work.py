"""Do one step, with all that it prints sent to a log."""

import gc
import os
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from huggingface_hub import constants

from ....progress import Progress
from ..steps import Step
from ..variables import Stage

_LINES_ON_FAILURE = 30


class Outcome(NamedTuple):
    seconds: float
    printed: list[str]


def do_step(step: Step[Any], log: Path | None, listener: Callable[[str, float], None]) -> Outcome:
    """If it fails, the last lines that it logged are shown."""
    start, printed = time.monotonic(), list[str]()
    try:
        with ExitStack() as meanwhile:
            # Every later stage uses the very revision that `assets` fetched and recorded.
            if step.stage != Stage.ASSETS:
                meanwhile.enter_context(_setting(constants, "HF_HUB_OFFLINE", True))
            if log:
                meanwhile.enter_context(_setting(Progress, "listener", listener))
                meanwhile.enter_context(_logged(log, step.title, printed))
            step.run()
    except BaseException:
        print(f"\n{step.title}: stopped", *printed[-_LINES_ON_FAILURE:], sep="\n", flush=True)
        raise
    gc.collect()  # a pipeline's cycles would keep its encoder in memory beside the next one
    return Outcome(time.monotonic() - start, printed)


@contextmanager
def _setting(owner: object, name: str, value: object) -> Iterator[None]:
    before = getattr(owner, name)
    setattr(owner, name, value)
    try:
        yield
    finally:
        setattr(owner, name, before)


@contextmanager
def _logged(path: Path, title: str, printed: list[str]) -> Iterator[None]:
    """Add all that is printed meanwhile, by child processes too, to a file and to `printed`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a+", buffering=1, encoding="utf-8", errors="replace") as log:
        print(f"\n{time.strftime('%F %T')} {title}", file=log)
        start = log.tell()
        try:
            with redirect_stdout(log), redirect_stderr(log), _sending_output_to(log):
                yield
        finally:
            log.seek(start)
            printed += log.read().splitlines()


@contextmanager
def _sending_output_to(file: TextIO) -> Iterator[None]:
    with ExitStack() as restore:
        for descriptor in (1, 2):
            restore.callback(os.close, original := os.dup(descriptor))
            restore.callback(os.dup2, original, descriptor)
            os.dup2(file.fileno(), descriptor)
        yield
