"""The names that entities stand for. Importing this package registers their extensions.

That happens when spaCy is first imported, which may be halfway through any module that these
getters need. So each imports its own when it is called.
"""

from spacy.tokens import Span

from ..doc.store.extensions import offer_extension


def _get_base_form(span: Span) -> str:
    from .base_forms import get_base_form  # noqa: PLC0415

    return get_base_form(span)


def _get_full_name(span: Span) -> str:
    from .full_names import get_full_name  # noqa: PLC0415

    return get_full_name(span)


offer_extension(Span, "base_form", getter=_get_base_form)
offer_extension(Span, "full_name", getter=_get_full_name)
