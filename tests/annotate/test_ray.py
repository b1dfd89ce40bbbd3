"""`--ray`, on a real local cluster."""

import json
import os
import signal
from pathlib import Path

import pytest
import spacy
from typer.testing import CliRunner

from spacy_mrl.annotate import sharded_annotation
from spacy_mrl.cli import app
from spacy_mrl.errors import MrlError
from tests.helpers import HEBREW, command, read_json


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def shards(folder="out"):
    return sorted(path for path in Path(folder).iterdir() if path.is_file())


def test_killed_workers_lose_and_double_nothing(ray_address, parser_folder, tmp_path, monkeypatch):
    texts = (f"דנה נסעה לישראל {i} פעמים." for i in range(12))
    Path("in.jsonl").write_text("".join(json.dumps({"text": t}) + "\n" for t in texts) + "broken\n")
    flags = ["annotate", str(parser_folder), "in.jsonl", str(HEBREW)]
    single = CliRunner().invoke(app, [*flags, "-o", "single.conllu"])

    def load_doomed(*arguments):
        from spacy_mrl.annotate.sharded_annotation import _load_writer  # noqa: PLC0415

        write = _load_writer(*arguments)
        with (tmp_path / "loads").open("a") as loads:
            print(os.getpid(), file=loads)

        def write_and_die(source, shard):
            if shard.name.startswith("000001") and not (tmp_path / "killed").exists():
                (tmp_path / "killed").touch()
                shard.with_name(f".{shard.name}.1.partial").write_text("half a shard")
                os.kill(os.getpid(), signal.SIGKILL)
            write(source, shard)

        return write_and_die

    flags += ["--ray", ray_address, "--shard-size", "50", "-o", "out"]
    with monkeypatch.context() as patch:
        patch.setattr(sharded_annotation, "_load_writer", load_doomed)
        result = CliRunner().invoke(app, flags)
    assert "in.jsonl, line 13" in result.output and str(result.exception) == str(single.exception)
    whole = Path("single.conllu").read_bytes()
    assert b"".join(map(Path.read_bytes, shards())) == whole
    loads = Path("loads").read_text().split()
    assert Path("killed").exists() and len(set(loads)) == len(loads) <= 3 < len(shards())

    lost, *kept = shards()
    lost.unlink()
    times = [path.stat().st_mtime_ns for path in kept]
    assert f"Shards: 1 to do, of {len(kept) + 1}" in CliRunner().invoke(app, flags).output
    assert [path.stat().st_mtime_ns for path in kept] == times
    assert b"".join(map(Path.read_bytes, shards())) == whole

    # The shards of what is no longer an input go, and those that still hold are kept.
    flags.remove(str(HEBREW))
    assert "Shards: 0 to do, of 4" in CliRunner().invoke(app, flags).output
    assert len(shards()) == 4


def test_mining_and_both_probes_give_what_one_process_does(ray_address, tiny_bert):
    Path("a.txt").write_text("Peva Angela Merkel.\nPada kiša.\nO Hilari Klinton.\n", "utf-8")
    Path("b.txt").write_text("Пева Ангела Меркел.\nSa Angelom Merkel.\n", "utf-8")
    Path("names.txt").write_text("Angela Merkel\nHilari Klinton\nMadona\n")
    nlp = spacy.blank("sr")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "PER", "pattern": "Angela Merkel"}])
    nlp.to_disk("ruler")
    for folder, flags in {"single": [], "ray": ["--ray", ray_address]}.items():
        mined = f"{folder}/real.jsonl"
        printed = command("probe", "mine", "a.txt", "b.txt", "-o", mined, *flags)
        assert "Saved 3 of 5 lines" in printed and "without 1 duplicates" in printed
        command("probe", "ner", "ruler", "--sentences", mined, "-o", folder, *flags)
        printed = command(
            "probe", "gender", tiny_bert, "--names", "names.txt", "-o", folder, *flags
        )
    assert "Shards: 4 to do, of 4" in printed
    assert read_json("ray/sr-names-ruler.json")["outcomes"]["real"]["right"] == 1
    assert [path.name for path in shards("ray")] == [path.name for path in shards("single")]
    for path in shards("single"):
        assert path.read_bytes() == Path("ray", path.name).read_bytes(), path
    again = command("probe", "mine", "a.txt", "b.txt", "-o", "ray/real.jsonl", *flags)
    assert "Shards: 0 to do, of 2" in again


def test_a_workers_error_is_told_plainly(ray_address):
    Path("bad.txt").write_bytes(b"text\n\0\n")
    with pytest.raises(MrlError, match=r"bad\.txt, line 2: this is not text"):
        command("probe", "mine", "bad.txt", "-o", "out.jsonl", "--ray", ray_address)
    assert not Path("out.jsonl").exists()


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--ray", "local", "-o", "out"], "address of a running Ray cluster"),
        (["--ray", "127.0.0.1:1"], "name a folder for the shards"),
        (["--ray", "127.0.0.1:1", "-o", "."], "holds an input"),
        (["--gpu-id", "99"], "There is no GPU 99"),
    ],
)
def test_wrong_hardware_flags(flags, message):
    spacy.blank("he").to_disk("blank")
    Path("in.txt").write_text("text")
    with pytest.raises(MrlError, match=message):
        command("annotate", "blank", "in.txt", *flags)
