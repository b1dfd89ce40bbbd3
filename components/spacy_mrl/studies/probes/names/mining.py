"""Collect the lines of a corpus that hold listed names, and count the names."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from ....formats.name_lists import Name
from ....formats.seen import remembering
from ....text.normalisation import sentence_key
from ...results.records import Mined
from .frequencies import write_frequencies
from .matcher import NameMatcher
from .sentences import Sentence, write_sentences


def frequencies_path(sentences: Path) -> Path:
    return sentences.with_suffix(".frequencies.tsv")


def mine(lines: Iterable[str], names: Sequence[Name], output: Path, *, fold: bool = False) -> Mined:
    """Write the distinct sentences, and the frequencies beside them. Returns the counts."""
    matcher = NameMatcher(names, fold=fold)
    return collect(find_sentences(lines, matcher), names, matcher, output)


def find_sentences(lines: Iterable[str], matcher: NameMatcher) -> Iterator[Sentence]:
    for line in lines:
        text = unicodedata.normalize("NFC", line)
        if mentions := matcher.find(text):
            yield Sentence(text, tuple(mentions))


def collect(
    sentences: Iterable[Sentence], names: Sequence[Name], matcher: NameMatcher, output: Path
) -> Mined:
    """The part of `mine` that must see every sentence. `matcher` has the other counts."""
    totals = Counter(sentences=0, duplicates=0)
    counts: dict[str, Counter[str]] = {name.name: Counter() for name in names}

    def distinct(is_new: Callable[[bytes], bool]) -> Iterator[Sentence]:
        for sentence in sentences:
            is_first = is_new(sentence_key(sentence.text))
            totals["sentences" if is_first else "duplicates"] += 1
            if is_first:
                for mention in sentence.mentions:
                    counts[mention.name][mention.case] += 1
                yield sentence

    with remembering() as is_new:
        write_sentences(output, distinct(is_new))
    sought = [name for name in names if name not in matcher.left_out]
    write_frequencies(frequencies_path(output), sought, counts)
    return Mined(
        lines=matcher.n_lines,
        sentences=totals["sentences"],
        duplicates=totals["duplicates"],
        mentions=sum(found.total() for found in counts.values()),
        names_found=sum(map(bool, counts.values())),
        names_left_out=[name.name for name in matcher.left_out],
        passed_over=matcher.passed_over,
    )
