"""Have a cluster answer a probe's questions, before the probe asks them."""

import json
import shutil
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from ...annotate.cluster import Cluster, Writer
from ...files import json_sha256, write_json
from .answers import AnswerLog, Batch, Load

_SHARD_QUESTIONS = 200


class AnsweringCluster(Cluster):
    def answer_ahead(self, log: AnswerLog, batches: Iterable[Batch], load: Load) -> None:
        folder = log.path.with_suffix(".shards")
        _collect(folder, log)  # what a stopped run had done
        sources: dict[Path, Path] = {}
        held: list[Batch] = []
        planned: set[str] = set()

        def close_shard() -> None:
            shard = folder / f"{json_sha256(held)[:16]}.answers"
            sources[shard] = shard.with_suffix(".questions")
            write_json(sources[shard], held)
            held.clear()

        for kind, questions in batches:
            if new := {k: q for k, q in log.unanswered(questions).items() if k not in planned}:
                planned.update(new)
                held.append((kind, list(new.values())))
            if sum(len(asked) for _, asked in held) >= _SHARD_QUESTIONS:
                close_shard()
        if held:
            close_shard()
        self.write_shards(sources, partial(_load_writer, load))
        _collect(folder, log)


def _load_writer(load: Load) -> Writer:
    ask = load()

    def write(source: Path, shard: Path) -> None:
        batches = json.loads(source.read_bytes())
        write_json(shard, [(questions, ask[kind](questions)) for kind, questions in batches])

    return write


def _collect(folder: Path, log: AnswerLog) -> None:
    for shard in sorted(folder.glob("*.answers")):
        for questions, answers in json.loads(shard.read_bytes()):
            log.add(questions, answers)
    shutil.rmtree(folder, ignore_errors=True)
