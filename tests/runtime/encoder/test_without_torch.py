"""Checkpoints that are read without transformers and torch, against what those give."""

import json
import multiprocessing
import pickle
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy
import pytest
import safetensors.numpy
import spacy
import torch
from huggingface_hub import constants

from spacy_mrl import read_conllu
from spacy_mrl.formats.docbin import gold_token_example
from spacy_mrl.runtime.encoder import quantization
from spacy_mrl.runtime.encoder.pretrained import MappedCheckpoint
from spacy_mrl.training.encoder.checkpoint import TorchCheckpoint
from spacy_mrl.training.export import export_components
from tests.helpers import HEBREW, MBERT, entities, overfit, put_on_hub, save_tiny, untrained

WORDS = ("Jelena", "je", "poznata", "לְבית", "Žarko", "a.b", "[SEP]", "<s>", "\u200f", "ﬁ½", "北京")
LABELS = dict(enumerate(["O", "B-X", "I-X"]))
TAGGER = "AutoModelForTokenClassification"


def assert_alike(source, head="encoder"):
    ours, theirs = MappedCheckpoint(str(source), head), TorchCheckpoint(source, head, "torch")
    assert ours.fingerprint() == theirs.fingerprint()
    (words,) = ours.split_words([WORDS])
    assert [words] == theirs.split_words([WORDS])
    assert ours.framed([[7]]) == theirs.framed([[7]]) and ours.max_length() == theirs.max_length()
    batch = [[wordpiece for word in words for wordpiece in word][: ours.max_length()]]
    numpy.testing.assert_allclose(ours.reader().read(batch), theirs.reader().read(batch), atol=1e-3)


@pytest.mark.parametrize("family", ["bert", "xlm-roberta", "electra", "distilbert"])
def test_each_family_has_the_id_wordpieces_and_states_that_transformers_gives(family, tmp_path):
    assert_alike(save_tiny(tmp_path / "encoder", family=family))
    tagger = save_tiny(tmp_path / "tagger", TAGGER, family, id2label=LABELS)
    MappedCheckpoint(tagger, "token-classification").to_disk(tmp_path / "saved")
    assert_alike(tmp_path / "saved", "token-classification")


@pytest.mark.parametrize("settings", [{}, {"do_lower_case": True}, {"strip_accents": True}])
def test_so_has_an_older_layout(tiny_bert, tmp_path, settings):
    """With a bare vocabulary, half precision, and TensorFlow's names for a norm's weights."""
    vocab = MappedCheckpoint(tiny_bert, "encoder").wordpieces.get_vocab()
    (tmp_path / "vocab.txt").write_text("\n".join(sorted(vocab, key=vocab.get)) + "\n", "utf-8")
    (tmp_path / "tokenizer_config.json").write_text(json.dumps(settings))
    shutil.copy(Path(tiny_bert, "config.json"), tmp_path)
    weights = {
        name.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta"): w.astype("f2")
        for name, w in safetensors.numpy.load_file(Path(tiny_bert, "model.safetensors")).items()
    }
    safetensors.numpy.save_file(weights, tmp_path / "model.safetensors", {"format": "pt"})
    assert_alike(tmp_path)


@pytest.mark.hub
def test_so_has_a_real_checkpoint():
    assert_alike(MBERT)


def make_encoder(model, **config):
    return spacy.blank("xx").add_pipe("mrl_encoder", config={"model": str(model), **config})


def encode(encoder):
    encoder.forget_vectors()
    return encoder.encode([WORDS])[0].tolist()


def test_it_outlives_its_folder(tiny_bert, tmp_path):
    encoder = make_encoder(shutil.copytree(tiny_bert, tmp_path / "model"))
    expected = encode(encoder)
    shutil.rmtree(tmp_path / "model")
    assert encode(pickle.loads(pickle.dumps(encoder))) == expected
    assert encoder.torch_checkpoint.network and encode(encoder) == expected


def test_threads_share_an_encoder_from_its_first_use(tiny_bert):
    chunks = [[WORDS[:n], WORDS[n:]] for n in range(1, len(WORDS))] * 5
    expected = [make_encoder(tiny_bert).encode(own)[0] for own in chunks[:10]] * 5
    with ThreadPoolExecutor(4) as pool:
        found = pool.map(make_encoder(tiny_bert).encode, chunks)
    assert all(numpy.array_equal(a[0], b) for a, b in zip(found, expected, strict=True))


@pytest.mark.parametrize("runtime", ["onnx", "torch"])
def test_the_users_random_numbers_are_left_alone(tiny_bert, runtime):
    before = torch.get_rng_state()
    encode(make_encoder(tiny_bert, runtime=runtime))
    assert torch.equal(torch.get_rng_state(), before)


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(constants, "HF_ASSETS_CACHE", str(tmp_path / "assets"))
    return tmp_path / "assets"


