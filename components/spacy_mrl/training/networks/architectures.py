"""The registered architectures. A change that old weights can't follow takes a new version."""

from spacy.util import registry
from thinc.api import Model

from ...errors import MrlError
from .entities import GazetteerEntityNetwork, PlainEntityNetwork
from .morphemes.edit_script_network import (
    MorphemeNetwork,
    SmallGazetteerNetwork,
    SmallMorphemeNetwork,
    WholeScriptNetwork,
)
from .morphemes.seq2seq_network import Seq2SeqNetwork
from .network import wrap_network
from .parser import ParserNetwork, SmallParserNetwork


@registry.architectures("spacy_mrl.EditScriptMorphemes.v1")
def build_whole_script_morphemes(width: int, spelling_width: int) -> Model:
    return wrap_network("morphemes", WholeScriptNetwork, width=width, spelling_width=spelling_width)


@registry.architectures("spacy_mrl.EditScriptMorphemes.v2")
def build_edit_script_morphemes(width: int, spelling_width: int) -> Model:
    return wrap_network("morphemes", MorphemeNetwork, width=width, spelling_width=spelling_width)


@registry.architectures("spacy_mrl.Seq2SeqMorphemes.v1")
def build_seq2seq_morphemes(width: int) -> Model:
    return wrap_network("morphemes", Seq2SeqNetwork, width=width)


@registry.architectures("spacy_mrl.BiaffineParser.v1")
def build_biaffine_parser(width: int, depth: int) -> Model:
    return wrap_network("parser", ParserNetwork, width=width, depth=depth)


@registry.architectures("spacy_mrl.SmallMorphemes.v1")
def build_small_morphemes(width: int, spelling_width: int) -> Model:
    return wrap_network(
        "morphemes", SmallMorphemeNetwork, width=width, spelling_width=spelling_width
    )


@registry.architectures("spacy_mrl.SmallMorphemes.v2")
def build_small_gazetteer_morphemes(width: int, spelling_width: int) -> Model:
    return wrap_network(
        "morphemes", SmallGazetteerNetwork, width=width, spelling_width=spelling_width
    )


@registry.architectures("spacy_mrl.SmallParser.v1")
def build_small_parser(width: int, depth: int) -> Model:
    return wrap_network("parser", SmallParserNetwork, width=width, depth=depth)


@registry.architectures("spacy_mrl.EntityTagger.v1")
def build_plain_entity_tagger(width: int, spelling_width: int) -> Model:
    return wrap_network("entities", PlainEntityNetwork, width=width, spelling_width=spelling_width)


@registry.architectures("spacy_mrl.EntityTagger.v2")
def build_entity_tagger(width: int, spelling_width: int, readers: int) -> Model:
    if readers < 1:
        raise MrlError(f"Expected at least 1 for `readers`, got {readers}.")
    settings = {"width": width, "spelling_width": spelling_width, "readers": readers}
    return wrap_network("entities", GazetteerEntityNetwork, **settings)
