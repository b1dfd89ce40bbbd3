"""Turn a task's corpus into three DocBins, and count what is wrong with its gold data."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import JsonValue
from spacy.parts_of_speech import IDS as UNIVERSAL_POS
from spacy.tokens import Doc
from wasabi import msg

from ....doc.entities import get_morpheme_ents
from ....doc.faults import count_broken_trees, count_ill_formed, gold_trees
from ....doc.token_morphemes import list_morphemes
from ....formats.docbin import write_docbin
from ...results.records import CorpusInfo, Record, SplitCounts
from ..project import CORPORA, SPLITS
from ..steps import Step
from ..variables import Stage
from .assets import FetchAsset, LocalFiles


@dataclass(eq=False)
class ConvertCorpus(Step[dict[str, SplitCounts]]):
    earliest_stage, code = Stage.CONVERT, ("studies/workflow/excerpts", "studies/workflow/tasks")

    source: FetchAsset | LocalFiles
    read: Callable[[Path, str], Iterable[list[Doc]]]
    """Gives the splits, from the source's folder and the fold."""
    layout: JsonValue
    """The settings that `read` goes by."""
    fold: str
    other_sources: list[FetchAsset] = field(default_factory=list)
    segmenter: Step[Any] | None = None
    """What `read` needs to have been trained."""

    def path(self, split: str) -> Path:
        return CORPORA / self.name / f"{split}.spacy"

    @property
    def outputs(self) -> list[Path]:
        return list(map(self.path, SPLITS))

    def work(self) -> dict[str, SplitCounts]:
        counts = {}
        for split, docs in zip(SPLITS, list(self.read(self.source.folder, self.fold)), strict=True):
            write_docbin(self.path(split), docs)
            counts[split] = count_split(docs)
            msg.text(f"{split}: {describe_counts(counts[split])}")
        return counts

    def describe(self) -> CorpusInfo:
        sources = [step.facts for step in (self.source, *self.other_sources)]
        return CorpusInfo(
            name=sources[0].name,
            credit="; ".join(source.credit for source in sources),
            licence="; ".join(dict.fromkeys(source.licence for source in sources)),
            files={name: mark for source in sources for name, mark in source.files.items()},
            splits=self.facts,
        )


def describe_counts(counts: Record) -> str:
    return ", ".join(f"{key.replace('_', ' ')} {n:,}" for key, n in counts if n)


def count_split(docs: Sequence[Doc]) -> SplitCounts:
    morphemes = [m for doc in docs for own in list_morphemes(doc) for m in own]
    n_entities = sum(len(get_morpheme_ents(doc) or doc.ents) for doc in docs)
    n_untagged = sum(not doc.has_annotation("ENT_IOB") for doc in docs)
    return SplitCounts(
        sentences=len(docs),
        tokens=sum(map(len, docs)),
        morphemes=len(morphemes),
        non_universal_pos=sum(morpheme.pos not in UNIVERSAL_POS for morpheme in morphemes),
        entities=n_entities,
        sentences_not_scored_for_entities=n_untagged if n_entities else 0,
        ill_formed_tag_sequences=count_ill_formed(docs),
        trees=sum(1 for _ in gold_trees(docs)),
        broken_trees=count_broken_trees(docs),
    )
