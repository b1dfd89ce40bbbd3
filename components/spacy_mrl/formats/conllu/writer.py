"""Write a Doc as CoNLL-U, with a range line for each token of several morphemes."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spacy.tokens import Doc, Token

from ...doc.entity_layers import get_inner_tags
from ...doc.morpheme import Morpheme, head_positions
from ...doc.token_view import analyses, sentences
from ...doc.words import word_tokens
from ...files import json_sha256
from .fields import (
    ENTITY_KEY,
    INNER_ENTITY_KEY,
    Row,
    comment_value,
    escape_spaces,
    get_extras,
    misc_value,
    update_misc,
)

_BREAKS = re.compile(r"[\0\t\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")


class _Word(NamedTuple):
    token: Token
    morphemes: tuple[Morpheme, ...]
    before: str
    """White space and marks that open the Doc."""
    after: str
    ends_doc: bool

    @property
    def is_spaced(self) -> bool:
        return any(map(str.isspace, self.after))


def to_conllu(doc: Doc, *, doc_id: str | None = None) -> str:
    """The Doc as CoNLL-U, one block a sentence. A token without morphemes is written whole.

    A sentence that has no ID gets `doc_id` and its number. The default `doc_id` is a hash of the
    text, so that different Docs can be joined into one valid file.
    """
    text = doc.text
    prefix = "_".join(doc_id.split()) if doc_id else json_sha256(text)[:10]
    pairs = analyses(doc)
    words = {}
    for i, (token, morphemes) in enumerate(pairs):
        ends_doc = i + 1 == len(pairs)
        after = text[token.idx + len(token) : None if ends_doc else pairs[i + 1][0].idx]
        words[token.i] = _Word(token, morphemes, "" if i else text[: token.idx], after, ends_doc)
    grouped = [[words[token.i] for token in word_tokens(sent)] for sent in sentences(doc)]
    return "".join(
        "\n".join([*_comments(sentence, f"{prefix}-{number}"), *map(_format_row, _rows(sentence))])
        + "\n\n"
        for number, sentence in enumerate(filter(None, grouped), 1)
    )


def _comments(sentence: Sequence[_Word], sent_id: str) -> list[str]:
    text = "".join(word.token.text + (" " if word.is_spaced else "") for word in sentence).strip()
    text_line = f"# text = {_BREAKS.sub(' ', text)}"
    comments = [
        line if comment_value(line, "text") is None else text_line
        for line in get_extras(sentence[0].token).comments
    ]
    if all(comment_value(line, "sent_id") is None for line in comments):
        comments.append(f"# sent_id = {sent_id}")
    return comments if text_line in comments else [*comments, text_line]


def _rows(sentence: Sequence[_Word]) -> Iterator[Row]:
    morphemes = [morpheme for word in sentence for morpheme in word.morphemes]
    heads = head_positions(morphemes)
    # Enhanced dependencies name words by number, so they only hold for the sentence as read.
    is_as_read = all(morpheme.id == i for i, morpheme in enumerate(morphemes, 1))
    number = 0
    for word in sentence:
        extras = get_extras(word.token)
        forms = [morpheme.form for morpheme in word.morphemes]
        kept = [(deps, misc) for _, deps, misc in extras.words]
        if [form for form, _, _ in extras.words] != forms:
            kept = [("_", "_")] * len(forms)
        empty_nodes = [Row(*node) for node in extras.empty_nodes] if is_as_read else []
        yield from (node for node in empty_nodes if node.id.startswith("0."))
        if len(forms) > 1:
            yield Row(
                f"{number + 1}-{number + len(forms)}",
                word.token.text,
                feats=extras.range_feats,
                misc=_with_spacing(extras.range_misc, word),
            )
        inner_tags = get_inner_tags(word.token) or [()]
        for morpheme, (deps, misc), inner in zip(word.morphemes, kept, inner_tags, strict=True):
            head = heads[number]
            number += 1
            tags = {ENTITY_KEY: morpheme.ent_tag or None, INNER_ENTITY_KEY: ",".join(inner) or None}
            misc = update_misc(misc, tags)
            yield Row(
                id=str(number),
                form=morpheme.form if len(forms) > 1 else word.token.text,
                lemma=morpheme.lemma,
                upos=morpheme.pos,
                xpos=morpheme.tag,
                feats=morpheme.feats,
                head="_" if head is None else str(head + 1),
                deprel=morpheme.dep,
                deps=deps if is_as_read else "_",
                misc=misc if len(forms) > 1 else _with_spacing(misc, word),
            )
            yield from (node for node in empty_nodes if node.id.startswith(f"{number}."))


def _with_spacing(misc: str, word: _Word) -> str:
    usual_gap = "" if word.ends_doc else " "
    # What follows a Doc is known only if a file said so.
    is_joined = not word.is_spaced and (not word.ends_doc or misc_value(misc, "SpaceAfter") == "No")
    spacing = {
        "SpaceAfter": "No" if is_joined else None,
        "SpacesAfter": escape_spaces(word.after) if word.after not in ("", usual_gap) else None,
        "SpacesBefore": escape_spaces(word.before) or None,
    }
    return update_misc(misc, spacing)


def _format_row(row: Row) -> str:
    return "\t".join(_BREAKS.sub(" ", column) or "_" for column in row)
