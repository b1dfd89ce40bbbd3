"""`spacy-mrl pretrain`, on a language in which a word follows from its neighbours."""

import os
import random
import socket
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest
import torch
import transformers

from spacy_mrl.errors import MrlError
from spacy_mrl.studies.pretrain import run, trainer, vocabulary
from spacy_mrl.studies.pretrain.recipe import make_recipe
from tests.helpers import command, read_json

FLAGS = ["--preset", "tiny", "--learn-rate", "0.002", "--batch-pieces", "512", "--save-steps", "10"]
NEW = [*FLAGS, "--vocab-size", "57", "--epochs", "4"]
KEY_OF_0_4_0 = "530f85a80126954b4cbe941468aa6ebf9504c60ee29b6ff2885913aa0bf00386"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch, tiny_bert):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(vocabulary, "MBERT", tiny_bert)
    rng = random.Random(0)
    topics = [[f"{first}{last}" for last in "aeiou"] for first in "bcdfgh"]
    lines = (" ".join(rng.choices(rng.choice(topics), k=12)) for _ in range(400))
    Path("text.txt").write_text("\n".join(lines))


def pretrain(folder, *flags):
    printed = command("pretrain", "text.txt", "-o", folder, *flags)
    return read_json(f"{folder}/pretraining.json"), printed


def test_a_killed_run_ends_as_an_unbroken_one_which_beats_a_unigram_model(monkeypatch):
    whole, printed = pretrain("whole", *NEW)
    assert "text.txt 0.01 400 4,800 0" in printed and "mBERT takes 2.00" in printed
    assert whole["held_out_loss"] < whole["unigram_loss"] - 0.5
    rates = [row["learn_rate"] for row in whole["log"] if "learn_rate" in row]
    assert rates == [0.002] * 5 + [0.001] * 5
    best = transformers.pipeline("fill-mask", "whole")("ba be bi bo [MASK] bu ba be bi bo bu ba")
    assert best[0]["token_str"].startswith("b")

    def die_while_saving(self, folder):
        if self.state.global_step == 40:
            raise MrlError("killed")
        transformers.Trainer._save_rng_state(self, folder)

    with monkeypatch.context() as patch, pytest.raises(MrlError, match="killed"):
        patch.setattr(trainer.MaskedTrainer, "_save_rng_state", die_while_saving)
        pretrain("broken", *NEW)
    with pytest.raises(MrlError, match="holds a run with other text, other settings"):
        pretrain("broken", *NEW, "--seed", "1")
    text = Path("text.txt").read_text()
    Path("text.txt").write_text(text.replace("ba", "be"))
    with pytest.raises(MrlError, match="holds a run with other text"):
        pretrain("broken", *NEW)
    Path("text.txt").write_text(text)  # as a copy on another machine, with a later time
    resumed, printed = pretrain("broken", *NEW)
    assert "Going on from step 30" in printed and resumed == whole
    assert "finished already" in pretrain("broken", *NEW)[1]


def test_a_run_that_stopped_in_format_1_goes_on(monkeypatch):
    os.utime("text.txt", ns=(0, 0))
    with monkeypatch.context() as patch, pytest.raises(MrlError, match="killed"):
        patch.setattr(run, "FORMAT_VERSION", 1)
        patch.setattr(run, "_tidy", Mock(side_effect=MrlError("killed")))
        pretrain("old", *NEW)
    assert read_json("old/work/training.json") == {"format": 1, "key": KEY_OF_0_4_0}
    assert "Going on from step" in pretrain("old", *NEW)[1]
    assert "finished already" in pretrain("old", *NEW)[1]


def test_it_goes_on_from_a_checkpoint_with_its_vocabulary_and_limit(tiny_bert):
    with Path("text.txt").open("a") as file:
        file.write(" ba" * 100)
    record, _ = pretrain("further", *FLAGS, "--from", tiny_bert, "--epochs", "1")
    assert record["held_out_loss"] < record["first_held_out_loss"] - 1
    vocabs = [transformers.AutoTokenizer.from_pretrained(f).vocab for f in (tiny_bert, "further")]
    assert vocabs[0] == vocabs[1]


def test_a_vocabulary_too_large_stops_before_training_and_can_be_mended():
    with pytest.raises(MrlError, match="52,000 is too large"):
        pretrain("model")
    assert pretrain("model", *FLAGS, "--vocab-size", "40", "--epochs", "0")[0]["steps"] == 0
    with pytest.raises(MrlError, match="holds an input"):
        pretrain(".")


