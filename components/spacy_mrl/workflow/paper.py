"""The `paper` workflow: every task of both studies at full size, and how long that takes."""

from collections.abc import Sequence
from dataclasses import replace

from wasabi import msg

from .plan import Plan
from .settings import Settings

STUDIED = "mbert,hebert,alephbert,bertic"


def in_full(compared: Sequence[Settings]) -> list[Settings]:
    """A task's `paper` size, where it has one, takes the place of its full one."""
    known = {
        name: spec | {"sizes": {"full": spec.get("paper", spec["sizes"]["full"])}}
        for name, spec in compared[0].known_tasks.items()
    }
    return [replace(settings, known_tasks=known) for settings in compared]


def print_estimate(settings: Settings, plan: Plan) -> None:
    rows = []
    total = 0
    for task, systems in plan.results.items():
        spec = settings.known_tasks[task]
        to_do = [system for system, step in systems.items() if not step.is_done]
        each = spec.get("minutes", {})
        minutes = sum(each.get("baseline" if settings.is_baseline(s) else "each", 0) for s in to_do)
        minutes *= len(settings.seeds) if "corpus" in spec else 1
        total += minutes
        rows.append((task, ", ".join(to_do) or "nothing", f"{minutes:,}" if each else "not known"))
    msg.table(
        rows,
        header=("Task", "Still to do", "Minutes"),
        divider=True,
        aligns=list("llr"),
        max_col=60,
    )
    msg.info(
        f"This will take about {total / 60:.1f} hours on two CPU cores.",
        "That is for frozen encoders of base size, and tuning takes several times as long. You can "
        "stop at any time, and the same command goes on.",
    )
