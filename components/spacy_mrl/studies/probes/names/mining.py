"""Collect the lines of a corpus that hold listed names, and count the names."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import astuple
from functools import partial
from itertools import chain
from pathlib import Path

from tqdm import tqdm
from wasabi import msg

from ....about import __version__
from ....annotate.cluster import Cluster, Writer
from ....errors import MrlError
from ....files import json_sha256, protect_inputs
from ....formats.documents import TextReader
from ....formats.json_lines import read_json_lines, write_json_lines
from ....formats.name_lists import Name, read_names
from ....formats.output import SENTENCES, check_output
from ....formats.seen import remembering
from ....text.normalisation import sentence_key
from ...results.records import Mined
from .lists import write_frequencies
from .matcher import NameMatcher
from .sentences import Sentence, read_sentences, write_sentences


def mine_files(
    corpora: Sequence[Path],
    names: Path | None,
    output: Path,
    reader: TextReader,
    cluster: Cluster | None,
    *,
    fold: bool,
) -> None:
    """Mine them, here or on a cluster, and say what was found."""
    protect_inputs([*corpora, names], output, table := name_frequencies(output))
    check_output(output, SENTENCES)
    listed = read_names(names, encoding=reader.encoding)
    if cluster:
        found = _mine_on_cluster(cluster, corpora, listed, output, reader, fold)
    else:
        lines = chain.from_iterable(map(reader.paragraphs, corpora))
        found = mine(tqdm(lines, unit=" lines", disable=None), listed, output, fold=fold)
    if found.names_left_out:
        msg.warn(f"Left out, as mostly other words or names: {', '.join(found.names_left_out)}")
    for cause, count in found.passed_over.items():
        msg.warn(f"Passed over {count:,} matches, each {cause}")
    msg.good(
        f"Saved {found.sentences:,} of {found.lines:,} lines to {output}, without "
        f"{found.duplicates:,} duplicates",
        f"{found.mentions:,} mentions of {found.names_found:,} names are counted in {table}",
    )


def mine(
    lines: Iterable[str],
    names: Sequence[Name],
    output: Path,
    *,
    fold: bool = False,
    most_of_one_name: int | None = None,
) -> Mined:
    """Write the distinct sentences, and the frequencies beside them. Returns the counts."""
    matcher = NameMatcher(names, fold=fold)
    return _collect(find_sentences(lines, matcher), names, matcher, output, most_of_one_name)


def name_frequencies(sentences: Path) -> Path:
    return sentences.with_suffix(".frequencies.tsv")


def find_sentences(lines: Iterable[str], matcher: NameMatcher) -> Iterator[Sentence]:
    for line in lines:
        text = unicodedata.normalize("NFC", line)
        if mentions := matcher.find(text):
            yield Sentence(text, tuple(mentions))


def _collect(
    sentences: Iterable[Sentence],
    names: Sequence[Name],
    matcher: NameMatcher,
    output: Path,
    most: int | None = None,
) -> Mined:
    """The part of `mine` that must see every sentence. `matcher` has the other counts.

    A sentence whose names have all been met more than `most` times is counted, but not written.
    """
    totals = Counter(sentences=0, duplicates=0)
    counts: dict[str, Counter[str]] = {name.name: Counter() for name in names}

    def distinct(is_new: Callable[[bytes], bool]) -> Iterator[Sentence]:
        for sentence in sentences:
            is_first = is_new(sentence_key(sentence.text))
            totals["duplicates"] += not is_first
            if is_first:
                for mention in sentence.mentions:
                    counts[mention.name][mention.case] += 1
                if not most or any(counts[m.name].total() <= most for m in sentence.mentions):
                    totals["sentences"] += 1
                    yield sentence
        if not matcher.n_lines:
            raise MrlError("The input has no text, so nothing was written.")

    with remembering() as is_new:
        write_sentences(output, distinct(is_new))
    sought = [name for name in names if name not in matcher.left_out]
    write_frequencies(name_frequencies(output), sought, counts)
    return Mined(
        lines=matcher.n_lines,
        sentences=totals["sentences"],
        duplicates=totals["duplicates"],
        mentions=sum(found.total() for found in counts.values()),
        names_found=sum(map(bool, counts.values())),
        names_left_out=[name.name for name in matcher.left_out],
        passed_over=matcher.passed_over,
    )


def _mine_on_cluster(
    cluster: Cluster,
    corpora: Sequence[Path],
    names: Sequence[Name],
    output: Path,
    reader: TextReader,
    fold: bool,
) -> Mined:
    """A shard a file. The shards stay beside the output, for a later run over more files."""
    if stream := next((path for path in corpora if not path.is_file()), None):
        raise MrlError(f"With --ray, each corpus must be a file, and {stream} is not.")
    settings = json_sha256([__version__, list(map(astuple, names)), fold, astuple(reader)])
    folder = output.with_suffix(".shards")
    folder.mkdir(parents=True, exist_ok=True)
    shards = []
    for path in corpora:
        state = [settings, str(path.resolve()), path.stat().st_size, path.stat().st_mtime_ns]
        shards.append(folder / f"{json_sha256(state)[:16]}.jsonl")
    load = partial(_load_writer, names, fold, reader)
    cluster.write_shards(dict(zip(shards, corpora, strict=True)), load)
    matcher = NameMatcher(names, fold=fold)
    for shard in shards:
        (tally,) = read_json_lines(shard.with_suffix(".tally"), ["lines", "passed_over"])
        matcher.n_lines += tally["lines"]
        matcher.passed_over.update(tally["passed_over"])
    return _collect(chain.from_iterable(map(read_sentences, shards)), names, matcher, output)


def _load_writer(names: Sequence[Name], fold: bool, reader: TextReader) -> Writer:
    matcher = NameMatcher(names, fold=fold)

    def write(source: Path, shard: Path) -> None:
        def sentences() -> Iterator[Sentence]:
            matcher.n_lines, matcher.passed_over = 0, Counter()
            yield from find_sentences(reader.paragraphs(source), matcher)
            tally = {"lines": matcher.n_lines, "passed_over": matcher.passed_over}
            write_json_lines(shard.with_suffix(".tally"), [tally])

        write_sentences(shard, sentences())

    return write
