"""The registered architectures. A change that old weights can't follow takes a new version."""

from spacy.util import registry
from thinc.api import Model

from ..errors import MrlError
from .entities import EntityPredictor, GazetteerEntityPredictor
from .morphemes.edit_script_predictor import (
    EditScriptPredictor,
    SmallGazetteerPredictor,
    SmallPredictor,
    WholeScriptPredictor,
)
from .morphemes.lexicon_predictor import LexiconPredictor, SmallLexiconPredictor
from .morphemes.seq2seq import Seq2SeqPredictor
from .parser import ParserPredictor, SmallParserPredictor
from .shim import wrap_network


@registry.architectures("spacy_mrl.EditScriptMorphemes.v1")
def build_whole_script_morphemes(width: int, spelling_width: int) -> Model:
    return wrap_network(
        "morphemes", WholeScriptPredictor, width=width, spelling_width=spelling_width
    )


@registry.architectures("spacy_mrl.EditScriptMorphemes.v2")
def build_edit_script_morphemes(width: int, spelling_width: int) -> Model:
    return wrap_network(
        "morphemes", EditScriptPredictor, width=width, spelling_width=spelling_width
    )


@registry.architectures("spacy_mrl.EditScriptMorphemes.v3")
def build_lexicon_morphemes(width: int, spelling_width: int) -> Model:
    return wrap_network("morphemes", LexiconPredictor, width=width, spelling_width=spelling_width)


@registry.architectures("spacy_mrl.Seq2SeqMorphemes.v1")
def build_seq2seq_morphemes(width: int) -> Model:
    return wrap_network("morphemes", Seq2SeqPredictor, width=width)


@registry.architectures("spacy_mrl.BiaffineParser.v1")
def build_biaffine_parser(width: int, depth: int) -> Model:
    return wrap_network("parser", ParserPredictor, width=width, depth=depth)


@registry.architectures("spacy_mrl.SmallMorphemes.v1")
def build_small_morphemes(width: int, spelling_width: int) -> Model:
    return wrap_network("morphemes", SmallPredictor, width=width, spelling_width=spelling_width)


@registry.architectures("spacy_mrl.SmallMorphemes.v2")
def build_small_gazetteer_morphemes(width: int, spelling_width: int) -> Model:
    return wrap_network(
        "morphemes", SmallGazetteerPredictor, width=width, spelling_width=spelling_width
    )


@registry.architectures("spacy_mrl.SmallMorphemes.v3")
def build_small_lexicon_morphemes(width: int, spelling_width: int) -> Model:
    return wrap_network(
        "morphemes", SmallLexiconPredictor, width=width, spelling_width=spelling_width
    )


@registry.architectures("spacy_mrl.SmallParser.v1")
def build_small_parser(width: int, depth: int) -> Model:
    return wrap_network("parser", SmallParserPredictor, width=width, depth=depth)


@registry.architectures("spacy_mrl.EntityTagger.v1")
def build_plain_entity_tagger(width: int, spelling_width: int) -> Model:
    return wrap_network("entities", EntityPredictor, width=width, spelling_width=spelling_width)


@registry.architectures("spacy_mrl.EntityTagger.v2")
def build_entity_tagger(width: int, spelling_width: int, readers: int) -> Model:
    if readers < 1:
        raise MrlError(f"Expected at least 1 for `readers`, got {readers}.")
    settings = {"width": width, "spelling_width": spelling_width, "readers": readers}
    return wrap_network("entities", GazetteerEntityPredictor, **settings)
