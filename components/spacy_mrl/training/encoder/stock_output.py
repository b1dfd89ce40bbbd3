"""Word vectors from what spacy-transformers has put on a Doc, and gradients back into its form."""

from collections.abc import Sequence
from typing import Any

import numpy
import torch
from spacy.tokens import Token
from spacy_transformers import TransformerData
from thinc.api import to_numpy, torch2xp, xp2torch
from torch import Tensor
from transformers.utils import ModelOutput

from ...errors import MrlError
from ...runtime.encoder.checkpoint import Checkpoint
from .checkpoint import TorchCheckpoint


class BorrowedCheckpoint(TorchCheckpoint):
    """Another component's tokenizer and network."""

    def __init__(self, tokenizer: Any, network: Any) -> None:
        Checkpoint.__init__(self, tokenizer.name_or_path, "encoder")
        self.runtime_name = "torch"
        self.tokenizer, self.network, self.config = tokenizer, network, network.config

    def __reduce__(self) -> tuple[Any, ...]:
        return type(None), ()  # it is borrowed again


class StockOutput:
    """One Doc's. Its rows are the wordpieces of all the Doc's spans, with their padding."""

    def __init__(self, data: TransformerData, checkpoint: TorchCheckpoint) -> None:
        self._data = data
        self._checkpoint = checkpoint
        self.n_tokens = len(data.align.lengths)

    def last_layer(self) -> Tensor:
        if "last_hidden_state" not in self._data.model_output:
            return torch.zeros(0, self._checkpoint.config.hidden_size)
        return _as_rows(self._data.model_output["last_hidden_state"])

    def pool(
        self, words: Sequence[Token], layers: Sequence[int], last_layer: Tensor, name: str
    ) -> tuple[Tensor, list[bool]]:
        """Vectors as (word, layer, width), and whether each word has any wordpiece."""
        sizes = to_numpy(self._data.align.lengths)
        places = [word.i for word in words]
        self._check_coverage(words, sizes[places].tolist(), name)
        states = [self._layer(layer, last_layer, name) for layer in layers]
        rows = torch.from_numpy(to_numpy(self._data.align.dataXd).ravel()).long()
        owners = torch.from_numpy(numpy.arange(len(sizes)).repeat(sizes))
        aligned = torch.stack([state[rows] for state in states], dim=1)
        sums = aligned.new_zeros(len(sizes), *aligned.shape[1:]).index_add(0, owners, aligned)
        vectors = torch.nn.functional.layer_norm(sums[places], sums.shape[-1:])
        return vectors, (sizes[places] > 0).tolist()

    def is_from_checkpoint(self) -> bool:
        """Run the first span again."""
        wordpieces, network = self._data.wordpieces, self._checkpoint.network
        ids = xp2torch(wordpieces.input_ids[:1, : wordpieces.lengths[0]], device=network.device)
        found = self.last_layer()[: ids.shape[1]]
        if ids.max() >= network.config.vocab_size or found.shape[1] != network.config.hidden_size:
            return False
        with torch.no_grad():
            expected = network.eval()(input_ids=ids.long()).last_hidden_state[0].float().cpu()
        return bool(torch.cosine_similarity(found, expected).min() > 0.999)

    def _layer(self, layer: int, last_layer: Tensor, name: str) -> Tensor:
        if layer == self._checkpoint.config.num_hidden_layers:
            return last_layer
        if "hidden_states" not in self._data.model_output:
            raise MrlError(
                f"'{name}' gives its last layer alone, and our components read layer {layer} too. "
                'Set its model.transformer_config to {"output_hidden_states": true}, or train with '
                "depths = [1.0]."
            )
        return _as_rows(self._data.model_output["hidden_states"][layer])

    def _check_coverage(self, words: Sequence[Token], sizes: list[int], name: str) -> None:
        tokenizer = self._checkpoint.tokenizer
        is_cut = max(self._data.wordpieces.lengths) >= tokenizer.model_max_length
        for word, size in zip(words, sizes, strict=True):
            if (is_cut or not size) and size < len(tokenizer.tokenize(word.text)) - bool(size):
                raise MrlError(
                    f"'{name}' dropped wordpieces of {word.text[:40]!r}, at character {word.idx}: "
                    "its spans are too long for its model, or leave out words. Set a smaller "
                    "`window` in its model.get_spans."
                )


def as_gradients(outputs: Sequence[TransformerData], rows: Tensor | None) -> list[TransformerData]:
    """From that of the last layer's rows, through which alone a stock transformer learns."""
    gradients, start = [], 0
    for data in outputs:
        found: Any = ModelOutput()
        if "last_hidden_state" in data.model_output:
            state = xp2torch(data.model_output["last_hidden_state"])
            end = start + state.shape[0] * state.shape[1]
            own = torch.zeros_like(state) if rows is None else rows[start:end].reshape(state.shape)
            found["last_hidden_state"], start = torch2xp(own.to(state, copy=True)), end
        gradients.append(TransformerData(data.wordpieces, found, data.align))
    return gradients


def _as_rows(array: Any) -> Tensor:
    return xp2torch(array).flatten(0, 1).float().cpu()
