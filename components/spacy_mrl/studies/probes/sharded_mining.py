"""Mine the files of a corpus on a cluster, a shard a file."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import astuple
from functools import partial
from itertools import chain
from pathlib import Path

from ...about import __version__
from ...annotate.cluster import Cluster, Writer
from ...errors import MrlError
from ...files import json_sha256
from ...formats.documents import TextReader
from ...formats.json_lines import read_json_lines, write_json_lines
from ...formats.name_lists import Name
from ..results.records import Mined
from .names.matcher import NameMatcher
from .names.mining import collect, find_sentences
from .names.sentences import Sentence, read_sentences, write_sentences


def mine_on_cluster(
    cluster: Cluster,
    corpora: Sequence[Path],
    names: Sequence[Name],
    output: Path,
    *,
    fold: bool,
    reader: TextReader,
) -> Mined:
    """As `mine`. The shards stay beside the output, for a later run over more files."""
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
    return collect(chain.from_iterable(map(read_sentences, shards)), names, matcher, output)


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
