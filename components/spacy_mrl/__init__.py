"""spaCy components for morphologically rich languages."""

import sys
from itertools import pairwise
from pathlib import Path

from .about import __version__

__all__ = ["Morpheme", "__version__", "read_conllu", "render", "to_conllu"]

# Importing spaCy takes seconds, which a workflow step with nothing to do shouldn't spend.
_IS_MODULE_RUN = ("-m", __name__) in pairwise(sys.orig_argv)
_IS_SCRIPT_RUN = any(Path(script).stem == "spacy-mrl" for script in sys.argv[:1])

if not (_IS_MODULE_RUN or _IS_SCRIPT_RUN):
    from .doc import Morpheme
    from .formats.conllu.reader import read_conllu
    from .formats.conllu.writer import to_conllu
    from .rendering import render
