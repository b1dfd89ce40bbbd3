"""Turn a task's corpus into three DocBins, and count what is wrong with its gold data."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from wasabi import msg

from .steps import Step

if TYPE_CHECKING:
    from spacy.tokens import Doc

SPLITS = ("train", "dev", "test")


def corpus_path(task: str, split: str) -> Path:
    return Path("corpus", task, f"{split}.spacy")


def corpus_step(task: str, corpus: dict[str, Any], folder: Path, asset: Step) -> Step:
    def convert() -> dict[str, Any]:
        from ..formats.docbin import write_docbin
        from .corpus_files import read_splits

        facts = {}
        for split, docs in zip(SPLITS, read_splits(folder, corpus, SPLITS), strict=True):
            write_docbin(corpus_path(task, split), docs)
            facts[split] = describe_split(docs)
            counts = (f"{key.replace('_', ' ')} {n:,}" for key, n in facts[split].items() if n)
            msg.text(f"{split}: {', '.join(counts)}")
        return facts

    outputs = [corpus_path(task, split) for split in SPLITS]
    return Step(task, "convert", convert, lambda: corpus, needs=[asset], outputs=outputs)


def describe_split(docs: list["Doc"]) -> dict[str, int]:
    from spacy.parts_of_speech import IDS as UNIVERSAL_POS

    from ..doc.faults import count_broken_trees, count_ill_formed, gold_trees

    morphemes = [m for doc in docs for token in doc for m in token._.morphemes]
    n_entities = sum(len(doc._.morpheme_ents or doc.ents) for doc in docs)
    n_untagged = sum(not doc.has_annotation("ENT_IOB") for doc in docs)
    return {
        "sentences": len(docs),
        "tokens": sum(map(len, docs)),
        "morphemes": len(morphemes),
        "non_universal_pos": sum(morpheme.pos not in UNIVERSAL_POS for morpheme in morphemes),
        "entities": n_entities,
        "sentences_not_scored_for_entities": n_untagged if n_entities else 0,
        "ill_formed_tag_sequences": count_ill_formed(docs),
        "trees": sum(1 for _ in gold_trees(docs)),
        "broken_trees": count_broken_trees(docs),
    }
