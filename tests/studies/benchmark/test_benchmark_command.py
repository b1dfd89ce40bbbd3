"""`spacy-mrl benchmark`: what it compares, and never how fast."""

import json
from pathlib import Path

import pytest
import spacy

from scripts.measure import scaling
from spacy_mrl.errors import MrlError
from spacy_mrl.formats.docbin import write_docbin
from spacy_mrl.studies.benchmark import measuring, mining, pipelines
from spacy_mrl.studies.benchmark.peers import stock_cnn, stock_transformer, udpipe
from spacy_mrl.studies.benchmark.texts import read_sample
from spacy_mrl.training.encoder.checkpoint import TorchCheckpoint
from spacy_mrl.training.encoder.pruning.prune import prune
from tests.helpers import blank, command, read_json


@pytest.fixture(autouse=True)
def corpus(tmp_path, monkeypatch, gold):
    monkeypatch.chdir(tmp_path)
    for split in ("train", "dev", "test"):
        write_docbin(Path("corpus/he-ud", f"{split}.spacy"), gold)
    return Path("corpus/he-ud")


def test_each_system_is_timed_and_compared(parser_folder, tiny_bert, monkeypatch):
    for module in (measuring, mining, pipelines):  # the next test has the fresh processes
        monkeypatch.setattr(module, "in_fresh_process", lambda job, threads=1: job())
    monkeypatch.setattr(stock_transformer, "_CANDIDATES", stock_transformer._CANDIDATES[-1:])
    Path("serbian.txt").write_text("Peva Angela Merkel.\nPada kiša.\n", "utf-8")
    inputs = ["--model", parser_folder, "--masked-lm", tiny_bert, "--serbian", "serbian.txt"]
    sizes = ["--sentences", 3, "--megabytes", 0.1, "--threads", 1]
    printed = command("benchmark", "pipeline", "probe", "mining", *inputs, *sizes, "-o", "out.json")
    result = read_json("out.json")
    systems = result["pipeline"]["systems"]
    stock, ours = systems["stock transformer"], systems["ours"]
    assert ours["ratio"] == stock["seconds"] / ours["seconds"] and f"{ours['ratio']:.2f}" in printed
    assert ours["same_as_torch"] == ours["aligned_words_f"] == 1
    assert systems["ours in int8"]["size_mb"] < ours["size_mb"]
    assert systems["its defaults"]["settings"] == "128 by 96, batches of 4096"
    _, exact, rounded = result["probe"]["systems"].values()
    assert exact["same_top_five"] == 1 > rounded["same_top_five"] > 0
    less, more = result["mining"]["systems"].values()
    assert less["names"] == 1300 and more["sentences_found"] > 8 * less["sentences_found"] > 0


def test_a_pruned_pipeline_has_the_whole_encoder_as_its_peer(tiny_bert, corpus):
    pruned = TorchCheckpoint(tiny_bert, "encoder")
    prune(pruned, [2], [("דנה", "נסעה")] * 50, 0.5)
    pruned.to_disk(Path("pruned"))
    nlp = blank("he")
    nlp.add_pipe("mrl_encoder", config={"model": "pruned"})
    nlp.initialize()
    nlp.to_disk("pipeline")
    workload = pipelines._describe_workload(Path("pipeline"), read_sample(corpus, 2))
    assert workload.whole_encoder == tiny_bert and 0.3 < workload.ours / workload.whole <= 0.5


def test_the_small_peers_are_trained_and_scored_on_the_same_text(parser_folder, monkeypatch):
    options = {"tokenizer": "epochs=1", "tagger": "iterations=1", "parser": "iterations=1"}
    monkeypatch.setattr(udpipe, "_OPTIONS", options)
    monkeypatch.setattr(stock_cnn, "_OVERRIDES", {"training.max_steps": 2})
    monkeypatch.setattr(pipelines, "_ROUNDS", 1)
    command("benchmark", "small", "--small", parser_folder, "--sentences", 2, "-o", "out.json")
    peer, cnn, on_numpy, ours = read_json("out.json")["small"]["systems"].values()
    assert 0 < peer["token_f"] <= ours["token_f"] == 1 and peer["peak_mb"] < ours["peak_mb"] / 2
    assert cnn["token_f"] > 0 and "aligned_words_f" not in cnn  # it doesn't segment
    assert on_numpy["token_f"] == cnn["token_f"]

    def load(path, config):
        nlp = spacy.util.load_model(path, config=config)
        uses_blis.append(nlp.get_pipe("tok2vec").model.ops.use_blis)
        return nlp

    uses_blis = []
    monkeypatch.setattr(measuring, "in_fresh_process", lambda job, threads=1: job())
    monkeypatch.setattr(spacy, "load", load)
    command("benchmark", "small", "--small", "training/he-ud-cnn", "--sentences", 1)
    assert uses_blis == [True, False, True]


def test_scaling_times_less_text_and_more_processes(parser_folder, gold, monkeypatch, capsys):
    monkeypatch.setattr(scaling, "in_fresh_process", lambda job: job())
    write_docbin(Path("long.spacy"), gold * 25)
    scaling.main(str(parser_folder), "long.spacy")
    systems = json.loads(capsys.readouterr().out)["systems"]
    tenth, one, two = (round(own["seconds"] * own["tokens_a_second"]) for own in systems.values())
    assert 8 * tenth < one == two < 12 * tenth


def test_a_part_without_its_inputs_is_not_run():
    with pytest.raises(MrlError, match="Not run: small, mining"):
        command("benchmark", "small", "mining", "-o", "out.json")
    assert "spacy project run distil" in read_json("out.json")["small"]["not_run"]
