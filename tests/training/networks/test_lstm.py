import pytest
import torch

from spacy_mrl.training.networks.lstm import BiLstm


@pytest.mark.parametrize("is_training", [False, True])
def test_sequences_read_together_give_what_each_gives_alone_with_the_same_gradient(is_training):
    torch.manual_seed(0)
    layer = BiLstm(4, 3).train(is_training)
    layer.dropout.p = 0
    lengths = [3, 40, 1, 17]
    rows = torch.randn(sum(lengths), 4, requires_grad=True)
    alone = torch.cat([layer.lstm(part)[0] for part in rows.split(lengths)])
    together = layer(rows, lengths)
    torch.testing.assert_close(together, alone)
    with torch.no_grad():
        torch.testing.assert_close(layer(rows, lengths), alone)
    inputs = [rows, *layer.parameters()]
    gradients = (torch.autograd.grad(output.square().sum(), inputs) for output in (together, alone))
    torch.testing.assert_close(*gradients, atol=1e-4, rtol=1e-4)


def test_a_prediction_follows_the_weights_as_they_learn():
    torch.manual_seed(0)
    layer, rows = BiLstm(4, 3), torch.randn(5, 4)
    with torch.no_grad():
        before = layer.eval()(rows, [5])
    layer.train()(rows, [5]).sum().backward()
    torch.optim.SGD(layer.parameters(), lr=1).step()
    with torch.no_grad():
        after = layer.eval()(rows, [5])
        torch.testing.assert_close(after, layer.lstm(rows)[0])
    assert not torch.allclose(before, after)
