"""Loading runs no code that a file brings, and a failed write loses nothing."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
import torch

from spacy_mrl.files import replacing, replacing_folder
from tests.helpers import save_old_layout, save_tiny


class Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return os.mkdir, (str(self.path),)


def encode_with(folder):
    nlp = spacy.blank("he")
    nlp.add_pipe("mrl_encoder", config={"model": str(folder)})
    nlp("שלום")


def test_a_pickle_in_a_checkpoint_is_not_run(tmp_path):
    folder = Path(save_old_layout(save_tiny(tmp_path / "model")))
    torch.save({"weight": Trap(tmp_path / "ran")}, folder / "pytorch_model.bin")
    with pytest.raises(ValueError, match="Can't load"):
        encode_with(folder)
    assert not (tmp_path / "ran").exists()


def test_a_checkpoints_own_code_is_not_run(tiny_bert, tmp_path):
    folder = Path(shutil.copytree(tiny_bert, tmp_path / "model"))
    (folder / "own.py").write_text(f"import os; os.mkdir({str(tmp_path / 'ran')!r})")
    classes = {"AutoConfig": "own.Config", "AutoModel": "own.Model"}
    (folder / "config.json").write_text(json.dumps({"model_type": "own", "auto_map": classes}))
    with pytest.raises(ValueError, match="needs code of its own"):
        encode_with(folder)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    "block", ["replacing(out)", "replacing_folder(out)", "replacing(out) as own, replacing(own)"]
)
def test_what_a_killed_write_left_is_cleared_by_the_next(block, tmp_path):
    script = f"""
import os, pathlib, sys
from spacy_mrl.files import replacing, replacing_folder
out = pathlib.Path(sys.argv[1])
with {block} as partial:
    partial.write_text("half")
    os._exit(0)
"""
    subprocess.run([sys.executable, "-c", script, tmp_path / "out"], check=True)
    assert [path.suffix for path in tmp_path.iterdir()] == [".partial"]
    with replacing(tmp_path / "out") as partial:
        partial.write_text("whole")
    assert [path.name for path in tmp_path.iterdir()] == ["out"]


def test_a_file_is_replaced_only_by_a_finished_one(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.write_text("old")
    target.chmod(0o600)
    link.symlink_to(target)
    with pytest.raises(KeyboardInterrupt), replacing(link) as partial:
        partial.write_text("half")
        raise KeyboardInterrupt
    assert target.read_text() == "old" and len(list(tmp_path.iterdir())) == 2
    with replacing(link) as partial:
        partial.write_text("new")
    assert link.is_symlink() and target.read_text() == "new"
    assert target.stat().st_mode & 0o777 == 0o600


def mode(path):
    return path.stat().st_mode & 0o777


@pytest.fixture
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


@pytest.mark.parametrize("old_mode", [0o600, 0o640, 0o400, 0o664, None])
def test_a_file_is_never_more_readable_than_the_one_it_replaces(old_mode, tmp_path, usual_umask):
    if old_mode:
        (tmp_path / "out").touch()
        (tmp_path / "out").chmod(old_mode)
    with replacing(tmp_path / "out") as partial:
        assert mode(partial) == (0o600 if old_mode else 0o644)
        partial.write_text("secret")
    assert mode(tmp_path / "out") == (old_mode or 0o644)


def test_a_folder_and_its_files_stay_as_private_as_they_were(tmp_path, usual_umask):
    def save():
        with replacing_folder(out) as partial:
            partial.mkdir()
            (partial / "strings").write_text("secret")
            return mode(partial.parent)

    out = tmp_path / "out"
    save()
    assert (mode(out), mode(out / "strings")) == (0o755, 0o644)
    out.chmod(0o750)
    (out / "strings").chmod(0o600)
    assert (save(), mode(out), mode(out / "strings")) == (0o700, 0o750, 0o600)


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="needs to give files away")
def test_a_file_keeps_its_owner_and_group(tmp_path):
    (out := tmp_path / "out").touch()
    os.chown(out, 1234, 5678)
    with replacing(out) as partial:
        partial.write_text("secret")
    assert (out.stat().st_uid, out.stat().st_gid) == (1234, 5678)
