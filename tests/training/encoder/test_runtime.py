"""The fast runtime, against transformers' own networks."""

import random
from dataclasses import replace

import pytest
import torch
from torch.nn.functional import cosine_similarity

from spacy_mrl.training.encoder.checkpoint import Checkpoint
from spacy_mrl.training.encoder.exported import ExportedCheckpoint
from spacy_mrl.training.encoder.onnx import runtime as runtime_module
from tests.helpers import MAX_WORDPIECES, MBERT, save_tiny

FAMILIES = {"bert": {}, "xlm-roberta": {}, "distilbert": {}, "electra": {"embedding_size": 16}}


def sequences(checkpoint):
    rng = random.Random(0)
    lengths = [1, 3, 14, 15, 30, MAX_WORDPIECES - 2]
    return checkpoint.framed([[rng.randrange(5, 90) for _ in range(n)] for n in lengths])


def by_torch(checkpoint, sequence, layers):
    with torch.no_grad():
        output = checkpoint.network.eval()(torch.tensor([sequence]), output_hidden_states=True)
    return torch.stack([output.hidden_states[layer][0] for layer in layers], dim=1)


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("layers", [[0, 1], [1, 2]])
def test_the_states_are_those_of_transformers(tmp_path, family, layers):
    checkpoint = Checkpoint(save_tiny(tmp_path, family=family, **FAMILIES[family]), "encoder")
    batch = sequences(checkpoint)
    runtime = checkpoint.runtime(layers)
    for sequence, found in zip(batch, runtime.read(batch), strict=True):
        torch.testing.assert_close(found, by_torch(checkpoint, sequence, layers), atol=1e-4, rtol=0)
    expected = [by_torch(checkpoint, batch[i], layers)[at] for i, at in [(4, 7), (0, 1), (4, 2)]]
    found = runtime.read_at(batch, [(4, 7), (0, 1), (4, 2)])
    torch.testing.assert_close(found, torch.stack(expected), atol=1e-4, rtol=0)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [({"hidden_act": "relu"}, "activation is relu"), ({"is_decoder": True}, "layers differ")],
)
def test_another_architecture_runs_on_torch_and_says_so(tmp_path, settings, cause):
    checkpoint = Checkpoint(save_tiny(tmp_path, **settings), "encoder")
    with pytest.warns(UserWarning, match=f"runs on torch.*{cause}"):
        assert checkpoint.runtime() is None


def test_int8_is_close_and_does_not_depend_on_the_batch(tiny_bert):
    checkpoint = Checkpoint(tiny_bert, "encoder")
    runtime = ExportedCheckpoint.of(checkpoint, 2, int8=True).runtime([2])
    batch = sequences(checkpoint)
    for sequence, found in zip(batch, runtime.read(batch), strict=True):
        assert torch.equal(found, runtime.read([sequence])[0])
        assert cosine_similarity(found, by_torch(checkpoint, sequence, [2]), dim=2).min() > 0.97


def test_signed_products_give_the_exact_sums_of_unsigned_ones(tiny_bert, monkeypatch):
    monkeypatch.setattr(runtime_module, "_has_exact_int8", lambda: False)
    checkpoint = Checkpoint(tiny_bert, "encoder")
    stack, batch = ExportedCheckpoint.of(checkpoint, 2, int8=True).stack, sequences(checkpoint)
    signed, unsigned = (
        torch.cat(runtime_module.Runtime(replace(stack, has_small_pairs=small), [2]).read(batch))
        for small in (True, False)
    )
    assert torch.equal(signed, unsigned)


@pytest.mark.hub
def test_int8_keeps_the_vectors_of_a_real_encoder():
    checkpoint = Checkpoint(MBERT, "encoder")
    sequence = checkpoint.tokenizer("הנשיא הגיע אתמול לבית הלבן, ונפגש עם השרים.")["input_ids"]
    (found,) = ExportedCheckpoint.of(checkpoint, 12, int8=True).runtime([6, 12]).read([sequence])
    assert cosine_similarity(found, by_torch(checkpoint, sequence, [6, 12]), dim=2).mean() > 0.99
