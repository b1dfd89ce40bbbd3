"""A Doc as the rows of a table, one a morpheme."""

from collections.abc import Iterator
from itertools import count

from spacy.tokens import Doc

from ..doc.morpheme import head_positions
from .written_words import written_sentences

COLUMNS = (
    *("document", "sentence", "token_id", "token", "id", "form", "lemma", "pos", "tag", "feats"),
    *("head", "dep", "entity", "start_char", "end_char"),
)


def morpheme_rows(doc: Doc, doc_id: str, offset: int) -> Iterator[tuple[object, ...]]:
    """Numbers count from 1 in their document or sentence. `offset` is the Doc's in its file."""
    for sentence_id, sentence in enumerate(written_sentences(doc), 1):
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
