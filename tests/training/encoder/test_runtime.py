"""The fast runtime, against transformers' own networks."""

import random
from dataclasses import replace

import numpy
import pytest
import torch

from spacy_mrl.runtime.encoder import session
from spacy_mrl.training.encoder.checkpoint import TorchCheckpoint
from spacy_mrl.training.export import export_checkpoint
from tests.helpers import MAX_WORDPIECES, MBERT, save_tiny

FAMILIES = {"bert": {}, "xlm-roberta": {}, "distilbert": {}, "electra": {"embedding_size": 16}}


def cosine_similarity(first, second):
    return torch.cosine_similarity(torch.tensor(first), torch.tensor(second), dim=-1)


def sequences(checkpoint):
    rng = random.Random(0)
    lengths = [1, 3, 14, 15, 30, MAX_WORDPIECES - 2]
    return checkpoint.framed([[rng.randrange(5, 90) for _ in range(n)] for n in lengths])


def by_torch(checkpoint, sequence, layers):
    with torch.no_grad():
        output = checkpoint.network.eval()(torch.tensor([sequence]), output_hidden_states=True)
    return torch.stack([output.hidden_states[layer][0] for layer in layers], dim=1).numpy()


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("layers", [[0, 1], [1, 2]])
def test_the_states_are_those_of_transformers(tmp_path, family, layers):
    checkpoint = TorchCheckpoint(save_tiny(tmp_path, family=family, **FAMILIES[family]), "encoder")
    batch = sequences(checkpoint)
    runtime = checkpoint.runtime(layers)
    for sequence, found in zip(batch, runtime.read(batch), strict=True):
        numpy.testing.assert_allclose(
            found, by_torch(checkpoint, sequence, layers), atol=1e-4, rtol=0
        )
    expected = [by_torch(checkpoint, batch[i], layers)[at] for i, at in [(0, 1), (4, 7), (4, 2)]]
    found = numpy.concatenate(runtime.read(batch, [[1], [], [], [], [7, 2], []]))
    numpy.testing.assert_allclose(found, expected, atol=1e-4, rtol=0)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [({"hidden_act": "relu"}, "activation is relu"), ({"is_decoder": True}, "layers differ")],
)
def test_another_architecture_runs_on_torch_and_says_so(tmp_path, settings, cause):
    checkpoint = TorchCheckpoint(save_tiny(tmp_path, **settings), "encoder")
    with pytest.warns(UserWarning, match=f"runs on torch.*{cause}"):
        assert checkpoint.runtime() is None


def test_int8_is_close_and_does_not_depend_on_the_batch(tiny_bert):
    checkpoint = TorchCheckpoint(tiny_bert, "encoder")
    runtime = export_checkpoint(checkpoint, 2, int8=True).runtime([2])
    batch = sequences(checkpoint)
    for sequence, found in zip(batch, runtime.read(batch), strict=True):
        assert numpy.array_equal(found, runtime.read([sequence])[0])
        assert cosine_similarity(found, by_torch(checkpoint, sequence, [2])).min() > 0.97


def test_signed_products_give_the_exact_sums_of_unsigned_ones(tiny_bert, monkeypatch):
    monkeypatch.setattr(session, "has_exact_int8", lambda: False)
    checkpoint = TorchCheckpoint(tiny_bert, "encoder")
    stack, batch = export_checkpoint(checkpoint, 2, int8=True).stack, sequences(checkpoint)
    signed, unsigned = (
        numpy.concatenate(session.Runtime(replace(stack, has_small_pairs=small), [2]).read(batch))
        for small in (True, False)
    )
    assert numpy.array_equal(signed, unsigned)


@pytest.mark.hub
def test_int8_keeps_the_vectors_of_a_real_encoder():
    checkpoint = TorchCheckpoint(MBERT, "encoder")
    sequence = checkpoint.tokenizer("הנשיא הגיע אתמול לבית הלבן, ונפגש עם השרים.")["input_ids"]
    (found,) = export_checkpoint(checkpoint, 12, int8=True).runtime([6, 12]).read([sequence])
    assert cosine_similarity(found, by_torch(checkpoint, sequence, [6, 12])).mean() > 0.99
