import pytest
import torch

from spacy_mrl.runtime.arrays import Layout, lay_out
from spacy_mrl.training.networks.lstm import BiLstm


@pytest.mark.parametrize("lengths", [[3, 40, 1, 17], [3, 1, 9]])
def test_sequences_read_together_give_what_each_gives_alone_with_the_same_gradient(lengths):
    torch.manual_seed(0)
    layer = BiLstm(4, 3).eval()
    rows = torch.randn(sum(lengths), 4, requires_grad=True)
    alone = torch.cat([layer.lstm(part)[0] for part in rows.split(lengths)])
    together = layer(rows, Layout(*map(torch.from_numpy, lay_out(lengths))))
    torch.testing.assert_close(together, alone)
    inputs = [rows, *layer.parameters()]
    gradients = (torch.autograd.grad(output.square().sum(), inputs) for output in (together, alone))
    torch.testing.assert_close(*gradients, atol=1e-4, rtol=1e-4)
