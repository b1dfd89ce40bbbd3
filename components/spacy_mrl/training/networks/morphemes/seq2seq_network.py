"""The decoder of Seker et al. (2022): a character BiLSTM, and an LSTM that attends to it."""

from collections.abc import Sequence

import numpy
import torch
from torch import Tensor, nn

from ....characters import fold_case
from ....doc.morpheme import Analysis
from ....runtime.morphemes.affix_rules import AffixRules
from ....runtime.morphemes.labelling import SegmentFeatures
from ....runtime.morphemes.seq2seq import (
    N_SYMBOLS,
    SEGMENT_END,
    START,
    Attention,
    Seq2SeqPredictor,
    Spelt,
    attend,
)
from ....runtime.predictor import Spec
from ....runtime.samples import Sample, list_words
from ..layers import Gelu, take
from ..lstm import BiLstm
from ..word_inputs import WordInput
from .labels import Followed, LabellingNetwork, forms_of, list_segments

_CHAR_WIDTH = 48


class Seq2SeqNetwork(LabellingNetwork):
    """The decoder's state is its hidden state over its cell, as (2, token, width)."""

    predictor_class = Seq2SeqPredictor

    def __init__(self, predictor: Seq2SeqPredictor, *, width: int) -> None:
        super().__init__(predictor, 2 * width, spelling_width=0, lemma_width=width)
        n_symbols = N_SYMBOLS + len(self.spec["characters"])
        self.words = WordInput(self.spec, 2 * width)
        self.symbols = nn.Embedding(n_symbols, _CHAR_WIDTH)
        self.capitals = nn.Embedding(2, _CHAR_WIDTH)
        self.to_letters = nn.Linear(2 * width, _CHAR_WIDTH)
        self.encoder = BiLstm(2 * _CHAR_WIDTH, width)
        self.to_decoder = nn.Linear(6 * width, 2 * width)
        self.decoder = nn.LSTM(_CHAR_WIDTH, 2 * width, batch_first=True)
        self.query = nn.Linear(2 * width, 2 * width, bias=False)
        self.emit = nn.Sequential(nn.Linear(4 * width, width), Gelu(), nn.Linear(width, n_symbols))
        self.merge = nn.Sequential(nn.Linear(6 * width, 2 * width), Gelu(), nn.Dropout())

    @classmethod
    def learn_spec(cls, words: Sequence[str], gold: Sequence[Analysis], lang: str) -> Spec:
        pairs = list(zip(words, map(forms_of, gold), strict=True))
        texts = {text for word, forms in pairs for text in (word, *forms)}
        return super().learn_spec(words, gold, lang) | {
            "characters": "".join(sorted({char for text in texts for char in fold_case(text)})),
            "segments": AffixRules.learn(pairs),
            "growth": max(sum(len(form) + 1 for form in forms) - len(w) for w, forms in pairs),
        }

    def read_words(self, vectors: Tensor | None) -> Tensor:
        return self.words(vectors)

    def read_letters(self, words: Tensor, spelt: Spelt) -> tuple[Tensor, Tensor]:
        """The decoder's first state, and a state for each letter."""
        letters = self.symbols(spelt.symbols) + self.capitals(spelt.capitals)
        inputs = torch.cat([letters, take(self.to_letters(words), spelt.words)], dim=1)
        memory = self.encoder(inputs, spelt.layout)
        edges = take(memory, spelt.edges).flatten(1)
        cell = self.to_decoder(torch.cat([words, edges], dim=1))
        return torch.stack([cell.tanh(), cell]), memory

    def decode(
        self, symbols: Tensor, state: Tensor, memory: Tensor, attention: Attention
    ) -> tuple[Tensor, Tensor, Tensor]:
        """After each symbol, an output and the scores of the next one; and the last state."""
        hidden, last = self.decoder(self.symbols(symbols), (state[:1], state[1:]))
        letters = take(memory, attention.letters)
        weights = self.query(hidden) @ letters.transpose(1, 2)
        weights = weights.masked_fill(attention.is_padding[:, None], -torch.inf)
        outputs = torch.cat([hidden, weights.softmax(dim=2) @ letters], dim=2)
        return outputs, self.emit(outputs), torch.cat(last)

    def label_segments(
        self, words: Tensor, ends: Tensor, vectors: Tensor | None, features: SegmentFeatures
    ) -> tuple[Tensor, Tensor, Tensor]:
        """`ends` has the decoder's output after each segment."""
        states = self._read_segments(words, ends, features.owners.words)
        return self.label(states, states[:, :0], vectors, features)

    def follow_gold(
        self, samples: Sequence[Sample], vectors: Tensor | None, features: SegmentFeatures
    ) -> Followed:
        words, spelt = self.read_words(vectors), self.predictor.spell(list_words(samples))
        start, memory = self.read_letters(words, self.to_tensors(spelt))
        ends, owners, loss = [], [], start.new_zeros(())
        for rows, targets in self.predictor.group_targets(list_segments(samples)):
            symbols, attention = self.to_tensors((targets, attend(spelt.layout.lengths, rows)))
            outputs, scores, _ = self.decode(symbols[:, :-1], start[:, rows], memory, attention)
            loss = loss + nn.functional.cross_entropy(
                scores.flatten(0, 1), symbols[:, 1:].flatten(), ignore_index=START, reduction="sum"
            )
            ends.append(outputs[symbols[:, :-1] == SEGMENT_END])
            owners.append(rows[(targets == SEGMENT_END).nonzero()[0]])
        order = self.to_tensors(numpy.concatenate(owners).argsort(kind="stable"))
        of_segments = self.to_tensors(features.owners.words)
        states = self._read_segments(words, take(torch.cat(ends), order), of_segments)
        return Followed(states, states[:, :0], loss)

    def _read_segments(self, words: Tensor, ends: Tensor, owners: Tensor) -> Tensor:
        return self.merge(torch.cat([ends, take(words, owners)], dim=1))
