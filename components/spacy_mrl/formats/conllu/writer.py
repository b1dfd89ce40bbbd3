"""Write a Doc as CoNLL-U, with a range line for each token of several morphemes."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from spacy.tokens import Doc

from ...doc.morpheme import head_positions
from ...doc.rule_matches import get_listed_name
from ...doc.trees import mend_tree
from ...files import json_sha256
from ..written_words import Word, written_sentences
from .entities import BRACKETS_KEY, TAG_KEYS
from .fields import (
    ENTITY_KEY,
    INNER_ENTITY_KEY,
    LISTED_NAME_KEY,
    ORIGINAL_KEY,
    Row,
    comment_value,
    escape_spaces,
    escape_value,
    get_extras,
    get_tags_as_read,
    has_same_arcs,
    join_inner_tags,
    join_tags,
    misc_value,
    standard_text,
    update_misc,
)

_NO_CHARACTERS = re.compile(r"[\s\0]+")
_LAST_MARKS = re.compile(r"(?<=\s)\S*\Z")


class _Spacing(NamedTuple):
    form: str
    """The word with the invisible marks beside it, which UD's scorer counts as text."""
    before: str
    """White space and marks that open the Doc."""
    after: str
    ends_doc: bool

    @property
    def is_spaced(self) -> bool:
        return any(map(str.isspace, self.after))


_Sentence = Sequence[tuple[Word, _Spacing]]


def to_conllu(doc: Doc, *, doc_id: str | None = None) -> str:
    """The Doc as CoNLL-U, one block a sentence. A token without morphemes is written whole.

    A sentence that has no ID gets `doc_id` and its number. The default `doc_id` is a hash of the
    text, so that different Docs can be joined into one valid file.
    """
    prefix = "_".join(doc_id.split()) if doc_id else json_sha256(doc.text)[:10]
    return conllu_blocks(doc, written_sentences(doc), prefix, 1)


def conllu_blocks(doc: Doc, sentences: Sequence[Sequence[Word]], prefix: str, first: int) -> str:
    spacings = _find_spacings(doc.text, sentences)
    lines: list[str] = []
    for number, words in enumerate(sentences, first):
        sentence = list(zip(words, spacings, strict=False))
        lines += map(str.rstrip, _comments(sentence, f"{prefix}-{number}"))
        lines += map(_join_cells, _rows(sentence))
        lines.append("")
    return "".join(line + "\n" for line in lines)


def _join_cells(row: Row) -> str:
    return "\t".join(cell or "_" for cell in [*map(standard_text, row[:-1]), row.misc.strip()])


def _find_spacings(text: str, sentences: Sequence[Sequence[Word]]) -> Iterator[_Spacing]:
    """A mark goes with the word before it, unless it touches only the next one of its sentence."""
    words = [word for sentence in sentences for word in sentence]
    sentence_ends = set(accumulate(map(len, sentences)))
    opening = text[: words[0].start] if words else ""
    for i, word in enumerate(words):
        ends_doc = i + 1 == len(words)
        after = text[word.end : None if ends_doc else words[i + 1].start]
        last_marks = None if i + 1 in sentence_ends else _LAST_MARKS.search(after)
        cut = last_marks.start() if last_marks else len(after)
        marks = [_NO_CHARACTERS.sub("", gap) for gap in (opening, after[:cut])]
        form = standard_text(word.text.join(marks)) or "_"
        yield _Spacing(form, "" if i else opening, after, ends_doc)
        opening = after[cut:]


def _comments(sentence: _Sentence, sent_id: str) -> list[str]:
    forms = (spacing.form + " " * spacing.is_spaced for _, spacing in sentence)
    text_line = standard_text(f"# text = {''.join(forms)}")
    comments = [
        line if comment_value(line, "text") is None else text_line
        for line in get_extras(sentence[0][0].token).comments
    ]
    if all(comment_value(line, "sent_id") is None for line in comments):
        comments.append(f"# sent_id = {sent_id}")
    return comments if text_line in comments else [*comments, text_line]


