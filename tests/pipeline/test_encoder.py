import shutil

import numpy
import pytest
import spacy
import torch
from transformers import AutoModel, AutoTokenizer

from spacy_mrl.runtime.encoder.checkpoint import Checkpoint
from tests.helpers import MAX_WORDPIECES, MBERT, save_tiny

WORDS = ("Jelena", "je", "poznata", "לבית", ".")


def make_encoder(model, **config):
    return spacy.blank("xx").add_pipe("mrl_encoder", config={"model": str(model), **config})


@pytest.fixture
def runs(monkeypatch):
    """The batches that any transformer is given, on either runtime."""
    batches = []
    framed = Checkpoint.framed

    def record(self, sequences):
        batches.append(sequences)
        return framed(self, sequences)

    monkeypatch.setattr(Checkpoint, "framed", record)
    return batches


@pytest.mark.parametrize(
    "family",
    ["bert", "xlm-roberta", "electra", "distilbert", pytest.param(MBERT, marks=pytest.mark.hub)],
)
def test_a_words_vector_is_the_mean_of_its_pieces_in_transformers(family, tmp_path):
    model = family if "/" in family else save_tiny(tmp_path, family=family)
    inputs = AutoTokenizer.from_pretrained(model)(WORDS, is_split_into_words=True)
    with torch.no_grad():
        states = AutoModel.from_pretrained(model)(torch.tensor([inputs["input_ids"]]))[0][0]
    means = torch.stack([states[slice(*inputs.word_to_tokens(i))].mean(0) for i in range(5)])
    vectors, _ = make_encoder(model).encode([WORDS, WORDS + WORDS[:2]])
    expected = torch.nn.functional.layer_norm(means, means.shape[1:])
    numpy.testing.assert_allclose(vectors[:, -1], expected, atol=1e-2)


@pytest.mark.parametrize("family", ["bert", "xlm-roberta"])
def test_every_word_gets_a_vector_within_the_models_limit(family, tmp_path, runs):
    words = ("הַיֶּלֶד", "\u200f", "a" * 90, "ab," * 900, "[SEP]", "👨‍👩‍👧", *["poznat"] * 200)
    (vectors,) = make_encoder(save_tiny(tmp_path, family=family)).encode([words])
    assert len(vectors) == len(words)
    numpy.testing.assert_allclose(vectors.astype(float).std(axis=2), 1, atol=0.01)
    assert max(len(pieces) for batch in runs for pieces in batch) == MAX_WORDPIECES - 2


def test_a_cached_text_is_not_read_again_even_from_a_copy(tiny_bert, tmp_path, runs):
    first = make_encoder(tiny_bert)
    first.use_cache(tmp_path / "cache")
    (fresh,) = first.encode([WORDS])
    second = make_encoder(shutil.copytree(tiny_bert, tmp_path / "copy"))
    second.use_cache(tmp_path / "cache")
    assert second.encode([WORDS])[0].tolist() == fresh.tolist() and len(runs) == 1


def test_other_weights_layers_or_windows_get_their_own_cache(tmp_path, runs):
    settings = [(0, {}), (1, {}), (0, {"depths": [0, 1]}), (0, {"window": 30})]
    for seed, config in settings:
        encoder = make_encoder(save_tiny(tmp_path / "model", seed=seed), **config)
        encoder.use_cache(tmp_path / "cache")
        encoder.encode([WORDS])
    assert len(runs) == len(settings)


def test_components_share_one_pass(parser_folder, serbian_folder, runs):
    nlp = spacy.load(parser_folder)
    nlp.add_pipe("mrl_ner", source=spacy.load(serbian_folder))
    list(nlp.pipe(["דנה נסעה", "Marko radi"]))
    assert len(runs) == 1


def test_a_component_takes_the_encoder_with_its_own_window(hebrew_folder, tiny_bert, runs):
    nlp = spacy.load(hebrew_folder)
    nlp.add_pipe("mrl_encoder", name="short", config={"model": tiny_bert, "window": 8}, after=0)
    nlp("דנה נסעה לישראל")
    assert [len(batch) for batch in runs] == [1]


def test_a_damaged_cache_is_named(tiny_bert, tmp_path):
    encoder = make_encoder(tiny_bert)
    encoder.use_cache(tmp_path)
    next(tmp_path.iterdir()).write_text("not a database" * 100)
    with pytest.raises(ValueError, match="safe to delete"):
        encoder.encode([WORDS])


def test_a_folder_without_a_model_or_its_tokenizer_is_refused(tiny_bert, tmp_path):
    with pytest.raises(ValueError, match="Can't load"):
        make_encoder(tmp_path).encode([WORDS])
    shutil.copytree(tiny_bert, tmp_path / "bare", ignore=shutil.ignore_patterns("tokenizer*"))
    with pytest.raises(ValueError, match="has no vocabulary"):
        make_encoder(tmp_path / "bare").encode([WORDS])
