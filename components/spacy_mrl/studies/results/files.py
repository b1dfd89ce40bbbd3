"""Write and read results, with all that is needed to repeat them."""

import json
import os
import platform
import re
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar

from ...errors import MrlError, check_format
from ...files import write_json
from ...formats.yaml_files import validate
from .kinds import (
    CorpusResult,
    GenderResult,
    Header,
    MeanResult,
    MorphologyResult,
    NerResult,
    Result,
)
from .records import Hardware, Machine, Record

FORMAT_VERSION = 2
"""In version 1, the NER probe's intervals resample names, and there is no morphology probe."""
LIBRARIES = ("spacy", "spacy-transformers", "thinc", "torch", "transformers", "onnxruntime")

AnyRecord = TypeVar("AnyRecord", bound=Record)

# The format names no kind, but each has a key that those after it lack.
_KINDS: dict[str, type[Result]] = {
    "runs": MeanResult,
    "commonest_fillers": GenderResult,
    "outcomes": NerResult,
    "mentions": MorphologyResult,
    "data": CorpusResult,
}


def write_record(path: Path, record: Record) -> None:
    write_json(path, {"format": FORMAT_VERSION, **record.as_json()})


def write_result(path: Path, result: AnyRecord, header: Header) -> AnyRecord:
    result = updated(result, header, describe_machine())
    write_record(path, result)
    return result


def updated(record: AnyRecord, *parts: Record) -> AnyRecord:
    """With every field that these parts were given."""
    given = {key: getattr(part, key) for part in parts for key in part.model_fields_set}
    return record.model_copy(update=given)


def read_stored(path: Path) -> dict[str, Any]:
    try:
        content = json.loads(path.read_bytes())
    except (ValueError, RecursionError):
        raise MrlError(f"{path} is not valid JSON. Remove it, and run its step again.") from None
    if not isinstance(content, dict):
        return {}
    if isinstance(content.get("format"), int):
        check_format(str(path), content["format"], FORMAT_VERSION)
    return content


def read_result(path: Path) -> Result:
    content = read_stored(path)
    return validate(next((_KINDS[key] for key in _KINDS if key in content), Result), content, path)


def describe_machine() -> Machine:
    info = Path("/proc/cpuinfo")
    found = re.search(r"model name\s*: (.+)", info.read_text()) if info.is_file() else None
    processor = found[1] if found else platform.processor() or platform.machine()
    hardware = Hardware(processor=processor, cores=os.cpu_count())
    return Machine(hardware=hardware, versions=list_versions())


@cache
def list_versions() -> dict[str, str]:
    versions = {name: version(name) for name in ("spacy-mrl", *LIBRARIES)}
    return {"python": platform.python_version(), **versions}
