"""`span._.confidence`: the probability that a mention's span and label are both right."""

from spacy.tokens import Span

from .exact_chars import get_exact_chars
from .morpheme_doc import get_surface_token
from .store.chances import find_confidence


def get_confidence(span: Span, exact: tuple[int, int] | None = None) -> float | None:
    """`exact` is what `get_exact_chars` gives, if that is at hand."""
    if not len(span) or not span.label:
        return None
    start, end = exact or get_exact_chars(span)
    first, last = (get_surface_token(token) or token for token in (span[0], span[-1]))
    whole = first.doc[first.i : last.i + 1].text
    letters = start, whole[start - first.idx : end - first.idx]
    return find_confidence(first.doc, span.label_, letters, (first.idx, whole))
