"""The morphemes of one Doc, beside the token attributes that they were last in step with."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any
from zlib import crc32

import numpy
import srsly
from spacy import attrs

from ...errors import check_format
from ..morpheme import Analysis, Morpheme, make_morpheme
from . import storage

_NAMES = "IDX LENGTH ORTH SENT_START ENT_IOB ENT_TYPE LEMMA POS TAG MORPH HEAD DEP"
ATTRIBUTES: Any = [int(attrs.IDS[name]) for name in _NAMES.split()]
"""The columns of a view. They are part of the stored format."""
IDX, LENGTH, ORTH, SENT_START, ENT_IOB, ENT_TYPE, LEMMA, POS, TAG, MORPH, HEAD, DEP = range(12)
PLACE, ENTITY, TAGS, ARC = slice(0, 3), slice(4, 6), slice(6, 10), slice(10, 12)
_SENTENCE_MARKS = {None: 0, True: 1, False: 2**64 - 1}  # spaCy's arrays are unsigned

NESTING = "\x1f"
"""In a layer, a morpheme's `ent_tag` goes on with the tags of nested entities, each after this."""
UNANALYSED = (Morpheme(""),)
"""Stands for a word that has no morphemes, wherever they are counted."""


def read_row(token: Any) -> list[int]:
    """One row of a view, in a fraction of the time that `Span.to_array` takes."""
    return [
        *(token.idx, len(token), token.orth, _SENTENCE_MARKS[token.is_sent_start]),
        *(token.ent_iob, token.ent_type, token.lemma, token.pos, token.tag, token.morph.key),
        *((token.head.i - token.i) % 2**64, token.dep),
    ]


def read_rows(tokens: Iterable[Any]) -> Any:
    return numpy.array(list(map(read_row, tokens)), dtype=numpy.uint64)


class Layer:
    """It lives in `Doc.user_data`, and becomes a record of primitives when it is copied or saved.

    Nothing tells us of an edit to a token, so `view` has the tokens as they were. Where they
    differ from it now, they have been edited.
    """

    def __init__(self, view: Any, pending: Callable[[], list[Analysis]] | None = None) -> None:
        self.view = view
        self.pending = pending
        """Makes the analyses when they are first read, which most Docs never need."""
        self.key = ("._.", storage.MORPHEMES, 0, crc32(view[:, ORTH].tobytes()))
        """Its end keeps it apart from another layer that cutting and joining shift to its start."""
        self._analyses: list[Analysis] = [] if pending else [()] * len(view)
        self._bounds: list[int] = []

    @property
    def analyses(self) -> list[Analysis]:
        """One for each token, with offsets from the start of that token."""
        if self.pending:
            self._analyses, self.pending = self.pending(), None
        return self._analyses

    def replace_view(self, view: Any) -> None:
        self.view, self._bounds = view, []

    def find_sentence(self, i: int) -> tuple[int, int]:
        if not self._bounds:
            starts = numpy.flatnonzero(self.view[1:, SENT_START] == 1) + 1
            self._bounds = [0, *starts.tolist(), len(self.view)]
        after = bisect_right(self._bounds, i)
        return self._bounds[after - 1], self._bounds[after]

    def read_tags(self, words: Iterable[int]) -> list[list[str]]:
        """Entity tags in layers, the outermost first. A word without morphemes has one ""."""
        analyses = self.analyses
        tags = [morpheme.ent_tag for i in words for morpheme in analyses[i] or UNANALYSED]
        if NESTING not in "".join(tags):
            return [tags]
        rows = [tag.split(NESTING) for tag in tags]
        return [
            [row[depth] if depth < len(row) else row[0] and "O" for row in rows]
            for depth in range(max(map(len, rows)))
        ]

    def write_tags(self, words: Iterable[int], layers: Sequence[Sequence[str]]) -> None:
        analyses = self.analyses
        tags = iter(layers[0]) if len(layers) == 1 else map(nest_tags, zip(*layers, strict=True))
        for i in words:
            own = list(islice(tags, len(analyses[i]) or 1))
            if analyses[i] and own != [morpheme.ent_tag for morpheme in analyses[i]]:
                analyses[i] = retag(analyses[i], own)

    def list_owners(self, words: Iterable[int]) -> list[int]:
        """The token of each of the tags that `read_tags` gives."""
        analyses = self.analyses
        return [i for i in words for _ in analyses[i] or UNANALYSED]

    def to_record(self, tokens: slice = slice(None)) -> tuple[Any, ...]:
        rows = [list(map(tuple, analysis)) for analysis in self.analyses[tokens]]
        return storage.FORMAT_VERSION, "", (self.view[tokens].astype("<u8").tobytes(), rows)

    @classmethod
    def from_record(cls, record: Any) -> "Layer":
        version, _, payload = record.to_record() if isinstance(record, Layer) else record
        check_format("This Doc", version, storage.FORMAT_VERSION)
        view = numpy.frombuffer(payload[0], "<u8").reshape(-1, len(ATTRIBUTES)).astype(numpy.uint64)
        return cls(view, lambda: [tuple(map(make_morpheme, rows)) for rows in payload[1]])

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (self.to_record(),)


def expose(analysis: Analysis, start: int = 0) -> Analysis:
    """As users see a layer's morphemes: at the token's `start`, with the outermost tag alone."""
    return tuple(
        [
            make_morpheme((*m[:7], m[7] + start, m[8] + start, m[9], m[10].partition(NESTING)[0]))
            for m in analysis
        ]
    )


def retag(analysis: Analysis, tags: Iterable[str]) -> Analysis:
    return tuple([make_morpheme((*m[:-1], tag)) for m, tag in zip(analysis, tags, strict=True)])


def nest_tags(tags: Sequence[str]) -> str:
    return NESTING.join((tags[0], *trim_tags(tags[1:])))


def trim_tags(tags: Sequence[str]) -> tuple[str, ...]:
    return tuple(tags[: max((i for i, t in enumerate(tags, 1) if t not in ("O", "")), default=0)])


def _encode(value: Any, chain: Callable[[Any], Any] | None = None) -> Any:
    if isinstance(value, Layer):
        return value.to_record()
    return chain(value) if chain else value


srsly.msgpack_encoders.register("spacy_mrl", func=_encode)
