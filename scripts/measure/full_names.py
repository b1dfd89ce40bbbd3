"""Pairwise precision and recall of `full_name`, within whole articles.

python -m scripts.measure.full_names dev|test PIPELINE...
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations

from spacy.language import Language
from spacy.tokens import Doc

from spacy_mrl.names.full_names import describe_entities
from spacy_mrl.studies.workflow.stages.score import load_with_cache

from .articles import Article, Labelled, read_articles
from .printing import print_record

Named = tuple[Labelled, str]


def name_found(doc: Doc, article: Article) -> Iterator[Named]:
    """Each labelled mention that one of the pipeline's overlaps, with that one's full name."""
    found = describe_entities(doc)
    for own in article.mentions:
        overlaps = [(min(e.end, own.end) - max(e.start, own.start), e.full_name) for e in found]
        size, name = max(overlaps, default=(0, ""))
        if size > 0:
            yield own, name


def score(nlp: Language, split: str) -> dict[str, dict[str, float]]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    articles = list(read_articles(nlp.lang or "", split))
    for article, doc in zip(articles, nlp.pipe(own.text for own in articles), strict=True):
        _count(counts, "found", list(name_found(doc, article)))
        doc._.morpheme_ents = [mention[:3] for mention in article.mentions]
        _count(counts, "given", list(name_found(doc, article)))
    return {
        group: {
            "mentions": own["mentions"],
            "precision": own["right"] / own["linked"],
            "recall": own["right"] / own["same"],
        }
        for group, own in counts.items()
    }


def _count(counts: dict[str, Counter[str]], spans: str, named: list[Named]) -> None:
    for kind, own in ("all", named), ("people", [pair for pair in named if pair[0].label == "PER"]):
        total = counts[f"{kind}, {spans}"]
        total["mentions"] += len(own)
        for (first, first_name), (second, second_name) in combinations(own, 2):
            is_same, is_linked = first.referent == second.referent, first_name == second_name
            total.update(same=int(is_same), linked=int(is_linked), right=int(is_same and is_linked))


def main(split: str, *models: str) -> None:
    print_record(scores={model: score(load_with_cache(model), split) for model in models})


if __name__ == "__main__":
    main(*sys.argv[1:])