def _rows(sentence: _Sentence) -> Iterator[Row]:
    words = [word for word, _ in sentence]
    is_as_read = _is_as_read(words)
    arcs = _arcs(words, mend=not is_as_read)
    has_tags_as_read = all(map(_has_tags_as_read, words))
    number = 0
    for word, spacing in sentence:
        extras, size = get_extras(word.token), len(word.morphemes)
        kept = [(deps, misc) for _, deps, misc in extras.words if _has_forms_as_read(word)]
        empty_nodes = [Row(*node) for node in extras.empty_nodes] if is_as_read else []
        yield from (node for node in empty_nodes if node.id.startswith("0."))
        is_stale = not has_tags_as_read and get_tags_as_read(word.token) is not None
        stale = dict.fromkeys([BRACKETS_KEY, *TAG_KEYS] if is_stale else [])
        if size > 1:
            misc = _surface_misc(update_misc(extras.range_misc, stale), word, spacing)
            ids = f"{number + 1}-{number + size}"
            yield Row(ids, spacing.form, feats=extras.range_feats, misc=misc)
        parts = zip(word.morphemes, kept or [("_", "_")] * size, word.inner_tags, strict=True)
        for morpheme, (deps, misc), inner in parts:
            head, deprel = arcs[number]
            number += 1
            tags = {
                ENTITY_KEY: escape_value(morpheme.ent_tag) or None,
                INNER_ENTITY_KEY: join_inner_tags(inner) or None,
            }
            misc = misc if has_tags_as_read else update_misc(misc, stale | tags)
            yield Row(
                id=str(number),
                form=morpheme.form if size > 1 else spacing.form,
                lemma=morpheme.lemma,
                upos=morpheme.pos,
                xpos=morpheme.tag,
                feats=_sort_features(morpheme.feats),
                head=head,
                deprel=deprel,
                deps=deps if is_as_read else "_",
                misc=misc if size > 1 else _surface_misc(misc, word, spacing),
            )
            yield from (node for node in empty_nodes if node.id.startswith(f"{number}."))


def _is_as_read(words: Sequence[Word]) -> bool:
    """Enhanced dependencies hold only for the words and the tree that a file gave them with."""
    ids = [morpheme.id for word in words for morpheme in word.morphemes]
    return (
        ids == list(range(1, len(ids) + 1))
        and all(_has_forms_as_read(word) and has_same_arcs(word.token) for word in words)
        and all((m.head or 0) <= len(ids) for word in words for m in word.morphemes)
    )


def _has_tags_as_read(word: Word) -> bool:
    tags = join_tags([morpheme.ent_tag for morpheme in word.morphemes], word.inner_tags)
    return _has_forms_as_read(word) and tags == get_tags_as_read(word.token)


def _has_forms_as_read(word: Word) -> bool:
    return [form for form, _, _ in get_extras(word.token).words] == [m.form for m in word.morphemes]


def _arcs(words: Sequence[Word], *, mend: bool) -> list[tuple[str, str]]:
    """A sentence that was cut out of a parse, or joined to another, is mended into one tree."""
    morphemes = [morpheme for word in words for morpheme in word.morphemes]
    heads = head_positions(morphemes)
    deprels = [morpheme.dep for morpheme in morphemes]
    if mend and any(morpheme.head is not None for morpheme in morphemes):
        if -1 not in heads and None in heads:
            heads[heads.index(None)] = -1
        heads = list(mend_tree(heads))
        deprels = [
            "root" if head == -1 else "dep" if deprel.lower() in ("", "root") else deprel
            for head, deprel in zip(heads, deprels, strict=True)
        ]
    pairs = zip(heads, deprels, strict=True)
    return [("_" if head is None else str(head + 1), deprel) for head, deprel in pairs]


def _sort_features(feats: str) -> str:
    """UD's order takes no account of case, and spaCy's does."""
    items = [item.partition("=") for item in feats.split("|")]
    if not all(name[:1].isupper() for name, _, _ in items):  # another scheme's, in its own order
        return feats
    ordered = (k + sign + ",".join(sorted(v.split(","), key=str.lower)) for k, sign, v in items)
    return "|".join(sorted(ordered, key=str.lower))


def _surface_misc(misc: str, word: Word, gap: _Spacing) -> str:
    usual_gap = "" if gap.ends_doc else " "
    # What follows a Doc is known only if a file said so.
    is_joined = not gap.is_spaced and (not gap.ends_doc or misc_value(misc, "SpaceAfter") == "No")
    values = {
        "SpaceAfter": "No" if is_joined else None,
        "SpacesAfter": escape_spaces(gap.after) if gap.after not in ("", usual_gap) else None,
        "SpacesBefore": escape_spaces(gap.before) or None,
        LISTED_NAME_KEY: escape_value(get_listed_name(word.token)) or None,
        ORIGINAL_KEY: escape_spaces(word.text) if gap.form != word.text else None,
    }
    return update_misc(misc, values)
