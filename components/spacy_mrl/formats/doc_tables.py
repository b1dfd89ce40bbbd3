"""A Doc as the rows of a table, one a morpheme or one an entity."""

from collections.abc import Iterator, Sequence
from itertools import count

from spacy.tokens import Doc

from ..doc.exact_chars import get_exact_chars
from ..doc.morpheme import head_positions
from ..names.base_forms import find_base_form
from .written_words import Word

MORPHEME_COLUMNS = (
    *("document", "sentence", "token_id", "token", "id", "form", "lemma", "pos", "tag", "feats"),
    *("head", "dep", "entity", "start_char", "end_char"),
)
ENTITY_COLUMNS = ("document", "label", "base_form", "text", "start_char", "end_char")


def morpheme_rows(
    sentences: Sequence[Sequence[Word]], doc_id: str, offset: int, first: int
) -> Iterator[tuple[object, ...]]:
    """`offset` is the Doc's in its document, and `first` the number of its first sentence."""
    for sentence_id, sentence in enumerate(sentences, first):
        heads = head_positions([m for word in sentence for m in word.morphemes])
        positions = count()
        for token_id, word in enumerate(sentence, 1):
            for m, i in zip(word.morphemes, positions, strict=False):
                head = heads[i]
                yield (
                    *(doc_id, sentence_id, token_id, word.text, i + 1, m.form, m.lemma, m.pos),
                    *(m.tag, m.feats, "" if head is None else head + 1, m.dep, m.ent_tag),
                    *(offset + m.start_char, offset + m.end_char),
                )


def entity_rows(doc: Doc, doc_id: str, offset: int) -> Iterator[tuple[object, ...]]:
    """Each of `doc.ents`, at its exact letters."""
    text = doc.text
    for span in doc.ents:
        start, end = get_exact_chars(span)
        base_form = find_base_form(span) or ""
        yield doc_id, span.label_, base_form, text[start:end], offset + start, offset + end
