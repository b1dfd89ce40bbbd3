import subprocess
import sys
from pathlib import Path

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.matcher import DependencyMatcher
from spacy.tokens import Doc

from spacy_mrl import read_conllu, to_conllu
from spacy_mrl.doc.morpheme import head_positions
from spacy_mrl.doc.trees import is_tree
from spacy_mrl.formats.docbin import gold_token_example
from spacy_mrl.pipeline import parser
from tests.helpers import HEBREW, analysis, overfit, untrained

TEXTS = ["הנשיא הגיע לבית הלבן.", "", " דנה נסעה לישראל.\n\nמשפחתו  גרה בחיפה. ", " \n", "לנו"]


@pytest.fixture(scope="module")
def nlp(parser_folder):
    return spacy.load(parser_folder)


def token_arcs(doc):
    return [(token.head.i, token.dep_) for token in doc]


def assert_one_tree_a_sentence(doc):
    for sentence in doc.sents:
        morphemes = [morpheme for token in sentence for morpheme in token._.morphemes]
        assert [token.dep_ for token in sentence].count("ROOT") == 1
        assert all(sentence.start <= token.head.i < sentence.end for token in sentence)
        assert [morpheme.id for morpheme in morphemes] == list(range(1, len(morphemes) + 1))
        assert not morphemes or is_tree(head_positions(morphemes))
        assert all((morpheme.head == 0) == (morpheme.dep == "root") for morpheme in morphemes)


def test_it_learns_its_training_data(nlp):
    gold = read_conllu(HEBREW, nlp.vocab)
    for reference in gold:
        doc = nlp(reference.text)
        assert analysis(doc) == analysis(reference) and token_arcs(doc) == token_arcs(reference)
    assert nlp.evaluate(list(map(gold_token_example, gold)))["aligned_las_f"] == pytest.approx(1)


@given(st.lists(st.sampled_from(["לבית", "דנה", "לנו", "x", ".", "?", " ", " ", "\n", "\n\n"])))
def test_every_sentence_is_one_tree(nlp, parts):
    assert_one_tree_a_sentence(nlp("".join(parts)))


def test_a_text_without_sentence_ends_is_parsed_to_the_end(nlp):
    doc = nlp("לבית דנה " * 300)
    assert [len(sentence) for sentence in doc.sents] == [400, 200]
    assert_one_tree_a_sentence(doc)


def test_the_batch_does_not_change_the_trees(nlp):
    assert list(map(analysis, nlp.pipe(TEXTS))) == [analysis(nlp(text)) for text in TEXTS]


@pytest.mark.parametrize(
    ("starts", "lengths"),
    [
        ([None] * 7, [4, 3]),
        ([True, *[False] * 6], [7]),
        ([True, False, True, False, False, False, False], [2, 5]),
        ([None, None, True, None, None, None, None], [2, 2, 3]),
    ],
)
def test_boundaries_that_are_set_stay_and_open_ones_are_filled(nlp, starts, lengths):
    words = ["דנה", "נסעה", "לישראל", ".", "הנשיא", "הגיע", "."]
    doc = nlp(Doc(nlp.vocab, words=words, sent_starts=starts))
    assert [len(sentence) for sentence in doc.sents] == lengths
    assert_one_tree_a_sentence(doc)


@pytest.mark.parametrize("overwrite", [False, True])
def test_overwrite_decides_whether_another_parse_stays(parser_folder, overwrite):
    nlp = spacy.load(parser_folder, config={"components.mrl_parser.overwrite": overwrite})
    words = ["דנה", "נסעה", "לישראל", "."]
    doc = nlp(Doc(nlp.vocab, words=words, heads=[0] * 4, deps=["ROOT", *["mine"] * 3]))
    assert doc[2].dep_ == ("obl" if overwrite else "mine")
    assert doc[2]._.morphemes[1].dep == doc[2].dep_


def test_displacy_and_the_dependency_matcher_work(nlp):
    doc = nlp("דנה נסעה לישראל.")
    matcher = DependencyMatcher(nlp.vocab)
    verb = {"RIGHT_ID": "verb", "RIGHT_ATTRS": {"POS": "VERB"}}
    goal = {"LEFT_ID": "verb", "REL_OP": ">", "RIGHT_ID": "goal", "RIGHT_ATTRS": {"DEP": "obl"}}
    matcher.add("goes", [[verb, goal]])
    for level, expected in [(doc, "לישראל"), (doc._.morpheme_doc, "ישראל")]:
        assert [level[ids[1]].text for _, ids in matcher(level)] == [expected]
        assert ">obl</textPath>" in spacy.displacy.render(level, style="dep")


def test_the_output_passes_udvalidate_at_level_2(nlp, tmp_path):
    path = tmp_path / "out.conllu"
    texts = [*TEXTS, 'בבית, "שלום" (x) ... ומה\tעוד?! כן.']
    path.write_text("".join(map(to_conllu, nlp.pipe(texts))), "utf-8")
    command = [Path(sys.executable).with_name("udvalidate"), "--lang", "he", "--level", "2", path]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0 and "PASSED" in result.stderr, result.stderr


def test_broken_gold_trees_are_counted_and_learnt_from(tiny_bert, gold, caplog):
    for doc, head in zip(gold, [0, 1, None], strict=False):
        for token in doc:
            token._.morphemes = [morpheme._replace(head=head) for morpheme in token._.morphemes]
    nlp = overfit(untrained("he", "mrl_parser", tiny_bert, model={"width": 8}), gold, steps=3)
    assert "2 trees are broken" in caplog.text
    assert_one_tree_a_sentence(nlp(gold_token_example(gold[0], segments=True).predicted))


def test_a_treebank_without_heads_is_refused(tiny_bert, gold):
    for token in gold[0]:
        token._.morphemes = [morpheme._replace(head=None) for morpheme in token._.morphemes]
    with pytest.raises(ValueError, match="gold heads, but its training data has none"):
        overfit(untrained("he", "mrl_parser", tiny_bert, model={}), gold[:1])


def test_input_without_morphemes_or_past_the_limit_is_refused(nlp, monkeypatch):
    with pytest.raises(ValueError, match="Put mrl_morphemes before it"):
        nlp("דנה נסעה", disable=["mrl_morphemes"])
    monkeypatch.setattr(parser, "MAX_MORPHEMES", 4)
    with pytest.raises(ValueError, match="up to 4 morphemes, but the one at character 0 has 5"):
        nlp("דנה נסעה לישראל.")


def test_a_sentence_that_is_scored_in_blocks_has_the_same_tree(nlp, monkeypatch):
    expected = to_conllu(nlp(TEXTS[2]))
    monkeypatch.setattr("spacy_mrl.runtime.parser._ROWS_A_BLOCK", 2)
    assert to_conllu(nlp(TEXTS[2])) == expected
