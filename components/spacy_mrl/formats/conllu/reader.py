"""Read CoNLL-U: surface tokens become spaCy tokens, and syntactic words their morphemes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from spacy.tokens import Doc
from spacy.vocab import Vocab

from ...characters import is_blank
from ...doc.building import build_doc, neutral_vocab
from ...doc.entities import project_entities
from ...doc.entity_layers import set_entity_layers, set_inner_tags
from ...doc.exact_chars import get_exact_chars
from ...doc.morpheme import Morpheme
from ...doc.rule_matches import RuleMatch, note_rule_match
from ...doc.store.showing import show_morphemes
from ...doc.token_morphemes import get_morphemes, place_morphemes
from ...doc.words import word_tokens
from ...errors import FormatError, MrlError, at_line
from ..lines import Line, read_blocks
from .entities import find_entity_key, read_entities
from .fields import (
    ENTITY_KEY,
    INNER_ENTITY_KEY,
    LISTED_NAME_KEY,
    ORIGINAL_KEY,
    Extras,
    Row,
    comment_value,
    get_extras,
    get_token_misc,
    is_form_of,
    misc_value,
    remember_arcs,
    remember_entity_tags,
    set_extras,
    standard_text,
    unescape_spaces,
)
from .plus import find_entity_column, standard_blocks

_ID = re.compile(r"[0-9]{1,9}(?:[-.][0-9]{1,9})?")
_NUMBER = re.compile("[0-9]{1,9}")
_ENTITY_TAG = re.compile(r"O|[BIES]-.+")


@dataclass
class _SurfaceToken:
    row: Row
    """The range line, or the line of the token's only word."""
    last_id: int
    words: list[Row] = field(default_factory=list)
    empty_nodes: list[Row] = field(default_factory=list)


def read_conllu(
    path: str | Path,
    vocab: Vocab | None = None,
    *,
    encoding: str | None = None,
    tag_column: int | None = None,
) -> list[Doc]:
    """Read a file of CoNLL-U or CoNLL-U Plus as one Doc a sentence.

    The text is built from the tokens and their `SpaceAfter`, since `# text` can disagree with
    them. Entities are read from `biose=`, `Entity=` or `NER=` in MISC, or from a column of tags,
    which `tag_column` chooses if there are several. Pass `nlp.vocab` to use the Docs with `nlp`.
    """
    vocab = neutral_vocab() if vocab is None else vocab
    return list(parse_conllu(path, read_blocks(path, encoding), vocab, tag_column))


def parse_conllu(
    path: str | Path, blocks: Iterable[list[Line]], vocab: Vocab, tag_column: int | None = None
) -> Iterator[Doc]:
    comments: list[str] = []
    blocks = list(blocks)  # a sentence with no such key has no entities only if others have it
    column = find_entity_column(path, chain.from_iterable(blocks), tag_column)
    blocks = list(standard_blocks(path, blocks, entity_column=column))
    entity_key = find_entity_key(chain.from_iterable(blocks))
    for block in blocks:
        rows = []
        for number, text in block:
            if text.startswith("#"):
                comments.append(text)
            else:
                with at_line(path, number):
                    rows.append((number, _parse_row(text)))
        if rows:
            doc = _make_doc(vocab, _group_rows(path, rows), comments)
            if entity_key:
                _set_entities(doc, read_entities(path, rows, entity_key))
            yield doc
            comments = []


def sentence_comment(doc: Doc, key: str) -> str | None:
    """The value of a `# key = value` comment above a sentence that was read from CoNLL-U."""
    values = (comment_value(line, key) for line in get_extras(word_tokens(doc)[0]).comments)
    return next((value for value in values if value is not None), None)


def _group_rows(path: str | Path, rows: Sequence[tuple[int, Row]]) -> list[_SurfaceToken]:
    n_words = sum(row.id.isdigit() for _, row in rows)
    if not n_words:
        raise FormatError(path, rows[0][0], "this sentence has no words.")
    tokens: list[_SurfaceToken] = []
    next_id = 1
    for line, row in rows:
        if "." in row.id:
            continue
        first, is_range, last = row.id.partition("-")
        in_range = bool(tokens) and next_id <= tokens[-1].last_id
        if int(first) != next_id or (is_range and in_range):
            hint = " Is a blank line missing above it?" if first == "1" and not in_range else ""
            raise FormatError(path, line, f"expected word {next_id}, got {row.id}.{hint}")
        if is_range and not next_id <= int(last) <= n_words:
            cause = f"the range {row.id} doesn't fit a sentence of {n_words} words."
            raise FormatError(path, line, cause)
        if row.head != "_" and not (_NUMBER.fullmatch(row.head) and int(row.head) <= n_words):
            cause = f"expected a head from 0 to {n_words}, or _, got {row.head!r}."
            raise FormatError(path, line, cause)
        if not in_range:
            tokens.append(_SurfaceToken(row, int(last or first)))
        if not is_range:
            tokens[-1].words.append(row)
            next_id += 1
    for _, row in rows:
        if "." in row.id:
            after = int(row.id.partition(".")[0])
            next((t for t in tokens if after <= t.last_id), tokens[-1]).empty_nodes.append(row)
    return tokens


