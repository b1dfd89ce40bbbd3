"""Have Ray Data write the shards that are missing."""

import logging
import os
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tqdm import tqdm

from ..errors import MrlError, describe_os_error, first_line
from ..extras import hand_over, needing

Writer = Callable[[Path, Path], None]
"""Makes a shard from a source file. The shard must appear whole or not at all."""


@dataclass(frozen=True)
class Cluster:
    address: str
    use_gpus: bool = False

    def write_shards(self, sources: Mapping[Path, Path], load: Callable[[], Writer]) -> None:
        """`sources` has each shard's source. Each worker calls `load` once."""
        missing = [shard for shard in sources if not shard.is_file()]
        print(f"Shards: {len(missing):,} to do, of {len(sources):,}", file=sys.stderr)
        if not missing:
            return
        jobs = [{"source": _portable(sources[s]), "shard": _portable(s)} for s in missing]
        ray = _connect(self.address)
        try:
            self._run(ray, jobs, load)
        except ray.exceptions.RayError as error:
            cause = first_line(getattr(error, "cause", None) or error)
            raise MrlError(f"Ray stopped: {cause}. Run again to do the missing shards.") from error
        finally:
            ray.shutdown()
        if lost := next((shard for shard in missing if not shard.is_file()), None):
            raise MrlError(f"A worker wrote {lost}, but it isn't here. {_SHARE}")
        for folder in {shard.parent for shard in missing}:
            for partial in folder.glob(".*.partial"):  # a killed worker's
                partial.unlink()

    def _run(self, ray: Any, jobs: list[dict[str, bytes]], load: Callable[[], Writer]) -> None:
        resource = "GPU" if self.use_gpus else "CPU"
        if not (n_devices := int(ray.cluster_resources().get(resource, 0))):
            raise MrlError(f"The Ray cluster at {self.address} has no {resource}.")
        done = ray.data.from_items(jobs, override_num_blocks=len(jobs)).map(
            _Worker,
            fn_constructor_args=(load, self.use_gpus),
            compute=ray.data.ActorPoolStrategy(
                min_size=1,
                max_size=min(n_devices, len(jobs)),
                initial_size=min(n_devices, len(jobs)),
                max_tasks_in_flight_per_actor=1,
            ),
            num_cpus=1,
            num_gpus=int(self.use_gpus),
        )
        for row in tqdm(done.iter_rows(), total=len(jobs), unit=" shards", disable=None):
            if row["error"]:
                raise MrlError(row["error"])


_SHARE = "Every machine must see the same files at the same paths."


class _Worker:
    """Ray starts a killed one again, and gives it the shard that it was on."""

    def __init__(self, load: Callable[[], Writer], use_gpu: bool) -> None:
        self._load = load
        self._use_gpu = use_gpu
        self._write: Writer | None = None

    def __call__(self, job: dict[str, bytes]) -> dict[str, str]:
        source, shard = (Path(os.fsdecode(job[key])) for key in ("source", "shard"))
        try:
            if not shard.is_file():
                self._make(source, shard)
        except MrlError as error:
            return {"error": str(error)}
        except OSError as error:
            return {"error": describe_os_error(error)}
        return {"error": ""}

    def _make(self, source: Path, shard: Path) -> None:
        if unseen := next((path for path in (source, shard.parent) if not path.exists()), None):
            raise MrlError(f"A worker can't see {unseen}. {_SHARE}")
        # Not in the constructor, where Ray would bury the error of a model that can't be had.
        if self._write is None:
            if self._use_gpu:
                hand_over("spacy_mrl.use_gpu.v1", "--gpu-id")(0)  # Ray shows each worker its own
            self._write = self._load()
        self._write(source, shard)


def _portable(path: Path) -> bytes:
    return os.fsencode(path.resolve())


def _connect(address: str) -> Any:
    with needing("ray", "--ray"):
        import ray.data  # noqa: PLC0415 (an extra)
    remedy = "Start one with `ray start --head --disable-usage-stats`. Give its HOST:PORT, or auto."
    if address == "local" or "://" in address:
        raise MrlError(f"Expected the address of a running Ray cluster, got {address}. {remedy}")
    try:
        ray.init(address, log_to_driver=False, logging_level=logging.ERROR)
    except (ConnectionError, ValueError, RuntimeError, ray.exceptions.RayError) as error:
        cause = f"Can't reach a Ray cluster at {address}: {first_line(error)}."
        raise MrlError(f"{cause} {remedy}") from error
    ray.data.DataContext.get_current().enable_progress_bars = False
    logging.getLogger("ray.data").setLevel(logging.ERROR)
    return ray
