"""Each graph gives what its stage gives on torch, for input unlike that of its tracing."""

import numpy
import pytest
import safetensors.numpy
import torch

from spacy_mrl import make_example
from spacy_mrl.runtime.engine import OnnxEngine
from spacy_mrl.training.networks.graphs import TorchEngine
from tests.helpers import SMALL, overfit, untrained

NESTED = {"unit": "morphemes", "nested": True}


@pytest.mark.parametrize(
    ("factory", "architecture", "settings", "config"),
    [
        ("mrl_morphemes", "EditScriptMorphemes.v1", SMALL, {}),
        ("mrl_morphemes", "EditScriptMorphemes.v2", SMALL, {}),
        ("mrl_morphemes", "SmallMorphemes.v2", SMALL, {}),
        ("mrl_morphemes", "EditScriptMorphemes.v3", SMALL, {}),
        ("mrl_morphemes", "Seq2SeqMorphemes.v1", {"width": 8}, {}),
        ("mrl_parser", "BiaffineParser.v1", {"width": 8, "depth": 2}, {}),
        ("mrl_parser", "SmallParser.v1", {"width": 8, "depth": 1}, {}),
        ("mrl_ner", "EntityTagger.v1", SMALL, {}),
        ("mrl_ner", "EntityTagger.v2", SMALL | {"readers": 2}, NESTED),
    ],
)
def test_a_graph_computes_what_torch_does(tiny_bert, gold, factory, architecture, settings, config):
    gold[0]._.morpheme_ents = [(0, len(gold[0].text), "ORG"), (0, len(gold[0][0]), "PER")]
    model = {"@architectures": f"spacy_mrl.{architecture}", **settings}
    nlp = overfit(untrained("he", factory, tiny_bert, model=model, **config), gold, steps=0)
    trainer = nlp.get_pipe(factory).model.shims[0].trainer
    if factory != "mrl_parser":
        trainer.is_new = False
        nlp.update([make_example(nlp, "דנה נסעה לחיפה", [(4, 8, "TRIP")])])
        assert trainer.network.entities.adapter
    for weights in trainer.network.parameters():
        torch.nn.init.normal_(weights, std=0.3)
    saved, compared = trainer.save(), set()
    graphs = OnnxEngine(saved.graphs, safetensors.numpy.load(saved.weights))

    class Comparing(TorchEngine):
        def run(self, stage, *inputs):
            expected = super().run(stage, *inputs)
            for pair in zip(graphs.run(stage, *inputs), expected, strict=True):
                numpy.testing.assert_allclose(*pair, atol=2e-3, rtol=2e-3, err_msg=stage)
            compared.add(stage)
            return expected

    trainer._engine = Comparing(trainer.network.eval())
    list(nlp.pipe(gold))
    if architecture.endswith("v3"):  # this runs only for a name with two genders
        counts = trainer.network.predictor.tags.look_up([token.text for token in gold[0]])
        states = numpy.ones((len(gold[0]), 2 * SMALL["width"]), numpy.float32)
        trainer._engine.run("score_tags", states, counts)
    assert compared == saved.graphs.keys()