def _parse_row(text: str) -> Row:
    columns = text.rstrip(" \t").split("\t")
    if len(columns) != len(Row._fields):
        raise MrlError(f"expected 10 columns divided by tabs, got {len(columns)}.")
    row = Row(*columns)
    if not _ID.fullmatch(row.id):
        raise MrlError(f"expected an ID like 1, 1-2 or 1.1, got {row.id!r}.")
    if not row.form.strip():
        raise MrlError("the word is empty.")
    if row.feats not in ("_", "") and any(item.count("=") != 1 for item in row.feats.split("|")):
        raise MrlError(f"expected features like Gender=Fem|Number=Sing, got {row.feats!r}.")
    outer = misc_value(row.misc, ENTITY_KEY)
    for tag in [*([] if outer is None else [outer]), *_inner_tags(row)]:
        if not _ENTITY_TAG.fullmatch(tag):
            raise MrlError(f"expected a BIOSE tag such as B-ORG, got {tag!r}.")
    for key in ("SpacesBefore", "SpacesAfter"):
        if not is_blank(unescape_spaces(misc_value(row.misc, key) or "")):
            raise MrlError(f"{key} holds something other than white space.")
    if original := _original_form(row):
        return row._replace(form=standard_text(original) or "_")
    return row


def _make_doc(vocab: Vocab, tokens: list[_SurfaceToken], comments: list[str]) -> Doc:
    gaps = [unescape_spaces(misc_value(tokens[0].row.misc, "SpacesBefore") or "")]
    gaps += [_gap_after(token.row, is_last=token is tokens[-1]) for token in tokens]
    doc = build_doc(vocab, [_original_form(t.row) or t.row.form for t in tokens], gaps)
    is_enhanced = any(word.deps != "_" for token in tokens for word in token.words)
    for token, source in zip(word_tokens(doc), tokens, strict=True):
        place_morphemes(token, list(map(_make_morpheme, source.words)))
        set_inner_tags(token, list(map(_inner_tags, source.words)))
        range_row = source.row if "-" in source.row.id else Row("", "")
        extras = Extras(
            comments=tuple(comments) if source is tokens[0] else (),
            range_feats=range_row.feats,
            range_misc=range_row.misc,
            words=tuple((word.form, word.deps, word.misc) for word in source.words),
            empty_nodes=tuple(tuple(node) for node in source.empty_nodes),
        )
        set_extras(token, extras)
        if is_enhanced:
            remember_arcs(token)
    show_morphemes(doc)
    for span in doc.ents:
        if name := misc_value(get_token_misc(span[0]), LISTED_NAME_KEY):
            match = RuleMatch(phrase=unescape_spaces(name))
            note_rule_match(span[0], *get_exact_chars(span), span.label_, match)
    return doc


def _set_entities(doc: Doc, layers: list[list[str]]) -> None:
    set_entity_layers(doc, layers)
    entities, words = project_entities(doc), word_tokens(doc)
    unknown = [t for t in words if not all(m.ent_tag for m in get_morphemes(t))]
    inside = {token.i for span in entities for token in span}
    doc.set_ents(entities, missing=[doc[t.i : t.i + 1] for t in unknown if t.i not in inside])
    for token in words:
        remember_entity_tags(token)


def _original_form(row: Row) -> str:
    original = unescape_spaces(misc_value(row.misc, ORIGINAL_KEY) or "")
    return original if original and is_form_of(original, row.form) else ""


def _inner_tags(row: Row) -> list[str]:
    tags = misc_value(row.misc, INNER_ENTITY_KEY)
    return [] if tags is None else list(map(unescape_spaces, tags.split(",")))


def _gap_after(row: Row, *, is_last: bool) -> str:
    if (spaces := misc_value(row.misc, "SpacesAfter")) is not None:
        return unescape_spaces(spaces)
    return "" if is_last or misc_value(row.misc, "SpaceAfter") == "No" else " "


def _make_morpheme(row: Row) -> Morpheme:
    def value(column: str) -> str:
        return "" if column == "_" else column

    return Morpheme(
        form=row.form,
        lemma=row.lemma if row.form == "_" else value(row.lemma),
        pos=value(row.upos),
        tag=value(row.xpos),
        feats=value(row.feats),
        head=None if row.head == "_" else int(row.head),
        dep=value(row.deprel),
        id=int(row.id),
        ent_tag=unescape_spaces(misc_value(row.misc, ENTITY_KEY) or ""),
    )
