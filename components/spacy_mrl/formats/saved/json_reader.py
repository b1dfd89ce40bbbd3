"""Read back the JSON of a Doc, with any corrections to its entities."""

from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel, ValidationError
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ...doc.entities import get_morpheme_ents, project_entities
from ...doc.entity_layers import set_inner_tags
from ...doc.exact_chars import get_exact_chars
from ...doc.labelling import Label, as_label, mark_entities_only, put_labels, trim_labels
from ...doc.morpheme import Morpheme
from ...doc.rule_matches import RuleMatch, note_rule_match
from ...doc.store.chances import MENTIONS, Chance, note_chances
from ...doc.store.copies import GROUP
from ...doc.token_morphemes import set_morphemes
from ...errors import MrlError, check_format, first_line
from ...names.base_forms import find_base_form
from ..json_lines import check_text
from .corrections import EntityRow, merge_corrections
from .json_writer import CHECKSUM_KEY, JSON_FORMAT_VERSION, sum_up_entities
from .languages import guess_language, in_own_language, note_language
from .origins import Labelled, Origin


class _Range(BaseModel):
    start: int
    end: int


class _Token(_Range):
    lemma: str | None = None
    pos: str | None = None
    tag: str | None = None
    morph: str | None = None
    dep: str | None = None
    head: int | None = None
    morphemes: list[Morpheme] = []
    inner_tags: list[list[str]] = []


class _Span(_Range):
    label: str = ""


class _Record(BaseModel):
    id: Any = None
    offset: int = 0
    meta: Any = None
    lang: str = ""
    tokens: list[_Token] | None = None
    sents: list[_Range] = []
    ents: list[EntityRow] | None = None
    morpheme_ents: list[EntityRow] | None = None
    spans: dict[str, list[_Span]] = {}
    cats: dict[str, float] = {}


def is_saved_doc(record: dict[str, Any]) -> bool:
    has_format = type(record.get("format")) is int
    keys = record.keys()
    return "morpheme_ents" in keys or has_format + ("ents" in keys) + ("tokens" in keys) > 1


def read_saved_doc(line: int, fields: dict[str, Any], vocab: Vocab) -> Labelled:
    """Its morphemes count as a model's guess."""
    if type(version := fields.get("format")) is int:
        check_format("this record", version, JSON_FORMAT_VERSION)
    text = check_text(fields.get("text"))
    try:
        record = _Record.model_validate(fields)
        doc = None if record.tokens is None else _make_doc(vocab, text, record.tokens, record)
        is_as_written = fields.get(CHECKSUM_KEY) == sum_up_entities(fields)
        labels = _set_entities(text, doc, record, is_as_written=is_as_written)
    except ValidationError as error:
        fault = error.errors()[0]
        raise MrlError(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}.") from None
    except ValueError as error:  # spaCy's too, for a tag or a head that can't be
        raise MrlError(f"{first_line(error)}.") from None
    origin: Any = {key: getattr(record, key) for key in Origin.__annotations__ if key in fields}
    return Labelled(line, text, labels, origin, doc)


def _make_doc(vocab: Vocab, text: str, tokens: list[_Token], record: _Record) -> Doc:
    """`Doc.from_json` would take time by the square of the length, to set the sentences."""
    words = [text[token.start : token.end] for token in tokens]
    bounds = [*(token.start for token in tokens), len(text)][1:]
    gaps = [text[token.end : bound] for token, bound in zip(tokens, bounds, strict=True)]
    spelt = "".join(word + " " * bool(gap) for word, gap in zip(words, gaps, strict=True))
    if spelt != text or not all(words):
        raise MrlError("`tokens` don't fit the text. Delete them, to have only the entities read")

    def column(name: str) -> Any:
        values = [getattr(token, name) for token in tokens]
        return None if all(value is None for value in values) else [v or "" for v in values]

    heads = [i if token.head is None else token.head for i, token in enumerate(tokens)]
    if not all(0 <= head < len(tokens) for head in heads):
        raise MrlError("a token's head is not among `tokens`")
    starts, deps = {sentence.start for sentence in record.sents}, column("dep")
    doc = Doc(
        vocab,
        words=words,
        spaces=list(map(bool, gaps)),
        lemmas=column("lemma"),
        pos=column("pos"),
        tags=column("tag"),
        morphs=column("morph"),
        deps=deps,
        heads=deps and heads,
        sent_starts=[token.start in starts for token in tokens] if starts and not deps else None,
    )
    for token, own in zip(doc, tokens, strict=True):
        if own.morphemes:
            set_morphemes(token, own.morphemes)
            set_inner_tags(token, own.inner_tags)
    record.spans.pop(GROUP, None)  # which spaCy's own `to_json` writes
    for name, spans in record.spans.items():
        doc.spans[name] = [x for s in spans if (x := doc.char_span(s.start, s.end, s.label))]
    doc.cats = record.cats
    note_language(doc, record.lang)
    mark_entities_only(doc)
    return doc


def _set_entities(
    text: str, doc: Doc | None, record: _Record, *, is_as_written: bool
) -> list[Label]:
    tagged = list(map(as_label, get_morpheme_ents(doc))) if doc else []
    exact = None if record.morpheme_ents is None else [row.place for row in record.morpheme_ents]
    if doc and is_as_written and tagged != (exact or []):  # only the tags were corrected
        labels = tagged
    else:
        labels = merge_corrections(text, doc, record.ents, exact)
    labels, faults = trim_labels(text, labels)
    if faults:
        raise MrlError(faults[0])
    if doc and (tagged or record.ents is not None or exact is not None):
        if tagged and labels == tagged:
            doc.set_ents(project_entities(doc))
        else:
            put_labels(doc, labels, keep=get_morpheme_ents(doc))
        unchanged = set(labels if is_as_written else tagged)
        _restore_matches(doc, record, unchanged)
        note_chances(doc, text, MENTIONS, _list_confidences(record, unchanged))
    return labels


def _list_confidences(record: _Record, unchanged: set[Label]) -> Iterator[Chance]:
    """A corrected entity is the user's, and has none."""
    for row in (*(record.ents or ()), *(record.morpheme_ents or ())):
        start, end = row.exact_chars or row.place[:2]
        place = Label(start, end, row.label)
        if row.confidence is not None and place in unchanged:
            yield Chance(*place, row.confidence)


def _restore_matches(doc: Doc, record: _Record, unchanged: set[Label]) -> None:
    """A ruler's `id` and listed name can't be worked out again."""
    for own in record.morpheme_ents or []:
        if own.id and (span := doc.char_span(own.start, own.end, alignment_mode="expand")):
            note_rule_match(span[0], *own.place, RuleMatch(own.id))
    rows = {Label(*(row.exact_chars or row.place[:2]), row.label): row for row in record.ents or []}
    if not (spans := list(doc.ents)):
        return
    twins = in_own_language(doc, record.lang or guess_language([doc])).ents
    for span, twin in zip(spans, twins, strict=True):
        if row := rows.get(place := Label(*get_exact_chars(span), span.label_)):
            span.id_ = row.id or ""
            is_listed = place in unchanged and (row.id or row.base_form != find_base_form(twin))
            match = RuleMatch(span.id_, (is_listed and row.base_form) or "")
            if any(match):
                note_rule_match(span[0], *place, match)
    doc.set_ents(spans)
