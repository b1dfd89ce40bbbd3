"""Run either probe on a model. `RESULT.json` gets its items, and any figure, beside it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path
from typing import Any

from thinc.api import get_torch_default_device
from wasabi import msg

from ...annotate.cluster import Cluster
from ...errors import FormatError
from ...files import replacing
from ...formats.json_lines import read_json_lines, write_json_lines
from ...runtime.encoder.hub import local_folder
from ...training.encoder.checkpoint import TorchCheckpoint
from ..results.files import write_result
from ..results.items import NameItem, items_path, read_items
from ..results.kinds import Header, ProbeResult
from ..results.records import ModelInfo
from .answers import AnswerLog, Load
from .scatter import write_scatter


class Probe(ABC):
    """The questions of one probe for one model, and what to make of its answers."""

    model: ModelInfo
    answers_name: str
    """What the model's log of these answers is called."""
    result_kind: type[ProbeResult]

    @abstractmethod
    def list_questions(self) -> tuple[Iterable[list[Any]], Load]:
        """For other processes to answer, with the way to load the model there."""

    @abstractmethod
    def ask(self, log: AnswerLog) -> Iterator[NameItem]: ...

    @abstractmethod
    def analyse(self, items: Iterable[Any]) -> ProbeResult: ...


def describe_checkpoint(source: str, checkpoint: TorchCheckpoint) -> ModelInfo:
    folder = local_folder(source)
    revision = folder.name if folder and not Path(source).is_dir() else None
    return ModelInfo(name=source, revision=revision, weights=checkpoint.fingerprint())


def run_probe(
    probe: Probe, path: Path, header: Header, cache: Path, cluster: Cluster | None = None
) -> ProbeResult:
    # A GPU's answers, in mixed precision, are kept apart.
    is_on_gpu = cluster.use_gpus if cluster else get_torch_default_device().type != "cpu"
    name = f"{probe.model.weights[:16]}-{probe.answers_name}{'-gpu' * is_on_gpu}.v1.jsonl"
    log = AnswerLog(cache / name)
    if cluster:
        log.fill(*probe.list_questions(), cluster)
    with replacing(items_path(path)) as items:
        write_json_lines(items, (item.as_json() for item in probe.ask(log)))
        _keep_other_result(path, items)
    result = probe.analyse(read_items(path, probe.result_kind.item_kind))
    return write_result(path, write_scatter(path, result), header)


def _keep_other_result(path: Path, new_items: Path) -> None:
    """Rename a result that has items which the new one lacks: other names, templates or script."""
    try:
        lost = {item["text"] for item in read_json_lines(items_path(path), ["text"])}
    except (FileNotFoundError, FormatError):
        return
    lost.difference_update(item["text"] for item in read_json_lines(new_items))
    if lost and path.is_file():
        names = (path.with_stem(f"{path.stem}-earlier-{number}") for number in count(1))
        kept = next(name for name in names if not name.exists())
        for suffix in (".json", ".items.jsonl", ".svg"):
            if path.with_suffix(suffix).is_file():
                path.with_suffix(suffix).rename(kept.with_suffix(suffix))
        msg.info(f"{path} held a result for other items, which is now {kept}")
