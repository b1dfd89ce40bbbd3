"""The decoder of Seker et al. (2022): read a token's letters, and write its segments."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from ....characters import fold_case
from ....doc.morpheme import Morpheme
from ....runtime.morphemes.affixes import AffixTable
from ....runtime.morphemes.edit_scripts import Forms
from ....runtime.morphemes.spelling_rules import mend_segments
from ....runtime.windows import batch_by_length
from ..layers import Gelu
from ..lstm import BiLstm
from ..network import Sample
from ..word_inputs import WordInput
from .labels import LabellingNetwork, forms_of

_CHAR_WIDTH = 48
_MAX_LETTERS = 32
"""A longer word is read at its two ends only, so it can't be written back and is kept whole."""
_GROUP_LETTERS = 1024
_START, _SEGMENT_END, _TOKEN_END, _UNKNOWN = range(4)
_N_SYMBOLS = 4

_State = tuple[Tensor, Tensor]


class Seq2SeqNetwork(LabellingNetwork):
    """A character BiLSTM, and a character LSTM that attends to it. Tokens are decoded together.

    A segment's labels come from the decoder's state once it has read that segment's end.
    """

    def __init__(self, spec: dict[str, Any], *, width: int) -> None:
        super().__init__(spec, state_width=2 * width, spelling_width=0, lemma_width=width)
        self.table = AffixTable(spec["segments"])
        self._ids = {char: i for i, char in enumerate(spec["characters"], _N_SYMBOLS)}
        self._letters = [" ", " ", " ", "\0", *spec["characters"]]
        self.words = WordInput(spec, 2 * width)
        self.symbols = nn.Embedding(len(self._letters), _CHAR_WIDTH)
        self.capitals = nn.Embedding(2, _CHAR_WIDTH)
        self.to_letters = nn.Linear(2 * width, _CHAR_WIDTH)
        self.encoder = BiLstm(2 * _CHAR_WIDTH, width)
        self.to_decoder = nn.Linear(6 * width, 2 * width)
        self.decoder = nn.LSTM(_CHAR_WIDTH, 2 * width, batch_first=True)
        self.query = nn.Linear(2 * width, 2 * width, bias=False)
        self.emit = nn.Sequential(
            nn.Linear(4 * width, width), Gelu(), nn.Linear(width, len(self._letters))
        )
        self.merge = nn.Sequential(nn.Linear(6 * width, 2 * width), Gelu(), nn.Dropout())

    @classmethod
    def learn_spec(cls, words: Sequence[str], gold: Sequence[Sequence[Morpheme]]) -> dict[str, Any]:
        pairs = list(zip(words, map(forms_of, gold), strict=True))
        texts = {text for word, forms in pairs for text in (word, *forms)}
        return super().learn_spec(words, gold) | {
            "characters": "".join(sorted({char for text in texts for char in fold_case(text)})),
            "segments": AffixTable.learn(pairs),
            "growth": max(sum(len(form) + 1 for form in forms) - len(w) for w, forms in pairs),
        }

    def loss(self, samples: Sequence[Sample]) -> Tensor:
        words = [word for sample in samples for word in sample.words]
        segments = [forms_of(analysis) for sample in samples for analysis in sample.gold]
        states, loss = self._follow(self._encode(words, self.words(samples)), segments)
        tags, counts = self.look_up_gold(samples)
        return loss + self.label_loss(samples, states, states[:, :0], tags, counts)

    def predict(self, samples: Sequence[Sample]) -> list[tuple[Morpheme, ...]]:
        words = [word for sample in samples for word in sample.words]
        encoded = self._encode(words, self.words(samples))
        segments = mend_segments(
            words,
            self._segment(words, encoded),
            lambda rows, texts: self._segment(texts, self._encode(texts, encoded.vectors[rows])),
            self.table.lexicon,
        )
        # A second pass, so that a token that fell back is labelled as it stands.
        states, _ = self._follow(encoded, segments)
        counts = self.tagger.look_up([form for forms in segments for form in forms])
        return self.label(samples, segments, states, states[:, :0], counts)

    def read_given(self, samples: Sequence[Sample], segments: Sequence[Forms]) -> Tensor:
        words = [word for sample in samples for word in sample.words]
        return self._follow(self._encode(words, self.words(samples)), segments)[0]

    def account_for(self, word: str, written: Forms) -> Forms:
        """What was written, in the word's own capitals, or the word if letters were made up."""
        if all(written) and "".join(written) == fold_case(word):
            ends = accumulate(map(len, written))
            return tuple(word[end - len(f) : end] for f, end in zip(written, ends, strict=True))
        patterns = (f for f in self.table.find(word) if tuple(map(fold_case, f)) == written)
        return next(patterns, (word,))

    def _segment(self, words: Sequence[str], encoded: "_Encoded") -> list[Forms]:
        return list(map(self.account_for, words, self._write(encoded)))

    def _encode(self, words: Sequence[str], vectors: Tensor) -> "_Encoded":
        clipped = list(map(_clip, words))
        lengths = list(map(len, clipped))
        letters = "".join(clipped)
        device = vectors.device
        sizes = torch.tensor(lengths, device=device)
        symbols = self.symbols(torch.tensor(self._number(letters), device=device))
        capitals = self.capitals(torch.tensor([int(c.isupper()) for c in letters], device=device))
        context = self.to_letters(vectors).repeat_interleave(sizes, dim=0)
        memory = self.encoder(torch.cat([symbols + capitals, context], dim=1), lengths)
        ends = sizes.cumsum(dim=0)
        start = self.to_decoder(torch.cat([vectors, memory[ends - sizes], memory[ends - 1]], dim=1))
        return _Encoded(vectors, start, memory, sizes)

    def _follow(self, encoded: "_Encoded", segments: Sequence[Forms]) -> tuple[Tensor, Tensor]:
        """Feed the decoder these segments: a state for each, and the loss of writing them."""
        targets = [
            [*(i for form in forms for i in (*self._number(_clip(form)), _SEGMENT_END)), _TOKEN_END]
            for forms in segments
        ]
        states, owners = [], []
        loss = encoded.start.new_zeros(())
        for group in batch_by_length(list(map(len, targets)), _GROUP_LETTERS):
            rows = encoded.sizes.new_tensor(group)
            padded = [torch.tensor([_START, *targets[i]]) for i in group]
            symbols = pad_sequence(padded, batch_first=True, padding_value=_START).to(rows)
            inputs, expected = symbols[:, :-1], symbols[:, 1:]
            outputs, _ = self._decode(inputs, encoded.first_state(rows), *encoded.letters(rows))
            is_real, is_end = expected != _START, inputs == _SEGMENT_END
            if self.training:
                scores = self.emit(outputs[is_real])
                loss = loss + nn.functional.cross_entropy(
                    scores, expected[is_real], reduction="sum"
                )
            states.append(outputs[is_end])
            owners.append(rows[:, None].expand_as(is_end)[is_end])
        in_order, order = torch.cat(owners).sort(stable=True)
        merged = self.merge(torch.cat([torch.cat(states)[order], encoded.vectors[in_order]], dim=1))
        return merged, loss

    def _write(self, encoded: "_Encoded") -> list[Forms]:
        """Decode greedily. A token that outgrows any in the treebank is given no forms."""
        written: list[Forms] = [()] * len(encoded.sizes)
        rows = torch.arange(len(written), device=encoded.sizes.device)
        limits = encoded.sizes + self.spec["growth"]
        memory, is_letter = encoded.letters(rows)
        state = encoded.first_state(rows)
        history = torch.full_like(rows, _START)[:, None]
        while len(rows):
            outputs, state = self._decode(history[:, -1:], state, memory, is_letter)
            history = torch.cat([history, self.emit(outputs).argmax(dim=2)], dim=1)
            has_ended = history[:, -1] == _TOKEN_END
            for row, ids in zip(rows[has_ended].tolist(), history[has_ended].tolist(), strict=True):
                written[row] = self._spell(ids[1:-1])
            goes_on = ~has_ended & (history.shape[1] - 1 <= limits[rows])
            rows, history, memory, is_letter = (
                part[goes_on] for part in (rows, history, memory, is_letter)
            )
            state = state[0][:, goes_on], state[1][:, goes_on]
        return written

    def _decode(
        self, inputs: Tensor, state: _State, memory: Tensor, is_letter: Tensor
    ) -> tuple[Tensor, _State]:
        hidden, state = self.decoder(self.symbols(inputs), state)
        weights = (self.query(hidden) @ memory.mT).masked_fill(~is_letter[:, None], -torch.inf)
        return torch.cat([hidden, weights.softmax(dim=2) @ memory], dim=2), state

    def _number(self, text: str) -> list[int]:
        return [self._ids.get(char, _UNKNOWN) for char in fold_case(text)]

    def _spell(self, ids: Sequence[int]) -> Forms:
        forms = [""]
        for i in ids:
            if i == _SEGMENT_END:
                forms.append("")
            else:
                forms[-1] += self._letters[i]
        return tuple(forms if forms[-1] else forms[:-1])


class _Encoded:
    """A batch of tokens as the character encoder has read them."""

    def __init__(self, vectors: Tensor, start: Tensor, memory: Tensor, sizes: Tensor) -> None:
        self.vectors = vectors
        self.start = start
        self.sizes = sizes
        self._memory = memory
        self._firsts = sizes.cumsum(dim=0) - sizes

    def first_state(self, rows: Tensor) -> _State:
        cell = self.start[rows][None]
        return cell.tanh(), cell

    def letters(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        """These tokens' letter states, padded, and which of them are real."""
        places = torch.arange(int(self.sizes[rows].max()), device=rows.device)
        is_letter = places < self.sizes[rows, None]
        return self._memory[(self._firsts[rows, None] + places) * is_letter], is_letter


def _clip(text: str) -> str:
    edge = _MAX_LETTERS // 2
    return text if len(text) <= _MAX_LETTERS else text[:edge] + text[-edge:]
