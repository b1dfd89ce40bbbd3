"""One system in a process of its own, on one core, as a base install would run it.

Clocks start with the process, so this imports nothing that the system doesn't.
"""

import json
import os
import sys
import threading
import time
from importlib.metadata import EntryPoints
from pathlib import Path

# Thinc imports torch wherever it is installed, which the peer would pay for too.
EXTRAS = ("torch", "transformers", "spacy_transformers", "matplotlib")


def hide(modules: tuple[str, ...]) -> None:
    import catalogue  # noqa: PLC0415

    sys.modules.update(dict.fromkeys(modules))  # type: ignore[arg-type]
    points = catalogue.AVAILABLE_ENTRY_POINTS
    if isinstance(points, dict):  # before Python 3.12
        points = [point for group in dict.values(points) for point in group]
    kept = (point for point in points if point.module.partition(".")[0] not in modules)
    catalogue.AVAILABLE_ENTRY_POINTS = EntryPoints(kept)


def read_megabytes(field: str) -> float:
    """Unlike `getrusage`, this leaves out the peak of the process that started this one."""
    status = Path("/proc/self/status").read_text()
    return int(status.partition(f"{field}:")[2].split()[0]) * 1024 / 1e6


def analyse(model: str, path: str) -> dict[str, float]:
    import spacy  # noqa: PLC0415

    first, *texts = Path(path).read_text("utf-8").splitlines()
    nlp = spacy.load(model)
    nlp(first)
    started = time.process_time()
    n_tokens = sum(map(len, nlp.pipe(texts)))
    seconds = time.process_time() - started
    return {"first_answer_seconds": started, "tokens": n_tokens, "seconds": seconds}


def annotate(*arguments: str) -> dict[str, list[float]]:
    from spacy_mrl.cli import app  # noqa: PLC0415

    sizes = []

    def watch() -> None:
        while True:
            sizes.append(read_megabytes("VmRSS"))
            time.sleep(0.1)

    threading.Thread(target=watch, daemon=True).start()
    app(["annotate", *arguments], standalone_mode=False)
    return {"sizes": sizes}


if __name__ == "__main__":
    job, *arguments = sys.argv[1:]
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    hide((*EXTRAS, "spacy_mrl") if job == "peer" else EXTRAS)
    figures = annotate(*arguments) if job == "annotate" else analyse(*arguments)
    print(json.dumps({**figures, "peak_mb": read_megabytes("VmHWM")}))
