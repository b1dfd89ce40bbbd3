"""What spacy-mrl adds to a Doc. Importing this package registers the extensions."""

from spacy.tokens import Doc, Span, Token

from .entities import get_morpheme_ents
from .exact_chars import get_exact_chars, get_token_chars
from .gender_probe import get_gender_probe
from .labelling import set_morpheme_ents
from .morpheme import Morpheme
from .morpheme_doc import get_morpheme_doc, get_surface_token
from .token_morphemes import get_morphemes, set_morphemes

__all__ = ["Morpheme"]

Token.set_extension("morphemes", getter=get_morphemes, setter=set_morphemes, force=True)
Token.set_extension("exact_chars", getter=get_token_chars, force=True)
Token.set_extension("surface_token", getter=get_surface_token, force=True)
Span.set_extension("exact_chars", getter=get_exact_chars, force=True)
Doc.set_extension("morpheme_ents", getter=get_morpheme_ents, setter=set_morpheme_ents, force=True)
Doc.set_extension("morpheme_doc", getter=get_morpheme_doc, force=True)
Doc.set_extension("gender_probe", getter=get_gender_probe, force=True)
Span.set_extension("gender_probe", getter=get_gender_probe, force=True)
