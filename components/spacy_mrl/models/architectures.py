"""The registered architectures. A change that old weights can't follow takes a new version."""

from spacy.util import registry
from thinc.api import Model

from .entity_network import EntityNetwork
from .morpheme_network import MorphemeNetwork
from .network import wrap_network


@registry.architectures("spacy_mrl.EditScriptMorphemes.v1")
def build_edit_script_morphemes(width: int, spelling_width: int) -> Model:
    return wrap_network("morphemes", MorphemeNetwork, width=width, spelling_width=spelling_width)


@registry.architectures("spacy_mrl.EntityTagger.v1")
def build_entity_tagger(width: int, spelling_width: int) -> Model:
    return wrap_network("entities", EntityNetwork, width=width, spelling_width=spelling_width)
