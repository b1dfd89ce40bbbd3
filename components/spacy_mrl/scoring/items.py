"""What each test sentence adds to each score. Intervals and tests resample these counts."""

from collections import defaultdict

from spacy.scorer import PRFScore
from spacy.training import Example

from ..doc.token_morphemes import has_morphemes
from .aligned import count_aligned
from .categories import likeliest_category
from .multiset import add_multisets, count_morpheme_entities, count_multiset
from .spans import count_entity_spans


def count_example(example: Example) -> dict[str, list[int]]:
    """The right, the wrong and the missed, under each score's stem. The tokens must be gold."""
    gold, predicted = example.reference, example.predicted
    counts: dict[str, PRFScore] = defaultdict(PRFScore)
    counts["ents"] = sum(count_entity_spans([example]).values(), PRFScore())
    if gold.cats:
        expected, found = likeliest_category(gold), likeliest_category(predicted)
        add_multisets(counts["cats"], [expected], [found])
        for label in gold.cats:
            add_multisets(counts[f"cats/{label}"], {expected} & {label}, {found} & {label})
    if has_morphemes(gold):
        for count in (count_multiset, count_aligned, count_morpheme_entities):
            counts |= count([example])
        for name in ("pos", "tag"):
            known = [token.i for token in gold if getattr(token, name)]
            tags = ([(i, getattr(doc[i], name)) for i in known] for doc in (gold, predicted))
            add_multisets(counts[name], *tags)
    return {name: [c.tp, c.fp, c.fn] for name, c in counts.items() if len(c)}
