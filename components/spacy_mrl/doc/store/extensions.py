"""Register an extension without taking a name from a user."""

from typing import Any

from spacy.tokens import Doc, Span, Token


def offer_extension(kind: type[Doc | Span | Token], name: str, **functions: Any) -> None:
    """A user's own extension keeps the name. So our code calls the functions, never `._`."""
    if not kind.has_extension(name):
        kind.set_extension(name, **functions)
