"""spaCy's own commands and switches, on our components."""

import gc
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import islice, product
from types import SimpleNamespace

import pytest
import spacy
import torch
from spacy.cli import app
from thinc.api import Adam
from typer.testing import CliRunner

from spacy_mrl import read_conllu
from spacy_mrl.formats.docbin import gold_token_example, write_docbin
from spacy_mrl.pipeline import checkpoint_pipe
from tests.helpers import HEBREW, ROOT, analysis, untrained

TEXT = "דנה נסעה לישראל."


@pytest.fixture
def corpus(gold, tmp_path):
    write_docbin(tmp_path / "corpus.spacy", gold)
    return tmp_path / "corpus.spacy"


def run_spacy(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


@pytest.mark.parametrize("tuned_layers", [0, 1])
def test_averaged_weights_are_used_and_put_back(tiny_bert, tuned_layers):
    nlp = untrained("he", "mrl_morphemes", tiny_bert)
    nlp.replace_pipe(
        "mrl_encoder", "mrl_encoder", config={"model": tiny_bert, "tuned_layers": tuned_layers}
    )
    examples = [gold_token_example(doc) for doc in read_conllu(HEBREW, nlp.vocab)]
    nlp.initialize(lambda: examples)
    optimizer = Adam(0.01, use_averages=True)
    for _ in range(4):
        nlp.update(examples, sgd=optimizer)
    names = nlp.pipe_names if tuned_layers else ["mrl_morphemes"]

    def weights():
        return [nlp.get_pipe(name).to_bytes(exclude=["vocab"]) for name in names]

    last, answer = weights(), analysis(nlp(TEXT))
    with nlp.use_params(optimizer.averages):
        assert all(map(bytes.__ne__, weights(), last))
        assert nlp(TEXT)[0]._.morphemes
    assert weights() == last and analysis(nlp(TEXT)) == answer


@pytest.mark.parametrize("component", ["mrl_morphemes", "mrl_parser"])
def test_debug_model(component, corpus, tiny_bert, tmp_path):
    paths = [f"--paths.{name}={corpus}" for name in ("train", "dev")]
    overrides = [*paths, "--paths.cache=null", f"--components.mrl_encoder.model={tiny_bert}"]
    run_spacy("init", "fill-config", ROOT / "configs/morphemes.cfg", config := tmp_path / "a.cfg")
    assert "Successfully ended" in run_spacy("debug", "model", config, component, "-P3", *overrides)


def test_benchmark_speed(parser_folder, corpus):
    options = ["--batches", 30, "--warmup", 1, "--batch-size", 2]
    assert "words/s" in run_spacy("benchmark", "speed", parser_folder, corpus, *options)


def test_exclude_leaves_out_components_and_weights(parser_folder, tmp_path):
    nlp = spacy.load(parser_folder, exclude=["mrl_parser"])
    assert nlp(TEXT)[0]._.morphemes[0].head is None
    for _, component in nlp.pipeline:
        assert len(component.to_bytes(exclude=["model", "vocab"])) < 2000
        component.to_disk(tmp_path / component.name, exclude=["model", "vocab"])
        assert [path.name for path in (tmp_path / component.name).iterdir()] == ["cfg"]
        component.from_disk(tmp_path / component.name, exclude=["model", "vocab"])
    nlp.from_bytes(nlp.to_bytes(exclude=["mrl_encoder"]), exclude=["mrl_encoder"])
    assert nlp(TEXT)._.morpheme_ents


def test_a_memory_zone_gives_back_its_words(parser_folder):
    nlp = spacy.load(parser_folder)
    expected, strings = analysis(nlp(TEXT)), set(nlp.vocab.strings)
    with nlp.memory_zone():
        doc = nlp("גירפה וקרנפים הגיעו לחיפה.")
        labels = {text for t in doc for text in (t.tag_, t.dep_, t.ent_type_, str(t.morph))}
        labels |= {p for t in doc for field in t.morph for p in (field, *field.split("="))}
        assert "גירפה" in nlp.vocab.strings
    # spaCy keeps labels for good, and the model has only so many.
    assert set(nlp.vocab.strings) - strings <= labels
    assert analysis(nlp(TEXT)) == expected


def count_objects():
    gc.collect()
    return sys.getallocatedblocks()


def test_new_words_in_memory_zones_leave_few_objects_behind(parser_folder):
    nlp, words = spacy.load(parser_folder), map("".join, product("אבגדהוזחטיכלמנסע", repeat=4))
    nlp(TEXT)
    before = count_objects()
    with nlp.memory_zone():
        texts = [" ".join(islice(words, 10)) for _ in range(250)]
        assert all(doc[0]._.morphemes for doc in nlp.pipe(texts))
        in_zone = count_objects()
    assert count_objects() - before < (in_zone - before) / 3


def test_another_thread_loads_a_model_on_the_pipelines_device(tiny_bert, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(
            checkpoint_pipe, "get_current_ops", lambda: SimpleNamespace(device_type="gpu")
        )
        patch.setattr(checkpoint_pipe, "get_torch_default_device", lambda: torch.device("meta"))
        encoder = spacy.blank("he").add_pipe("mrl_encoder", config={"model": tiny_bert})
    with ThreadPoolExecutor() as threads:
        assert (
            threads.submit(lambda: encoder.torch_checkpoint.network.device.type).result() == "meta"
        )
