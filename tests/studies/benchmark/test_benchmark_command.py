"""`spacy-mrl benchmark`: what it compares, and never how fast."""

import json
import pickle
from pathlib import Path

import pytest
import spacy

from scripts.measure import scaling
from spacy_mrl.errors import MrlError
from spacy_mrl.formats.docbin import write_docbin
from spacy_mrl.studies.benchmark import measuring, mining, pipelines
from spacy_mrl.studies.benchmark.peers import stock_cnn, stock_transformer, udpipe
from spacy_mrl.training.encoder.checkpoint import TorchCheckpoint
from spacy_mrl.training.encoder.pruning.prune import prune
from tests.helpers import blank, command, put_on_hub, read_json


@pytest.fixture(autouse=True)
def corpus(tmp_path, monkeypatch, gold):
    monkeypatch.chdir(tmp_path)
    for split in ("train", "dev", "test"):
        write_docbin(Path("corpus/he-ud", f"{split}.spacy"), gold)
    return Path("corpus/he-ud")


@pytest.fixture(autouse=True)
def few_processes(monkeypatch):
    """UDPipe gets a fresh one. Other jobs would import spaCy anew, so they run here, as sent."""

    def run(job, threads=1, in_fresh_process=measuring.in_fresh_process):
        if getattr(job, "func", None) is udpipe.run_udpipe:
            return in_fresh_process(job, threads)
        return pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(job))()))

    for module in (measuring, mining, pipelines, scaling):
        monkeypatch.setattr(module, "in_fresh_process", run)


def test_each_system_is_timed_and_compared(parser_folder, tiny_bert, monkeypatch):
    monkeypatch.setattr(stock_transformer, "_CANDIDATES", stock_transformer._CANDIDATES[-1:])
    monkeypatch.setattr(pipelines, "_ROUNDS", 2)
    monkeypatch.setattr(pipelines, "_MATRIX_SHAPE", (8, 8, 8))
    inputs = ["--model", parser_folder, "--masked-lm", tiny_bert, "--sentences", 3, "--threads", 1]
    printed = command("benchmark", "pipeline", "probe", *inputs, "-o", "out.json")
    result = read_json("out.json")
    systems = result["pipeline"]["systems"]
    stock, ours = systems["stock transformer"], systems["ours"]
    assert ours["ratio"] == stock["seconds"] / ours["seconds"] and f"{ours['ratio']:.2f}" in printed
    assert ours["same_as_torch"] == ours["aligned_words_f"] == 1
    assert systems["ours in int8"]["size_mb"] < ours["size_mb"]
    assert systems["its defaults"]["settings"] == "128 by 96, batches of 4096"
    _, exact, rounded = result["probe"]["systems"].values()
    assert exact["same_top_five"] == 1 > rounded["same_top_five"] > 0


def test_mining_is_timed_on_less_text_and_more():
    Path("serbian.txt").write_text("Peva Angela Merkel.\nPada kiša.\n", "utf-8")
    command("benchmark", "mining", "--serbian", "serbian.txt", "--megabytes", 0.1, "-o", "out.json")
    less, more = read_json("out.json")["mining"]["systems"].values()
    assert less["names"] == 1300 and more["sentences_found"] > 8 * less["sentences_found"] > 0


def test_the_peer_of_a_ready_pipeline_gets_its_encoder_from_the_hub(tiny_bert, corpus, monkeypatch):
    nlp, name = blank("he"), put_on_hub(tiny_bert, Path("hub").resolve(), monkeypatch)
    nlp.add_pipe("mrl_encoder", config={"model": name}).leave_on_hub()
    nlp.to_disk("pipeline")
    sample = pipelines.read_sample(corpus, 2)
    folder = pipelines._describe_workload(Path("pipeline"), sample).whole_encoder
    assert stock_transformer.run_transformer("he", folder, stock_transformer.Settings(), sample)[0]


def test_a_pruned_pipeline_has_the_whole_encoder_as_its_peer(tiny_bert, corpus):
    pruned = TorchCheckpoint(tiny_bert, "encoder")
    prune(pruned, [2], [("דנה", "נסעה")] * 50, 0.5)
    pruned.to_disk(Path("pruned"))
    nlp = blank("he")
    nlp.add_pipe("mrl_encoder", config={"model": "pruned"})
    nlp.initialize()
    nlp.to_disk("pipeline")
    workload = pipelines._describe_workload(Path("pipeline"), pipelines.read_sample(corpus, 2))
    assert workload.whole_encoder == tiny_bert and 0.3 < workload.ours / workload.whole <= 0.5


def test_the_small_peers_are_trained_and_scored_on_the_same_text(parser_folder, monkeypatch):
    options = {"tokenizer": "epochs=1", "tagger": "iterations=1", "parser": "iterations=1"}
    monkeypatch.setattr(udpipe, "_OPTIONS", options)
    monkeypatch.setattr(stock_cnn, "_OVERRIDES", {"training.max_steps": 2})
    monkeypatch.setattr(pipelines, "_ROUNDS", 1)

    def load(path, config=None):
        nlp = spacy.util.load_model(path, config=config or {})
        if Path(path).name == "he-ud-cnn":
            uses_blis.append(nlp.get_pipe("tok2vec").model.ops.use_blis)
        return nlp

    uses_blis = []
    monkeypatch.setattr(spacy, "load", load)
    command("benchmark", "small", "--small", parser_folder, "--sentences", 2, "-o", "out.json")
    peer, cnn, on_numpy, ours = read_json("out.json")["small"]["systems"].values()
    assert 0 < peer["token_f"] <= ours["token_f"] == 1 and peer["peak_mb"] < ours["peak_mb"] / 2
    assert cnn["token_f"] > 0 and "aligned_words_f" not in cnn  # it doesn't segment
    assert on_numpy["token_f"] == cnn["token_f"] and uses_blis == [True, False]
    for trainer in ("train_udpipe", "train_cnn"):  # a second run finds both trained
        monkeypatch.delattr(pipelines, trainer)
    command("benchmark", "small", "--small", parser_folder, "--sentences", 1)


def test_scaling_times_less_text_and_more_processes(parser_folder, gold, capsys):
    write_docbin(Path("long.spacy"), gold * 25)
    scaling.main(str(parser_folder), "long.spacy")
    systems = json.loads(capsys.readouterr().out)["systems"]
    tenth, one, two = (round(own["seconds"] * own["tokens_a_second"]) for own in systems.values())
    assert 8 * tenth < one == two < 12 * tenth


def test_a_part_without_its_inputs_is_not_run():
    with pytest.raises(MrlError, match="Not run: small, pipeline"):
        command("benchmark", "small", "pipeline", "-o", "out.json")
    assert "spacy project run distil" in read_json("out.json")["small"]["not_run"]