_WORKER = """
import os, sys
from spacy_mrl.cli import main
from spacy_mrl.studies.pretrain import shards, vocabulary

def noted(self, number, get=shards.Batches.__getitem__):
    if self._epochs > 1:
        print(number, file=log, flush=True)
    return get(self, number)

log = open(f"batches-{os.environ['RANK']}", "w")
vocabulary.MBERT, shards.Batches.__getitem__ = sys.argv.pop(1), noted
main()
"""


# torchrun's store would listen on every interface, so it is handed one that listens on loopback.
_TORCHRUN = """
import socket, sys
from torch.distributed import TCPStore, run

listener = socket.create_server(("127.0.0.1", 0))
host, port = listener.getsockname()
options = {"master_listen_fd": listener.fileno(), "multi_tenant": True}
store = TCPStore(host, port, 1, True, **options)
run.main([f"--master-addr={host}", f"--master-port={port}", f"--local-addr={host}", *sys.argv[1:]])
"""


def test_two_processes_each_take_their_own_batches(tiny_bert):
    Path("worker.py").write_text(_WORKER)
    launch = [sys.executable, "-c", _TORCHRUN, "--nproc-per-node=2"]
    loopback = socket.if_nameindex()[0][1]
    result = subprocess.run(
        [*launch, "worker.py", tiny_bert, "pretrain", "text.txt", "-o", "two", *NEW],
        env=os.environ | {"GLOO_SOCKET_IFNAME": loopback, "CUDA_VISIBLE_DEVICES": ""},
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert result.returncode == 0, result.stderr
    record = read_json("two/pretraining.json")
    first, second = (list(map(int, Path(f"batches-{i}").read_text().split())) for i in range(2))
    assert len(first) == len(second) == record["steps"] and record["processes"] == 2
    assert sorted(first + second) == list(range(100))
    assert record["held_out_loss"] < record["unigram_loss"]


def test_base_has_the_published_shape_and_takes_a_step(tmp_path):
    recipe = make_recipe("base")
    network = run._make_network(recipe, range(recipe.vocab_size))
    config = network.config
    shape = config.num_hidden_layers, config.hidden_size, config.num_attention_heads
    assert (*shape, config.vocab_size, config.max_position_embeddings) == (12, 768, 12, 52_000, 512)
    assert make_recipe("small").network == {"num_hidden_layers": 6}
    wordpieces = torch.tensor([[2, 4, 51_999, 3]])
    labels = torch.tensor([[-100, 700, -100, -100]])
    batch = [
        {"input_ids": wordpieces, "attention_mask": torch.ones_like(wordpieces), "labels": labels}
    ]
    arguments = trainer.make_arguments(recipe, tmp_path, save_steps=10, gpu_id=-1)
    arguments.save_strategy = "no"
    stepper = trainer.MaskedTrainer(network, arguments, batch, batch)
    before = stepper.evaluate()["eval_loss"]
    stepper.train()
    assert stepper.evaluate()["eval_loss"] < before - 1


@pytest.fixture
def two_gpus(monkeypatch):
    """What torch reports of two CUDA devices. Nothing can be put on them."""
    chosen = [0]
    answers = {
        "is_available": lambda: True,
        "device_count": lambda: 2,
        "is_bf16_supported": lambda **_: False,
        "current_device": lambda: chosen[-1],
        "set_device": lambda device: chosen.append(getattr(device, "index", device)),
    }
    for name, answer in answers.items():
        monkeypatch.setattr(torch.cuda, name, answer)


@pytest.mark.usefixtures("two_gpus")
@pytest.mark.parametrize(("gpu_id", "device"), [(None, "cuda:0"), (1, "cuda:1"), (-1, "cpu")])
def test_beside_two_gpus_a_step_takes_one_batch_on_the_chosen_device(gpu_id, device, tmp_path):
    arguments = trainer.make_arguments(make_recipe("tiny"), tmp_path, save_steps=1, gpu_id=gpu_id)
    assert arguments.train_batch_size == arguments.eval_batch_size == 1
    assert str(arguments.device) == device
    assert torch.cuda.current_device() == (arguments.device.index or 0)


@pytest.mark.usefixtures("two_gpus")
def test_a_gpu_that_cannot_be_used_is_refused(monkeypatch):
    with pytest.raises(MrlError, match="no GPU 2"):
        pretrain("model", *NEW, "--gpu-id", "2")
    monkeypatch.setenv("WORLD_SIZE", "2")
    with pytest.raises(MrlError, match="CUDA_VISIBLE_DEVICES"):
        pretrain("model", *NEW, "--gpu-id", "1")
