"""Weights are saved by name, so an architecture's version fixes the names of its layers."""

import pytest

from tests.helpers import SMALL, overfit, untrained

READER = """reader reader.context.lstm reader.project.1 reader.spelling.categories
    reader.spelling.characters reader.spelling.convolution"""
REWRITER = "{0}.by_context {0}.by_evidence.0 {0}.by_evidence.2 {0}.hidden.0 {0}.scripts"
ENTITIES = "entities entities.emit"
LABELS = f"{ENTITIES} {REWRITER.format('lemmatizer')} tagger.by_part tagger.by_whole tagger.trust"
MORPHEMES = f"{READER} {LABELS} context.lstm merge.0 places"
SEGMENTER = """segmenter.by_context segmenter.by_split segmenter.context segmenter.counts
    segmenter.hidden.0 segmenter.letters segmenter.parts segmenter.tags"""
SEQ2SEQ = """capitals decoder emit.0 emit.2 encoder.lstm merge.0 query symbols to_decoder to_letters
    words words.project.1"""
PARSER = """biaffine by_distance context.0.lstm context.1.lstm forms places relation roles.0 root
    tags words words.project.1"""


@pytest.mark.parametrize(
    ("factory", "architecture", "settings", "layers"),
    [
        (
            "mrl_morphemes",
            "EditScriptMorphemes.v1",
            SMALL,
            f"{MORPHEMES} {REWRITER.format('segmenter')}",
        ),
        ("mrl_morphemes", "EditScriptMorphemes.v2", SMALL, f"{MORPHEMES} {SEGMENTER}"),
        ("mrl_morphemes", "Seq2SeqMorphemes.v1", {"width": 8}, f"{LABELS} {SEQ2SEQ}"),
        ("mrl_parser", "BiaffineParser.v1", {"width": 8, "depth": 2}, PARSER),
        ("mrl_ner", "EntityTagger.v1", SMALL, f"{READER} {ENTITIES}"),
        (
            "mrl_ner",
            "EntityTagger.v2",
            SMALL | {"readers": 1},
            f"{READER} reader.features {ENTITIES}".replace("reader", "readers.0"),
        ),
    ],
)
def test_an_architecture_keeps_its_layers(tiny_bert, gold, factory, architecture, settings, layers):
    model = {"@architectures": f"spacy_mrl.{architecture}", **settings}
    nlp = overfit(untrained("he", factory, tiny_bert, model=model), gold, steps=0)
    names = nlp.get_pipe(factory).model.shims[0].trainer.network.state_dict()
    # The spec says whether a network has standardisers, and one saved without them has no such key.
    found = {name.rsplit(".", 1)[0] for name in names if ".standardise." not in name}
    assert found == set(layers.split())
