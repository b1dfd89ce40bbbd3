"""Do a run's steps, one at a time or several at once, and show a line for each."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from ..plan import TaskPlan
from ..steps import Step
from ..variables import Stage
from .display import Display, open_terminal
from .work import do_step
from .workers import run_on_workers


def run_steps(
    steps: Sequence[Step[Any]],
    tasks: Sequence[TaskPlan],
    log: Path | None,
    *,
    force: bool,
    jobs: int = 1,
) -> None:
    """What the steps print goes to `log`. Without one it is shown, and they take turns."""
    jobs = jobs if log else 1
    shared_out = [step for step in steps if jobs > 1 and step.stage != Stage.ASSETS]
    with open_terminal() as terminal:
        display = Display(steps, tasks, jobs, terminal if log else None, force=force)
        for step in (step for step in steps if step not in shared_out):
            if not display.skip(step):
                display.start(step, is_logged=log is not None)
                outcome = do_step(step, log, partial(display.show_progress, step))
                display.finish(step, outcome)
        if log and shared_out:
            run_on_workers(shared_out, jobs, log, display)
