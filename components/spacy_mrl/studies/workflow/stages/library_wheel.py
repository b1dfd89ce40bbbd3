"""Build a wheel of spacy-mrl. No index has it, so it is shipped beside the models'."""

import base64
import hashlib
import shutil
import subprocess
import sys
import tempfile
import zipfile
from dataclasses import dataclass
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

import build

from ....about import __version__
from ....errors import MrlError
from ....files import PACKAGE, replacing, signature
from ..new_project import find_checkout, find_project_files
from ..project import PACKAGES
from ..steps import Step
from ..variables import Stage

_METADATA = ("METADATA", "WHEEL", "entry_points.txt", "LICENSE", "NOTICE")


@dataclass(eq=False)
class BuildLibraryWheel(Step[None]):
    earliest_stage = Stage.WHEELS

    name: str = "spacy-mrl"

    @property
    def settings(self) -> list[Any]:
        setup = [checkout / "setup.cfg"] if (checkout := find_checkout()) else []
        return [signature(PACKAGE, *find_project_files().values(), *setup)]

    @property
    def outputs(self) -> list[Path]:
        return [name_wheel("spacy_mrl")]

    def work(self) -> None:
        if checkout := find_checkout():
            run_build(checkout, self.outputs[0])
        else:
            _repack(self.outputs[0])


def name_wheel(package_name: str) -> Path:
    return PACKAGES / f"{package_name}-{__version__}-py3-none-any.whl"


def run_build(sources: Path, wheel: Path, *options: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        command = [sys.executable, "-m", build.__name__, "--no-isolation", "-o", scratch, *options]
        result = subprocess.run([*command, sources], capture_output=True, text=True, check=False)
        if result.returncode:
            raise MrlError(f"Can't build {wheel.name}:\n{(result.stdout + result.stderr)[-1000:]}")
        with replacing(wheel) as partial:
            shutil.copyfile(Path(scratch, wheel.name), partial)


def _repack(wheel: Path) -> None:
    """From the installed files, less those that pip and Python added."""
    folder = f"spacy_mrl-{__version__}.dist-info"
    record = [f"{folder}/RECORD,,"]
    with (
        replacing(wheel) as partial,
        zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        for file in distribution("spacy-mrl").files or ():
            is_source = file.parts[0] == PACKAGE.name and file.suffix != ".pyc"
            if is_source or (file.parts[0] == folder and file.name in _METADATA):
                content = file.read_binary()
                archive.writestr(file.as_posix(), content)
                digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode()
                record.append(f"{file.as_posix()},sha256={digest.rstrip('=')},{len(content)}")
        archive.writestr(f"{folder}/RECORD", "\n".join(record) + "\n")
