"""Encoders without the attention heads and neurons that a text needs least."""

import random
from dataclasses import replace

import numpy
import pytest
import torch
import transformers
from torch.nn.functional import cosine_similarity

from spacy_mrl.errors import MrlError
from spacy_mrl.training.encoder.checkpoint import TorchCheckpoint
from spacy_mrl.training.encoder.pruning.prune import prune
from spacy_mrl.training.encoder.pruning.regression import rank_cuts
from spacy_mrl.training.export import export_checkpoint
from tests.helpers import save_tiny
from tests.training.encoder.test_runtime import FAMILIES

WORDS = "Ana je poznata u gradu a Marko nije".split()  # noqa: SIM905


def text(n_chunks, seed=0):
    rng = random.Random(seed)
    return [tuple(rng.choices(WORDS, k=rng.randint(1, 6))) for _ in range(n_chunks)]


def read(checkpoint):
    """The last layer, for a text that it was not pruned by."""
    chunks = checkpoint.split_words(text(20, seed=1))
    batch = checkpoint.framed([[piece for word in chunk for piece in word] for chunk in chunks])
    return batch, torch.from_numpy(numpy.concatenate(checkpoint.runtime([2]).read(batch)))[:, 0]


def count_weights(stack):
    return sum(w.size for name, w in stack.weights.items() if name[0].isdigit() and w.ndim == 2)


@pytest.mark.parametrize("family", FAMILIES)
def test_a_pruned_encoder_is_smaller_and_transformers_reads_it_alike(tmp_path, family):
    checkpoint = TorchCheckpoint(
        save_tiny(tmp_path / "in", family=family, **FAMILIES[family]), "encoder"
    )
    n_whole = count_weights(checkpoint.stack)
    prune(checkpoint, [1, 2], text(100), 0.6)
    checkpoint.to_disk(tmp_path / "out")
    saved = TorchCheckpoint(tmp_path / "out", "encoder")
    assert 0.25 < count_weights(saved.stack) / n_whole <= 0.4
    assert min(map(saved.stack.count_heads, (0, 1))) == 1
    (batch, found), stock = read(saved), transformers.AutoModel.from_pretrained(tmp_path / "out")
    expected = torch.cat([stock(torch.tensor([row])).last_hidden_state[0] for row in batch])
    torch.testing.assert_close(found, expected, atol=1e-4, rtol=0)


def test_the_rest_make_up_for_what_is_pruned(tiny_bert):
    whole, pruned, zeroed = (TorchCheckpoint(tiny_bert, "encoder") for _ in range(3))
    prune(pruned, [2], text(300), 0.3)
    for own, other in zip(zeroed.network.parameters(), pruned.network.parameters(), strict=True):
        own.data *= other != 0
    errors = [(read(found)[1] - read(whole)[1]).square().mean() for found in (pruned, zeroed)]
    assert 0 < errors[0] < 0.75 * errors[1]


def test_a_channel_that_another_repeats_goes_first_whatever_its_weight():
    rows = torch.randn(500, 4, generator=torch.Generator().manual_seed(0))
    rows[:, 3] = rows[:, 0]
    first, second, _ = rank_cuts(rows.T.cov(), torch.tensor([[3.0], [1.0], [2.0], [2.5]]), 1)
    assert first.channels.item() in (0, 3) and first.harm < 0.5
    assert second.channels.item() == 1 and second.harm == pytest.approx(1, abs=0.2)


def test_an_export_stores_what_is_left_alone(tiny_bert):
    checkpoint = TorchCheckpoint(tiny_bert, "encoder")
    prune(checkpoint, [2], text(100), 0.6)
    exported = export_checkpoint(checkpoint, 2, int8=True)
    assert count_weights(exported.stack) == count_weights(checkpoint.stack)
    assert cosine_similarity(read(exported)[1], read(checkpoint)[1]).min() > 0.97
    assert "of the shape" in replace(exported.stack, saved_format=2).find_fault(exported.config)


@pytest.mark.parametrize(
    ("settings", "n_chunks", "share", "message"),
    [
        ({}, 2, 0.5, "Expected 192 wordpieces of text"),
        ({}, 100, 0.9, "Can't prune 90%"),
        ({"hidden_act": "relu"}, 100, 0.5, "activation is relu"),
        ({"is_decoder": True}, 100, 0.5, "layers differ"),
    ],
)
def test_what_cannot_be_pruned_is_refused(tmp_path, settings, n_chunks, share, message):
    with pytest.raises(MrlError, match=message):
        prune(
            TorchCheckpoint(save_tiny(tmp_path, **settings), "encoder"), [2], text(n_chunks), share
        )