def test_int8_is_made_once_by_racing_processes_and_again_if_damaged(tiny_bert, cache, monkeypatch):
    def run():
        return encode(make_encoder(tiny_bert, precision="int8", depths=[0.5]))

    workers = [multiprocessing.get_context("fork").Process(target=run) for _ in range(2)]
    for act in ("start", "join"):
        for worker in workers:
            getattr(worker, act)()
    (file,) = cache.glob("*/*")
    assert {name[0] for name in safetensors.numpy.load_file(file)} == {"0"}
    with monkeypatch.context() as patch:
        patch.delattr(quantization, "quantize")
        cached = run()
    exact = encode(make_encoder(tiny_bert, depths=[0.5]))
    assert 0 < abs(numpy.subtract(cached, exact)).mean() < 0.1
    file.write_bytes(file.read_bytes()[:-1])
    assert run() == cached and safetensors.numpy.load_file(file)


def test_models_with_the_same_layers_keep_their_own_settings_in_int8(cache, tmp_path):
    first, second = (save_tiny(tmp_path / str(eps), layer_norm_eps=eps) for eps in (1e-12, 0.1))
    encode(make_encoder(first, precision="int8"))
    quantized, exact = (encode(make_encoder(second, precision=p)) for p in ("int8", "float32"))
    assert abs(numpy.subtract(quantized, exact)).mean() < 0.05


def test_int8_runs_where_its_cache_cannot_be_written(tiny_bert, cache):
    expected = encode(make_encoder(tiny_bert, precision="int8"))
    shutil.rmtree(cache)
    cache.touch()
    assert encode(make_encoder(tiny_bert, precision="int8")) == expected


@pytest.mark.parametrize("has_vnni", [False, True])
def test_a_ready_pipeline_is_int8_where_that_is_fast_until_it_learns(
    tiny_bert, cache, tmp_path, monkeypatch, has_vnni
):
    def load(**config):
        loaded = spacy.load(tmp_path / "nlp", config={"components": {"mrl_encoder": config}})
        return loaded, encode(loaded.get_pipe("mrl_encoder"))

    monkeypatch.setattr("spacy_mrl.pipeline.encoder.has_int8_dot_products", lambda: has_vnni)
    nlp = untrained("he", "mrl_morphemes", put_on_hub(tiny_bert, tmp_path / "hub", monkeypatch))
    overfit(nlp, docs := read_conllu(HEBREW, nlp.vocab), steps=1)
    exact = encode(nlp.get_pipe("mrl_encoder"))
    nlp.get_pipe("mrl_encoder").leave_on_hub()
    nlp.to_disk(tmp_path / "nlp")
    assert load(precision="float32")[1] == exact != (quantized := load(precision="int8")[1])
    ready, found = load()
    assert found == (quantized if has_vnni else exact)
    ready.update(list(map(gold_token_example, docs)), sgd=ready.resume_training())
    ready.to_disk(tmp_path / "nlp")
    assert encode(ready.get_pipe("mrl_encoder")) == load()[1] == exact


def test_int8_on_torch_is_refused(tiny_bert):
    with pytest.raises(ValueError, match="runs in int8 only on a CPU"):
        make_encoder(tiny_bert, precision="int8", tuned_layers=1)


BASE_INSTALL = """
import json, sys
sys.modules.update(dict.fromkeys(["torch", "transformers", "spacy_transformers"]))
import spacy.util
from spacy.lang.xx import MultiLanguage
from spacy_mrl.pipeline import encoder_factory, gender_probe, listener, pretrained_ner
assert {"onnx", "onnxruntime", "tokenizers", "huggingface_hub"}.isdisjoint(sys.modules)
spacy.util.registry._entry_point_factories.get_all = dict  # other libraries' may import torch
answers = []
for folder in sys.argv[1:]:
    nlp = spacy.load(folder)
    vectors = nlp.get_pipe("mrl_encoder").encode([("Jelena", "je")])[0].tolist()
    answers.append([vectors, [(e.text, e.label_) for e in nlp("Jelena je poznata").ents]])
try:
    nlp.add_pipe("mrl_gender_probe")
except ValueError as error:
    print(json.dumps([answers, str(error)]))
"""


def test_saved_and_exported_components_run_with_no_torch(tiny_bert, tmp_path):
    nlp, expected = spacy.blank("xx"), []
    encoder = nlp.add_pipe("mrl_encoder", config={"model": tiny_bert, "tuned_layers": 1})
    tagger = save_tiny(tmp_path / "tagger", TAGGER, id2label=LABELS)
    nlp.add_pipe("mrl_pretrained_ner", config={"model": tagger})
    for folder in (folders := [tmp_path / "saved", tmp_path / "exported"]):
        nlp.to_disk(folder)
        vectors = encoder.encode([("Jelena", "je")])[0].tolist()
        expected.append([vectors, list(map(list, entities(nlp("Jelena je poznata"))))])
        if folder == folders[0]:
            export_components(nlp, int8=True)
    answers, error = json.loads(
        subprocess.check_output([sys.executable, "-c", BASE_INSTALL, *folders])
    )
    assert answers == expected and "needs the `train` extra" in error
