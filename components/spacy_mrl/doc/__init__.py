"""What spacy-mrl adds to a Doc. Importing this package registers the extensions."""

from spacy.tokens import Doc, Span, Token

from .entities import get_morpheme_ents
from .gender_probe import get_gender_probe
from .morpheme import Morpheme
from .morpheme_doc import get_morpheme_doc
from .token_morphemes import get_morphemes, set_morphemes

__all__ = ["Morpheme"]

Token.set_extension("morphemes", getter=get_morphemes, setter=set_morphemes, force=True)
Doc.set_extension("morpheme_ents", getter=get_morpheme_ents, force=True)
Doc.set_extension("morpheme_doc", getter=get_morpheme_doc, force=True)
Doc.set_extension("gender_probe", getter=get_gender_probe, force=True)
Span.set_extension("gender_probe", getter=get_gender_probe, force=True)
