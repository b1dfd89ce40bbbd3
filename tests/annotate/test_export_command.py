"""`spacy-mrl export`, and that what it writes is an ordinary pipeline."""

import os
import pickle
import shutil
import sys

import numpy
import pytest
import spacy

from spacy_mrl import read_conllu
from spacy_mrl.errors import MrlError
from spacy_mrl.formats.docbin import gold_token_example
from spacy_mrl.training.export import export_components
from tests.helpers import HEBREW, analysis, blank, command, entities, overfit, save_tiny, untrained
from tests.studies.workflow.projects import run

TEXTS = [doc.text for doc in read_conllu(HEBREW)]
STACK = "stack.safetensors"
LABELS = dict(enumerate(["O", "B-X", "I-X"]))


def analyses(nlp, **options):
    return list(map(analysis, nlp.pipe(TEXTS, **options)))


def size(folder):
    return sum(file.stat().st_size for file in folder.glob("mrl_encoder/*/*.safetensors"))


@pytest.fixture(scope="module")
def int8_folder(parser_folder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("export") / "int8"
    assert "Exported mrl_encoder in int8" in command(
        "export", parser_folder, folder, "--int8", "--scripts", "hebrew"
    )
    return folder


def test_the_analysis_is_that_of_plain_torch(parser_folder, int8_folder, tmp_path):
    plain = spacy.load(parser_folder, config={"components.mrl_encoder.runtime": "torch"})
    command("export", parser_folder, tmp_path)
    for folder in (parser_folder, tmp_path, int8_folder):
        assert analyses(spacy.load(folder)) == analyses(plain)
    assert size(int8_folder) < size(tmp_path) * 0.7


def test_it_is_sourced_saved_pickled_and_forked_like_any_other(int8_folder, tmp_path):
    exported = spacy.load(int8_folder)
    expected = analyses(exported)
    nlp = blank("he")
    for name in exported.pipe_names:
        nlp.add_pipe(name, source=exported)
    nlp.to_disk(tmp_path)
    from_bytes = spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())
    for copy in (spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp)), from_bytes):
        assert analyses(copy) == expected
    assert analyses(nlp, n_process=2, batch_size=1) == expected


def test_a_trimmed_one_drops_unused_strings_but_not_those_of_vectors(parser_folder, tmp_path):
    nlp = spacy.load(parser_folder)
    nlp.vocab.strings.add("סוד")
    for has_vectors in (False, True):
        if has_vectors:
            nlp.vocab.set_vector("סוד", numpy.ones(3, dtype="f"))
        nlp.to_disk(tmp_path / "in")
        command("export", tmp_path / "in", tmp_path / "out", "--scripts", "Hebrew")
        exported = spacy.load(tmp_path / "out")
        assert ("סוד" in exported.vocab.strings) == has_vectors
        assert analyses(exported) == analyses(nlp)


def test_it_is_packaged(int8_folder, tmp_path, monkeypatch):
    flags = ["--name", "fast", "--version", "1.0", "--build", "wheel"]
    run(tmp_path, sys.executable, "-m", "spacy", "package", str(int8_folder), ".", *flags)
    shutil.unpack_archive(next(tmp_path.rglob("*.whl")), tmp_path / "site", "zip")
    monkeypatch.syspath_prepend(tmp_path / "site")
    assert analyses(__import__("he_fast").load()) == analyses(spacy.load(int8_folder))


def test_a_ready_tagger_is_exported_and_a_probe_is_not(tiny_bert, tmp_path):
    tagger = save_tiny(tmp_path / "tagger", "AutoModelForTokenClassification", id2label=LABELS)
    nlp = blank("he")
    nlp.add_pipe("mrl_pretrained_ner", config={"model": tagger})
    nlp.add_pipe("mrl_gender_probe", config={"model": tiny_bert})
    nlp.to_disk(tmp_path / "in")
    assert "Left mrl_gender_probe as it is" in command("export", tmp_path / "in", tmp_path / "out")
    expected = list(map(entities, nlp.pipe(TEXTS)))
    assert (
        any(expected) and list(map(entities, spacy.load(tmp_path / "out").pipe(TEXTS))) == expected
    )


@pytest.mark.filterwarnings("ignore:.*runs on torch")
def test_another_architecture_stays_on_torch(gold, tmp_path):
    nlp = untrained("he", "mrl_morphemes", save_tiny(tmp_path / "relu", hidden_act="relu"))
    overfit(nlp, gold, steps=2).to_disk(tmp_path / "in")
    assert "so it runs on torch" in command("export", tmp_path / "in", tmp_path / "out", "--int8")
    assert analyses(spacy.load(tmp_path / "out")) == analyses(nlp)


def test_an_exported_encoder_is_not_tuned(int8_folder, gold):
    nlp = spacy.load(int8_folder, config={"components.mrl_encoder.tuned_layers": "all"})
    with pytest.raises(MrlError, match="pipeline that it was exported from"):
        nlp.update(list(map(gold_token_example, gold)))


def test_nothing_is_overwritten_or_quantized_twice(
    parser_folder, hebrew_folder, int8_folder, tmp_path, tmp_path_factory
):
    (tmp_path / "notes.txt").touch()
    annotated = shutil.copytree(int8_folder, tmp_path_factory.mktemp("own"), dirs_exist_ok=True)
    (annotated / "notes.txt").touch()
    for source, output, message in [
        (parser_folder, parser_folder, "holds the pipeline itself"),
        (parser_folder, tmp_path, "not a pipeline's"),
        (parser_folder, annotated, "not a pipeline's"),
        (parser_folder, hebrew_folder, "not an export"),
        (int8_folder, tmp_path / "again", "exported already"),
    ]:
        with pytest.raises(MrlError, match=message):
            command("export", source, output)
    assert [file.name for file in tmp_path.iterdir()] == ["notes.txt"]


def flip_a_byte(path):
    content = bytearray(path.read_bytes())
    content[-9] ^= 1
    path.write_bytes(content)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda f, other: flip_a_byte(f / STACK), "not the file that was exported"),
        (lambda f, other: os.truncate(f / STACK, 9000), "is damaged"),
        (lambda f, other: (f / STACK).unlink(), "is damaged"),
        (lambda f, other: (f / "export.json").unlink(), "is damaged"),
        (lambda f, other: shutil.copy(other / STACK, f), "not the file that was exported"),
        (lambda f, other: shutil.copytree(other, f, dirs_exist_ok=True), "of another model"),
    ],
)
def test_a_damaged_or_mismatched_export_is_refused(int8_folder, tmp_path, damage, cause):
    nlp = blank("he")
    nlp.add_pipe("mrl_encoder", config={"model": save_tiny(tmp_path / "tiny", seed=1)})
    export_components(nlp, int8=True)
    nlp.to_disk(tmp_path / "other")
    folder = shutil.copytree(int8_folder, tmp_path / "copy")
    damage(folder / "mrl_encoder/checkpoint", tmp_path / "other/mrl_encoder/checkpoint")
    with pytest.raises(MrlError, match=cause):
        spacy.load(folder)
