"""Choose the units that a sample of text needs least, and refit the rest in their place."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import torch
from spacy.util import minibatch
from torch import Tensor

from ....errors import MrlError
from ....progress import Progress
from ....runtime.chunks import Chunk
from ....runtime.encoder import Sequences
from ....runtime.encoder.config import UnsupportedError
from ....runtime.encoder.session import Runtime
from ..checkpoint import TorchCheckpoint
from .regression import Cut, rank_cuts, refit
from .sublayers import Sublayer, list_sublayers

_SAMPLE_WORDPIECES = 40_000
_RANKING_SHARE = 0.4
"""Of the sample. Ranking costs more than refitting, and needs less text."""
_BATCH_SEQUENCES = 32
_MIN_ROWS_A_CHANNEL = 3


@dataclass
class _Moments:
    """Sums over a sample, for one sublayer. A row counts for as much as its errors matter."""

    weight: Tensor
    activations: Tensor
    products: Tensor
    sensitivity: Tensor
    """The products of the gradients at its output."""

    def add(self, activations: Tensor, gradients: Tensor) -> None:
        shares = gradients.square().sum(dim=1)
        self.weight += shares.sum()
        self.activations += shares @ activations
        self.products += (activations.T * shares) @ activations
        self.sensitivity += gradients.T @ gradients

    def rank(self, sublayer: Sublayer) -> list[Cut]:
        mean = self.activations / self.weight
        values, axes = torch.linalg.eigh(self.sensitivity)
        weights = sublayer.output.weight.T @ (axes * values.clamp(min=0).sqrt())
        return rank_cuts(
            self.products / self.weight - mean.outer(mean), weights, sublayer.unit_size
        )


@torch.no_grad()
def prune(
    checkpoint: TorchCheckpoint, layers: Sequence[int], text: Iterable[Chunk], share: float
) -> None:
    """Zero this share of the weights under `layers`, and change those layers' states the least.

    Each sublayer is refitted to what the whole model gives there, so it also makes up for what
    those below it have lost. The layers above `layers` are dropped.
    """
    checkpoint.keep_layers(max(layers))
    try:
        embed, sublayers = Runtime(checkpoint.stack, [0]), list_sublayers(checkpoint.network)
    except UnsupportedError as cause:
        raise MrlError(f"Can't prune {checkpoint.tokenizer.name_or_path}: {cause}.") from None
    n_least = _MIN_ROWS_A_CHANNEL * max(sublayer.output.in_features for sublayer in sublayers)
    sample = _take_sample(checkpoint, text, n_least)
    embedded = [torch.from_numpy(rows[:, 0]) for rows in embed.read(sample)]
    ranking = embedded[: round(_RANKING_SHARE * len(embedded)) + 1]
    moments = _measure(sublayers, layers, ranking)
    cuts = {sublayer: moments.pop(sublayer).rank(sublayer) for sublayer in sublayers}
    _refit_all(_choose_channels(cuts, share), embedded)
    if not getattr(checkpoint.config, "pruned_from", None):
        checkpoint.config.pruned_from = checkpoint.tokenizer.name_or_path
    checkpoint.drop_runtimes()


def _take_sample(checkpoint: TorchCheckpoint, text: Iterable[Chunk], n_least: int) -> Sequences:
    """The start of the text, and of any chunk that is longer than the model's limit."""
    sequences, n_wordpieces = [], 0
    for chunk in text:
        wordpieces = [piece for word in checkpoint.split_words([chunk])[0] for piece in word]
        sequences.append(wordpieces[: checkpoint.max_length()])
        if (n_wordpieces := n_wordpieces + len(sequences[-1])) >= max(_SAMPLE_WORDPIECES, n_least):
            break
    if n_wordpieces < n_least:
        raise MrlError(
            f"Expected {n_least:,} wordpieces of text to prune by, got {n_wordpieces:,}."
        )
    return checkpoint.framed(sequences)


def _measure(
    sublayers: Sequence[Sublayer], layers: Sequence[int], embedded: Sequence[Tensor]
) -> dict[Sublayer, _Moments]:
    """The gradient of a random sum of the standardised states shows how far an error carries."""
    moments, generator = {}, torch.Generator().manual_seed(0)
    for sublayer in sublayers:
        width, n = sublayer.output.weight.shape
        moments[sublayer] = _Moments(*map(torch.zeros, [(), (n,), (n, n), (width, width)]))
    for batch in Progress(list(minibatch(embedded, _BATCH_SEQUENCES)), "Ranking", unit=" batches"):
        states, activations, sums = [torch.cat(batch).requires_grad_()], [], []
        with torch.enable_grad():
            for sublayer in sublayers:
                activations.append(sublayer.activate(states[-1], list(map(len, batch))))
                sums.append(sublayer.output(activations[-1]) + states[-1])
                states.append(sublayer.norm(sums[-1]))
        read = [states[2 * layer] for layer in layers]
        noise = [torch.randn(r.shape, generator=generator) / r.std(dim=0) for r in read]
        gradients = torch.autograd.grad(read, sums, noise)
        for sublayer, own, gradient in zip(sublayers, activations, gradients, strict=True):
            moments[sublayer].add(own, gradient)
    return moments


def _choose_channels(cuts: dict[Sublayer, list[Cut]], share: float) -> dict[Sublayer, Tensor]:
    """Those to keep. The next cut is always that which does the least harm for each weight."""
    is_kept = {s: torch.ones(s.output.in_features, dtype=torch.bool) for s in cuts}
    n_to_drop = share * sum(s.weights_a_channel * s.output.in_features for s in cuts)

    def count_weights(sublayer: Sublayer) -> int:
        return sublayer.weights_a_channel * len(cuts[sublayer][0].channels)

    while n_to_drop > 0:
        if not (having := [sublayer for sublayer in cuts if cuts[sublayer]]):
            raise MrlError(f"Can't prune {share:.0%} of this encoder: some layer would be empty.")
        sublayer = min(having, key=lambda s: cuts[s][0].harm / count_weights(s))
        n_to_drop -= count_weights(sublayer)
        is_kept[sublayer][cuts[sublayer].pop(0).channels] = False
    return {sublayer: marks.nonzero().flatten() for sublayer, marks in is_kept.items()}


def _refit_all(kept: dict[Sublayer, Tensor], embedded: Sequence[Tensor]) -> None:
    lengths = list(map(len, embedded))
    whole = pruned = torch.cat(list(embedded))
    for sublayer, channels in Progress(kept.items(), "Refitting", unit=" sublayers"):
        sums = sublayer.output(sublayer.activate(whole, lengths)) + whole
        activations = sublayer.activate(pruned, lengths)[:, channels]
        # The norm divides a row's errors by its deviation.
        shares, old = 1 / sums.var(dim=1), sublayer.output.weight[:, channels]
        weights, bias = refit(activations, sums - pruned, shares, old)
        sublayer.keep(channels, weights, bias)
        whole, pruned = sublayer.norm(sums), sublayer.norm(activations @ weights.T + bias + pruned)
