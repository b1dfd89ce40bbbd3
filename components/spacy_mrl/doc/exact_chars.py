"""Where a token's or a span's own letters are in the text."""

from collections.abc import Sequence

from spacy.tokens import Span, Token

from .biose import tags_to_spans
from .morpheme import Morpheme
from .morpheme_doc import get_source_chars
from .store.access import find_layer
from .store.layer import expose
from .store.projection import count_prefixes, count_suffixes
from .words import word_tokens


def get_token_chars(token: Token) -> tuple[int, int]:
    return get_source_chars(token) or (token.idx, token.idx + len(token))


def get_exact_chars(span: Span) -> tuple[int, int]:
    if len(span) and (first := get_source_chars(span[0])):
        return first[0], get_token_chars(span[-1])[1]
    if morphemes := own_morphemes(span):
        return morphemes[0].start_char, morphemes[-1].end_char
    return span.start_char, span.end_char


def own_morphemes(span: Span) -> Sequence[Morpheme]:
    """Those of the entity that a labelled span stands for, or else all but its outer affixes."""
    words, layer = word_tokens(span), find_layer(span)
    analyses = [expose(layer.analyses[word.i], word.idx) for word in words] if layer else []
    if not layer or not analyses or not all(analyses):
        return []
    morphemes = [morpheme for analysis in analyses for morpheme in analysis]
    if not span.label or len(analyses[0]) == len(analyses[-1]) == 1:
        return morphemes
    last_token = len(morphemes) - len(analyses[-1])
    for tags in layer.read_tags(word.i for word in words):
        for start, end, label in tags_to_spans(tags):
            if label == span.label_ and start < len(analyses[0]) and end > last_token:
                return morphemes[start:end]
    return morphemes[count_prefixes(analyses[0]) : len(morphemes) - count_suffixes(analyses[-1])]
