"""What a ruler knows of an entity that it found."""

from typing import NamedTuple

from spacy.tokens import Doc, Token

from .store import storage

_RECORD = "mrl_rule_matches"


class RuleMatch(NamedTuple):
    id: str = ""
    phrase: str = ""


def note_rule_match(token: Token, start: int, end: int, label: str, match: RuleMatch) -> None:
    """`token` is the first that the entity is in."""
    place = start - token.idx, end - token.idx, label
    others = [row for row in storage.load(token, _RECORD) or () if tuple(row[:3]) != place]
    storage.store(token, _RECORD, ((*place, *match), *others))


def get_rule_match(token: Token, start: int, end: int, label: str) -> RuleMatch:
    place = start - token.idx, end - token.idx, label
    rows = storage.load_from_start(token, _RECORD) or ()
    return next((RuleMatch(*row[3:]) for row in rows if tuple(row[:3]) == place), RuleMatch())


def get_listed_name(token: Token) -> str:
    """A ruler's phrase for the one of `doc.ents` that opens with this token."""
    rows = storage.load_from_start(token, _RECORD) if token.ent_iob_ == "B" else None
    return next((phrase for _, _, label, _, phrase in rows or () if label == token.ent_type_), "")


def list_match_ids(doc: Doc) -> dict[tuple[int, int, str], str]:
    """By each entity's characters and label."""
    return {
        (record.start + start, record.start + end, label): match_id
        for record in storage.token_records(doc, _RECORD)
        for start, end, label, match_id, _ in record.payload
    }
