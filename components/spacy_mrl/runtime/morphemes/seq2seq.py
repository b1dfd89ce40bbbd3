"""The decoder of Seker et al. (2022): read a token's letters, and write its segments."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy

from ...characters import fold_case
from ..arrays import Array, Layout, lay_out, place_rows
from ..engine import Engine
from ..predictor import Spec
from ..samples import Sample, join_vectors, list_words
from ..windows import batch_by_length
from .affixes import AffixTable
from .edit_scripts import Forms
from .labelling import Analysed, LabellingPredictor
from .spelling_rules import mend_segments

START, SEGMENT_END, _TOKEN_END, _UNKNOWN = range(4)
N_SYMBOLS = 4
_MAX_LETTERS = 32
"""A longer word is read at its two ends only, so it can't be written back and is kept whole."""
_GROUP_LETTERS = 1024


class Spelt(NamedTuple):
    """A row a letter."""

    symbols: Array
    capitals: Array
    words: Array
    edges: Array
    """For each word, the rows of its first and last letters."""
    layout: Layout


class Encoded(NamedTuple):
    """Tokens as the character encoder has read them."""

    start: Array
    """The decoder's first state, as (2, token, width)."""
    memory: Array
    """A row a letter."""
    sizes: Array


class Attention(NamedTuple):
    """Which rows of the memory each token may attend to, as (token, letter)."""

    letters: Array
    is_padding: Array


class Seq2SeqPredictor(LabellingPredictor):
    """Tokens are decoded together. A segment's labels come from the state after its end."""

    def __init__(self, spec: Spec) -> None:
        super().__init__(spec)
        self.splits = AffixTable(self.spec["segments"])
        self._ids = {char: i for i, char in enumerate(spec["characters"], N_SYMBOLS)}
        self._letters = [" ", " ", " ", "\0", *spec["characters"]]

    @classmethod
    def pack(cls, spec: Spec) -> Spec:
        return super().pack(spec) | {"segments": AffixTable.pack(spec["segments"])}

    def spell(self, words: Sequence[str]) -> Spelt:
        clipped = list(map(_clip, words))
        letters, layout = "".join(clipped), lay_out(list(map(len, clipped)))
        ends = layout.lengths.cumsum()
        return Spelt(
            numpy.array(self._number(letters)),
            numpy.array([int(char.isupper()) for char in letters]),
            place_rows(layout.lengths)[0],
            numpy.column_stack([ends - layout.lengths, ends - 1]),
            layout,
        )

    def group_targets(self, segments: Sequence[Forms]) -> Iterator[tuple[Array, Array]]:
        """Tokens of like length, and the symbols that write their segments, padded by START."""
        targets = [
            [START, *(i for f in forms for i in (*self._number(_clip(f)), SEGMENT_END)), _TOKEN_END]
            for forms in segments
        ]
        for group in batch_by_length(list(map(len, targets)), _GROUP_LETTERS):
            width = len(targets[group[-1]])
            padded = [targets[i] + [START] * (width - len(targets[i])) for i in group]
            yield numpy.array(group), numpy.array(padded)

    def predict(self, engine: Engine, samples: Sequence[Sample]) -> list[Analysed]:
        words, vectors = list_words(samples), join_vectors(samples)
        (tokens,) = engine.run("read_words", vectors)
        encoded = self._encode(engine, tokens, words)
        segments = mend_segments(
            words,
            self._segment(engine, encoded, words),
            lambda rows, new: self._segment(engine, self._encode(engine, tokens[rows], new), new),
            self.splits.list_seen,
        )
        # A second pass, so that a token that fell back is labelled as it stands.
        ends, owners = [], []
        for rows, symbols in self.group_targets(segments):
            state, attention = encoded.start[:, rows], attend(encoded.sizes, rows)
            outputs, *_ = engine.run("decode", symbols, state, encoded.memory, attention)
            ends.append(outputs[symbols == SEGMENT_END])
            owners.append(rows[(symbols == SEGMENT_END).nonzero()[0]])
        in_order = numpy.concatenate(ends)[numpy.concatenate(owners).argsort(kind="stable")]
        features = self.describe_segments(samples, segments)
        scores = engine.run("label_segments", tokens, in_order, vectors, features)
        return self.label(engine, samples, segments, features, scores)

    def account_for(self, word: str, written: Forms) -> Forms:
        """What was written, in the word's own capitals, or the word if letters were made up."""
        if all(written) and "".join(written) == fold_case(word):
            ends = accumulate(map(len, written))
            return tuple(word[end - len(f) : end] for f, end in zip(written, ends, strict=True))
        patterns = (f for f in self.splits.find(word) if tuple(map(fold_case, f)) == written)
        return next(patterns, (word,))

    def _encode(self, engine: Engine, tokens: numpy.ndarray, words: Sequence[str]) -> Encoded:
        spelt = self.spell(words)
        start, memory = engine.run("read_letters", tokens, spelt)
        return Encoded(start, memory, spelt.layout.lengths)

    def _segment(self, engine: Engine, encoded: Encoded, words: Sequence[str]) -> list[Forms]:
        """Decode greedily. A token that outgrows any in the treebank is kept whole."""
        written: list[Forms] = [()] * len(words)
        rows, state = numpy.arange(len(words)), encoded.start
        history = numpy.full((len(words), 1), START)
        while len(rows):
            inputs = history[:, -1:], state, encoded.memory, attend(encoded.sizes, rows)
            _, scores, state = engine.run("decode", *inputs)
            history = numpy.hstack([history, scores.argmax(axis=2)])
            has_ended = history[:, -1] == _TOKEN_END
            for row, ids in zip(rows[has_ended].tolist(), history[has_ended].tolist(), strict=True):
                written[row] = self._read_out(ids[1:-1])
            fits = history.shape[1] - 1 <= encoded.sizes[rows] + self.spec["growth"]
            kept = numpy.flatnonzero(fits & ~has_ended)
            rows, history, state = rows[kept], history[kept], state[:, kept]
        return list(map(self.account_for, words, written))

    def _number(self, text: str) -> list[int]:
        return [self._ids.get(char, _UNKNOWN) for char in fold_case(text)]

    def _read_out(self, ids: Sequence[int]) -> Forms:
        forms = [""]
        for i in ids:
            if i == SEGMENT_END:
                forms.append("")
            else:
                forms[-1] += self._letters[i]
        return tuple(forms if forms[-1] else forms[:-1])


def attend(sizes: numpy.ndarray, rows: numpy.ndarray) -> Attention:
    """For some of the tokens that have this many letters."""
    steps = numpy.arange(sizes[rows].max())
    is_padding = steps >= sizes[rows, None]
    return Attention(((sizes.cumsum() - sizes)[rows, None] + steps) * ~is_padding, is_padding)


def _clip(text: str) -> str:
    edge = _MAX_LETTERS // 2
    return text if len(text) <= _MAX_LETTERS else text[:edge] + text[-edge:]
