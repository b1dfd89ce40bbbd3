"""What spacy-mrl adds to a Doc. Importing this package registers the extensions."""

from spacy.tokens import Doc, Span, Token

from .confidence import get_confidence
from .entities import get_morpheme_ents
from .exact_chars import get_exact_chars, get_token_chars
from .gender_probe import get_gender_probe
from .labelling import set_morpheme_ents
from .morpheme import Morpheme
from .morpheme_doc import get_morpheme_doc, get_surface_token
from .store import hooks  # noqa: F401
from .store.extensions import offer_extension
from .store.showing import edit_morphemes
from .token_morphemes import get_morphemes

__all__ = ["Morpheme"]


offer_extension(Token, "morphemes", getter=get_morphemes, setter=edit_morphemes)
offer_extension(Token, "exact_chars", getter=get_token_chars)
offer_extension(Token, "surface_token", getter=get_surface_token)
offer_extension(Span, "exact_chars", getter=get_exact_chars)
offer_extension(Span, "confidence", getter=get_confidence)
offer_extension(Doc, "morpheme_ents", getter=get_morpheme_ents, setter=set_morpheme_ents)
offer_extension(Doc, "morpheme_doc", getter=get_morpheme_doc)
offer_extension(Doc, "gender_probe", getter=get_gender_probe)
offer_extension(Span, "gender_probe", getter=get_gender_probe)
