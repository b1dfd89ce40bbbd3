"""Frozen, top-layer and full training of the encoder."""

import pickle
import re
import shutil

import numpy
import pytest
import spacy
import torch
from thinc.api import Adam

from spacy_mrl.formats.docbin import gold_token_example
from spacy_mrl.training.encoder.checkpoint import TorchCheckpoint
from tests.helpers import MBERT, SMALL, TEXTCAT, analysis, overfit, save_tiny

TEXT = "דנה נסעה לישראל. " + "הנשיא הגיע לבית הלבן " * 4
HEADS = {"mrl_morphemes": SMALL, "mrl_parser": {"width": 8}, "mrl_ner": SMALL, "textcat": TEXTCAT}
FAMILIES = ["bert", "xlm-roberta", "electra", "distilbert"]


def make_pipeline(encoder, tuned_layers, heads=("mrl_morphemes",), **config):
    nlp = spacy.blank("he")
    config |= {"model": str(encoder), "tuned_layers": tuned_layers}
    nlp.add_pipe("mrl_encoder", config=config)
    for name in heads:
        nlp.add_pipe(name, config={"model": HEADS[name]})
    return nlp


def weights(nlp):
    network = nlp.get_pipe("mrl_encoder").torch_checkpoint.network
    return {k: v.clone() for k, v in network.named_parameters() if "pooler" not in k}


def changed(before, nlp):
    return {name for name, value in weights(nlp).items() if not torch.equal(value, before[name])}


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize(("tuned_layers", "pattern"), [(0, "^$"), (1, r"layer\.1\."), ("all", ".")])
def test_exactly_the_chosen_weights_change(gold, tmp_path, family, tuned_layers, pattern):
    nlp = make_pipeline(save_tiny(tmp_path, family=family), tuned_layers)
    before = weights(nlp)
    overfit(nlp, gold, steps=3)
    assert changed(before, nlp) == {name for name in before if re.search(pattern, name)}
    assert not changed(before, make_pipeline(tmp_path, 0))


def test_all_but_the_wordpieces_embeddings_can_learn(gold, tiny_bert):
    nlp = make_pipeline(tiny_bert, "all", tuned_embeddings=False)
    before = weights(nlp)
    overfit(nlp, gold, steps=3)
    assert set(before) - changed(before, nlp) == {"embeddings.word_embeddings.weight"}


@pytest.mark.parametrize("head", ["mrl_parser", "mrl_ner", "textcat"])
def test_every_kind_of_component_teaches_the_encoder(gold, tiny_bert, head):
    for i, doc in enumerate(gold):
        doc.cats = {"odd": i % 2, "even": 1 - i % 2}
    nlp = make_pipeline(tiny_bert, 1, [head])
    before = weights(nlp)
    assert changed(before, overfit(nlp, gold, steps=4))


def test_components_share_one_pass_and_their_gradients_add_up(gold, tiny_bert, monkeypatch):
    examples = list(map(gold_token_example, gold))
    nlp = make_pipeline(tiny_bert, "all", ["mrl_ner"])
    nlp.initialize(lambda: examples)
    encoder = nlp.get_pipe("mrl_encoder")
    passes = []
    run = TorchCheckpoint.run
    monkeypatch.setattr(TorchCheckpoint, "run", lambda *a, **k: passes.append(1) or run(*a, **k))

    def gradient():
        torch.manual_seed(0)
        found = {}
        nlp.update(examples, sgd=False)
        encoder.finish_update(lambda key, w, g, lr_scale: (w, found.setdefault(key[1], g.copy())))
        return found["embeddings.word_embeddings.weight"]

    alone = gradient()
    nlp.add_pipe("mrl_ner", name="twin", config={"model": SMALL})
    nlp.get_pipe("twin").from_bytes(nlp.get_pipe("mrl_ner").to_bytes())
    numpy.testing.assert_allclose(gradient(), 2 * alone, atol=1e-6)
    assert len(passes) == 2 and alone.any()


