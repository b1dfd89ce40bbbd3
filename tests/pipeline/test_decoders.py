"""The architectures of mrl_morphemes other than the default."""

import pytest
import spacy
import torch

from spacy_mrl import read_conllu
from spacy_mrl.formats.docbin import gold_token_example
from tests.helpers import HEBREW, SMALL, analysis, overfit, untrained

SEQ2SEQ = {"@architectures": "spacy_mrl.Seq2SeqMorphemes.v1", "width": 32}
WHOLE_SCRIPTS = {"@architectures": "spacy_mrl.EditScriptMorphemes.v1", **SMALL}
TEXTS = ["הנשיא הגיע לבית הלבן.", "", "לנו Éx 👍 " + "ל" + "אב" * 5000]


def train(tiny_bert, model, folder):
    nlp = untrained("he", "mrl_morphemes", tiny_bert, model=model)
    overfit(nlp, read_conllu(HEBREW, nlp.vocab), steps=110).to_disk(folder)
    return folder


@pytest.fixture(scope="module")
def seq2seq_folder(tiny_bert, tmp_path_factory):
    return train(tiny_bert, SEQ2SEQ, tmp_path_factory.mktemp("seq2seq"))


@pytest.fixture
def nlp(seq2seq_folder):
    return spacy.load(seq2seq_folder)


def network_of(nlp):
    return nlp.get_pipe("mrl_morphemes").model.shims[0].resume().network


def test_each_learns_its_training_data(nlp, tiny_bert, tmp_path):
    for trained in (nlp, spacy.load(train(tiny_bert, WHOLE_SCRIPTS, tmp_path))):
        scores = trained.evaluate(list(map(gold_token_example, read_conllu(HEBREW, trained.vocab))))
        for key in ("mset_feats_f", "mset_lemma_f", "morpheme_ents_f"):
            assert scores[key] == pytest.approx(1)


def test_unknown_letters_and_long_tokens_are_kept_whatever_the_batch(nlp):
    docs = list(nlp.pipe(TEXTS))
    assert list(map(analysis, docs)) == [analysis(nlp(text)) for text in TEXTS]
    for token in docs[2][1:]:
        assert [morpheme.form for morpheme in token._.morphemes] == [token.text]


@pytest.mark.parametrize("symbol", [0, 1, 2, 3, -1])
def test_a_decoder_that_is_stuck_on_one_symbol_ends_and_falls_back(nlp, symbol):
    with torch.no_grad():
        network_of(nlp).emit[-1].bias[symbol] = 1e6
    doc = nlp(TEXTS[0])
    assert [[m.form for m in token._.morphemes] for token in doc] == [[t.text] for t in doc]
    assert all(token._.morphemes[0].pos for token in doc)


@pytest.mark.parametrize(
    ("word", "written", "expected"),
    [
        ("Dámelo", ("dá", "me", "lo"), ("Dá", "me", "lo")),
        ("לנו", ("ל_", "_אנחנו"), ("ל_", "_אנחנו")),
        ("לחתול", ("ל", "חתולה"), ("לחתול",)),
        ("לחתול", ("ל", "חול"), ("לחתול",)),
        ("לחתול", ("ל", "", "חתול"), ("לחתול",)),
    ],
)
def test_only_letters_of_the_token_or_the_treebanks_patterns_pass(nlp, word, written, expected):
    assert network_of(nlp).predictor.account_for(word, written) == expected
