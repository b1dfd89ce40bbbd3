"""spaCy components for morphologically rich languages."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

import wrapt

from .about import __version__

if TYPE_CHECKING:
    from .annotate.labelled import make_example
    from .annotate.redaction.document import redact
    from .doc import Morpheme
    from .formats.conllu.reader import read_conllu
    from .formats.conllu.writer import to_conllu
    from .rendering import render

__all__ = [
    "Morpheme",
    "__version__",
    "make_example",
    "read_conllu",
    "redact",
    "render",
    "to_conllu",
]

import_module(".telemetry", __name__)  # before any of our modules imports a library

# Importing spaCy takes seconds, which `spacy-mrl --help` shouldn't spend. So these names are
# imported when they are first used, and the extensions are registered as soon as spaCy is there.
_HOMES = {
    "Morpheme": ".doc",
    "make_example": ".annotate.labelled",
    "read_conllu": ".formats.conllu.reader",
    "to_conllu": ".formats.conllu.writer",
    "redact": ".annotate.redaction.document",
    "render": ".rendering",
}
wrapt.register_post_import_hook(lambda spacy: import_module(".names", __name__), "spacy")


def __getattr__(name: str) -> Any:
    if name == "serbian":
        return import_module(".serbian", __name__)
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name], __name__), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
