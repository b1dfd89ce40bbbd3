"""`mrl_encoder` over a stock `transformer`."""

import pickle

import pytest
import spacy
import torch
from thinc.api import Adam, fix_random_seed

from spacy_mrl import read_conllu
from spacy_mrl.formats.docbin import gold_token_example
from tests.helpers import HEBREW, MAX_WORDPIECES, SMALL, analysis, blank, save_tiny

TEXT = "דנה נסעה לישראל."
TAGGER = {
    "@architectures": "spacy.Tagger.v2",
    "tok2vec": {
        "@architectures": "spacy-transformers.TransformerListener.v1",
        "pooling": {"@layers": "reduce_mean.v1"},
    },
}


def with_transformer(model, *, hidden_states=True, window=8, **encoder):
    nlp = blank("he")
    config = {
        "name": model,
        "transformer_config": {"output_hidden_states": hidden_states},
        "tokenizer_config": {"model_max_length": MAX_WORDPIECES},
        "get_spans": {"window": window, "stride": window},
    }
    nlp.add_pipe("transformer", config={"model": config}).initialize(list)
    nlp.add_pipe("mrl_encoder", config={"transformer": "transformer", **encoder})
    return nlp


@pytest.fixture
def sourced(hebrew_folder, tiny_bert):
    def make(model=tiny_bert, **options):
        nlp = with_transformer(model, **options)
        nlp.add_pipe("mrl_morphemes", source=spacy.load(hebrew_folder))
        return nlp

    return make


def network(nlp):
    return nlp.get_pipe("transformer").model.transformer


def weights(nlp):
    return torch.cat([p.detach().flatten() for p in network(nlp).parameters()])


def test_a_trained_component_reads_the_one_pass_and_the_one_copy(sourced, hebrew_folder, tmp_path):
    nlp, passes = sourced(), []
    with network(nlp).register_forward_hook(lambda *_: passes.append(1)):
        docs = list(nlp.pipe([TEXT, "", " ", "משפחתו גרה בחיפה."]))
    own = spacy.load(hebrew_folder)
    assert len(passes) == 1 and list(map(analysis, docs)) == [analysis(own(d.text)) for d in docs]
    nlp.to_disk(tmp_path)
    assert [path.name for path in (tmp_path / "mrl_encoder").iterdir()] == ["cfg"]
    for copy in (spacy.load(tmp_path), sourced().from_bytes(nlp.to_bytes())):
        assert analysis(copy(TEXT)) == analysis(docs[0])


def test_pointed_text_is_still_read_without_its_points(sourced):
    forms = [[m.form for m in token._.morphemes] for token in sourced()("דָּנָה נָסְעָה לְיִשְׂרָאֵל.")]
    assert forms == [["דנה"], ["נסעה"], ["ל", "ישראל"], ["."]]


def test_output_that_cannot_serve_is_refused_with_the_remedy(sourced, tmp_path):
    with pytest.raises(ValueError, match="output_hidden_states"):
        sourced(hidden_states=False)(TEXT)
    with pytest.raises(ValueError, match=r"dropped wordpieces.*smaller `window`"):
        sourced(window=100)(" ".join([TEXT] * 8))
    with pytest.raises(ValueError, match="other weights than mrl_morphemes was trained on"):
        sourced(save_tiny(tmp_path, seed=1))(TEXT)
    with pytest.raises(ValueError, match="has not run"):
        sourced()(TEXT, disable=["transformer"])
    with pytest.raises(ValueError, match="must be the last transformer"):
        sourced(transformer="other")(TEXT)


def test_an_encoder_that_is_sourced_without_its_transformer_notices(sourced, tmp_path):
    trained, nlp = sourced(), with_transformer(save_tiny(tmp_path, seed=1))
    nlp.remove_pipe("mrl_encoder")
    for name in ("mrl_encoder", "mrl_morphemes"):
        nlp.add_pipe(name, source=trained)
    with pytest.raises(ValueError, match="other weights"):
        nlp(TEXT)


def prepare(tiny_bert, order):
    fix_random_seed(0)
    nlp = with_transformer(tiny_bert)
    for name in order:
        nlp.add_pipe(name, config={"model": TAGGER if name == "tagger" else SMALL})
    examples = [gold_token_example(doc) for doc in read_conllu(HEBREW, nlp.vocab)]
    nlp.initialize(lambda: examples)
    return nlp, examples


@pytest.mark.parametrize(
    "order", [["mrl_morphemes"], ["tagger", "mrl_morphemes"], ["mrl_morphemes", "tagger"]], ids=str
)
def test_every_listener_tunes_the_transformer_in_one_backward_pass(tiny_bert, order):
    def gradient(excluded):
        nlp, examples = prepare(tiny_bert, order)
        for name in excluded:
            nlp.remove_pipe(name)
        passes, bias = [], network(nlp).encoder.layer[0].output.dense.bias
        bias.register_hook(lambda found: passes.append(found))
        fix_random_seed(1)
        nlp.update(examples, sgd=False)
        (found,) = passes
        return found

    apart = sum(gradient(set(order) - {name}) for name in order)
    assert apart.any() and torch.allclose(gradient(()), apart, rtol=1e-2, atol=1e-4)


@pytest.mark.parametrize("frozen", [[], ["transformer"]], ids=["tuned", "frozen"])
def test_it_trains_and_is_saved(tiny_bert, frozen, tmp_path):
    nlp, examples = prepare(tiny_bert, ["mrl_morphemes"])
    before, optimizer = weights(nlp), Adam(0.005, use_averages=False)
    for _ in range(70):
        nlp.update(examples, sgd=optimizer, exclude=frozen, annotates=frozen)
    assert torch.equal(weights(nlp), before) == bool(frozen)
    nlp.to_disk(tmp_path)
    for copy in (spacy.load(tmp_path), pickle.loads(pickle.dumps(spacy.load(tmp_path)))):
        assert [e.text for e in copy(TEXT)._.morpheme_ents] == ["דנה", "ישראל"]
