"""A Doc as one JSON object."""

from typing import Any

from spacy.tokens import Doc, Span

from ...doc.entities import get_morpheme_ents
from ...doc.entity_layers import get_inner_tags
from ...doc.gender_probe import get_gender_probe
from ...doc.store.copies import GROUP
from ...doc.token_morphemes import list_morphemes
from ...files import json_sha256
from ...names.full_names import describe_entities

JSON_FORMAT_VERSION = 2
"""Version 1 has no confidences or full names."""
CHECKSUM_KEY = "ents_checksum"
ANALYSIS_KEYS = ("format", "id", "tokens", "sents", "spans", "ents", "morpheme_ents", CHECKSUM_KEY)


def to_json(doc: Doc) -> dict[str, Any]:
    """spaCy's own `Doc.to_json`, which `Doc.from_json` reads, and what our components add."""
    analyses, record = list_morphemes(doc), doc.to_json()
    if record.get("spans", {}).pop(GROUP, None) is not None and not record["spans"]:
        del record["spans"]
    for token, morphemes, row in zip(doc, analyses, record["tokens"], strict=True):
        if morphemes:
            row["morphemes"] = [morpheme._asdict() for morpheme in morphemes]
            if any(inner := get_inner_tags(token)):
                row["inner_tags"] = inner
    for span, named, row in zip(
        doc.ents, describe_entities(doc), record.get("ents", ()), strict=True
    ):
        row["exact_chars"] = named.start, named.end
        optional = {"base_form": named.base_form, "full_name": named.full_name, "id": span.id_}
        row |= {key: value for key, value in optional.items() if value} | _confidence(
            named.confidence
        )
    if entities := get_morpheme_ents(doc):
        record["morpheme_ents"] = [
            {"start": e.start_char, "end": e.end_char, "label": e.label}
            | ({"id": e.id} if e.id else {})
            | _confidence(e.confidence)
            for e in entities
        ]
    owners: list[Doc | Span] = [doc, *doc.ents]
    for owner, row in zip(owners, [record, *record.get("ents", ())], strict=True):
        if probe := get_gender_probe(owner):
            shares = ("feminine_rate", "feminine_mass", "masculine_mass")
            row["gender_probe"] = {name: getattr(probe, name) for name in shares}
    if "ents" in record:
        record[CHECKSUM_KEY] = sum_up_entities(record)
    return record


def _confidence(probability: float | None) -> dict[str, float]:
    return {} if probability is None else {"confidence": probability}


def sum_up_entities(record: dict[str, Any]) -> str:
    """Tells a reader whether either list of entities was corrected."""
    keys = ("start", "end", "label", "exact_chars")
    lists = (record.get(name) or [] for name in ("ents", "morpheme_ents"))
    return json_sha256([[list(map(row.get, keys)) for row in rows] for rows in lists])[:8]