@pytest.mark.parametrize("family", [*FAMILIES, pytest.param(MBERT, marks=pytest.mark.hub)])
def test_top_layers_over_the_cache_give_what_the_whole_model_does(family, tmp_path):
    model = family if "/" in family else save_tiny(tmp_path / "model", family=family)
    chunks = [tuple(TEXT.split()), ("Jelena", "je")]
    expected = make_pipeline(model, 0).get_pipe("mrl_encoder").encode(chunks)
    for _ in ("filling", "reading"):
        encoder = make_pipeline(model, 1).get_pipe("mrl_encoder")
        encoder.use_cache(tmp_path / "cache")
        for found, vectors in zip(encoder.encode(chunks), expected, strict=True):
            numpy.testing.assert_allclose(found, vectors, atol=0.02)


def test_lower_layers_read_each_text_once_however_the_top_changes(gold, tiny_bert, tmp_path):
    examples = list(map(gold_token_example, gold))
    lower_runs = []
    for n_expected in (1, 0):
        nlp = make_pipeline(tiny_bert, 1, runtime="torch")
        nlp.config["initialize"]["components"]["mrl_encoder"] = {"cache": str(tmp_path)}
        nlp.get_pipe("mrl_encoder").initialize(lambda: examples)
        lowest = nlp.get_pipe("mrl_encoder").torch_checkpoint.network.encoder.layer[0]
        lowest.register_forward_hook(lambda *arguments: lower_runs.append(1))
        lower_runs.clear()
        nlp.initialize(lambda: examples)
        for _ in range(3):
            nlp.update(examples, sgd=Adam(0.01))
        assert len(lower_runs) == n_expected


@pytest.mark.parametrize("tuned_layers", [1, "all"])
def test_a_tuned_pipeline_is_saved_whole(gold, tiny_bert, tmp_path, tuned_layers):
    source = shutil.copytree(tiny_bert, tmp_path / "encoder")
    nlp = overfit(make_pipeline(source, tuned_layers), gold, steps=5)
    nlp.to_disk(tmp_path / "saved")
    shutil.rmtree(source)
    for loaded in (spacy.load(tmp_path / "saved"), pickle.loads(pickle.dumps(nlp))):
        assert analysis(loaded(TEXT)) == analysis(nlp(TEXT))
        assert not changed(weights(nlp), loaded)


def test_a_frozen_pipeline_can_be_tuned_further_but_not_under_an_idle_component(
    parser_folder, gold
):
    nlp = spacy.load(parser_folder, config={"components.mrl_encoder.tuned_layers": 1})
    optimizer = Adam(0.001)
    for _ in range(2):
        nlp.update(list(map(gold_token_example, gold)), sgd=optimizer, exclude=["mrl_parser"])
    assert nlp(TEXT, disable=["mrl_parser"])._.morpheme_ents[0].text == "דנה"
    with pytest.raises(ValueError, match="'mrl_parser' needs the encoder that it was trained with"):
        nlp(TEXT)


def test_a_tuned_encoder_that_only_annotates_stays_as_it_is(gold, tiny_bert):
    nlp = overfit(make_pipeline(tiny_bert, 1), gold, steps=2)
    before, examples = weights(nlp), list(map(gold_token_example, gold))
    for _ in range(2):
        nlp.update(examples, sgd=Adam(0.01), exclude=["mrl_encoder"], annotates=["mrl_encoder"])
    assert not changed(before, nlp)


def test_layers_that_cant_be_tuned_are_refused(gold, tiny_bert, tmp_path):
    with pytest.raises(ValueError, match=r"Can't tune 3 layers .* up to layer 2"):
        overfit(make_pipeline(tiny_bert, 3), gold)
    with pytest.raises(ValueError, match="share their weights"):
        overfit(make_pipeline(save_tiny(tmp_path, family="albert"), 1), gold)
    with pytest.raises(ValueError, match="Expected tuned_layers"):
        make_pipeline(tiny_bert, -1)


def test_mixed_precision_tunes_the_same_weights_and_keeps_them_whole(gold, tiny_bert, monkeypatch):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx512_bf16": True})
    plain, mixed = make_pipeline(tiny_bert, 1), make_pipeline(tiny_bert, 1)
    mixed.get_pipe("mrl_encoder").mixed_precision = True
    before = weights(plain)
    for nlp in (plain, mixed):
        overfit(nlp, gold, steps=2)
    assert changed(before, mixed) == changed(before, plain) and changed(weights(plain), mixed)
    assert {tensor.dtype for tensor in weights(mixed).values()} == {torch.float32}
