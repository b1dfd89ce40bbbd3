"""Show an analysis: its entities in the text, tokens over their morphemes, and the tree."""

import os
from collections.abc import Iterable
from pathlib import Path

from spacy.tokens import Doc, Span

from ..errors import MrlError
from ..files import write_text
from ..pages import load_template
from .diagrams import draw_sentences

_TEMPLATE = Path(__file__).parent / "data" / "analysis.html"


class Html(str):
    """Markup that a notebook shows."""

    def _repr_html_(self) -> str:
        return str(self)


def render(
    docs: Doc | Span | Iterable[Doc | Span], path: str | os.PathLike[str] | None = None
) -> Html:
    """Returns HTML to show in a notebook or put in a page, and writes a whole page to `path`."""
    listed = (
        list(docs) if isinstance(docs, Iterable) and not isinstance(docs, Doc | Span) else [docs]
    )
    if others := [doc for doc in listed if not isinstance(doc, Doc | Span)]:
        found = type(others[0]).__name__
        raise MrlError(f"Expected a Doc, a Span or several, got a {found}. Analyse the text first.")
    whole = (doc.as_doc(copy_user_data=True) if isinstance(doc, Span) else doc for doc in listed)
    diagrams = [diagram for doc in whole for diagram in draw_sentences(doc)]
    template = load_template(_TEMPLATE)
    if path is not None:
        write_text(Path(path), template.render(diagrams=diagrams, is_page=True))
    return Html(template.render(diagrams=diagrams, is_page=False))
