"""Trained pipelines on text as people type it."""

import io
import unicodedata

import pytest
import spacy
from hypothesis import given
from spacy.tokens import Doc
from udtools import udeval

from spacy_mrl import read_conllu, to_conllu
from spacy_mrl.doc.morpheme import head_positions
from spacy_mrl.doc.trees import is_tree
from spacy_mrl.doc.words import is_word, word_tokens
from spacy_mrl.serbian import transliterate
from tests.helpers import any_text, entities

PLAIN = "הנשיא הגיע לבית הלבן. דנה נסעה לישראל."


@pytest.fixture(scope="module")
def nlp(parser_folder):
    return spacy.load(parser_folder)


def reading(doc):
    """The analysis, without its offsets."""
    return [[m._replace(start_char=0, end_char=0) for m in t._.morphemes] for t in word_tokens(doc)]


@pytest.mark.parametrize(
    "text",
    [
        "הַנָּשִׂיא הִגִּיעַ לַבַּיִת הַלָּבָן. דָּנָה נָסְעָה לְיִשְׂרָאֵל.",
        "\u202bהנ\u200dשיא \u200fהגיע\u200f ל\ufb31ית הלבן\u200e.\u202c "
        "דנה נסעה \u2067לישראל\u2069.",
    ],
    ids=["points", "marks"],
)
def test_points_and_marks_change_only_the_offsets(nlp, text):
    doc = nlp(text)
    assert doc.text == text and reading(doc) == reading(nlp(PLAIN))
    assert doc._.morpheme_ents[-1].text in ("יִשְׂרָאֵל", "ישראל")


def test_a_users_own_tokens_are_normalised_too(nlp):
    doc = nlp(Doc(nlp.vocab, words=["דָּנָה", "\u200f", "נסעה", "\u200fלישראל", "."]))
    assert reading(doc) == reading(nlp("דנה נסעה לישראל."))
    assert doc[1]._.morphemes == ()


def test_a_component_saved_without_normalisation_reads_as_it_learnt(hebrew_folder):
    nlp = spacy.load(hebrew_folder)
    del nlp.get_pipe("mrl_morphemes").cfg["encoder"]["folding"]
    assert "\u05b8" in "".join(m.form for m in nlp("דָנָה")[0]._.morphemes)


def test_serbian_entities_are_the_same_in_either_script(serbian_folder):
    nlp = spacy.load(serbian_folder)
    latin = "Ujedinjene nacije su pozvale Angelu Merkel. Danas pada kiša."
    expected = entities(nlp(latin))
    assert len(expected) == 2
    assert entities(nlp(unicodedata.normalize("NFD", latin))) == expected
    cyrillic = entities(nlp(transliterate(latin, "cyrillic")))
    assert cyrillic == [(transliterate(text, "cyrillic"), label) for text, label in expected]


@given(any_text)
def test_any_text_gets_a_whole_analysis_that_conllu_keeps(nlp, tmp_path_factory, text):
    doc = nlp(text)
    assert doc.text == text
    for token in doc:
        covered = "".join(text[m.start_char : m.end_char] for m in token._.morphemes)
        assert covered == (token.text if is_word(token) else "")
    for sentence in filter(word_tokens, doc.sents if len(doc) else ()):
        assert is_tree(head_positions([m for token in sentence for m in token._.morphemes]))
    path = tmp_path_factory.getbasetemp() / "any-text.conllu"
    path.write_bytes(to_conllu(doc).encode())
    again = read_conllu(path)
    assert "".join(map(to_conllu, again)) == to_conllu(doc)
    assert [t.text for part in again for t in word_tokens(part)] == [
        t.text for t in word_tokens(doc)
    ]


def test_spaces_and_marks_come_back_from_conllu(nlp, tmp_path):
    text = "\u200f  דנה\tנסעה\u200f\r\nלישראל\U000e0001.\u200e "
    (tmp_path / "one.conllu").write_bytes(to_conllu(nlp(text)).encode())
    assert "".join(doc.text for doc in read_conllu(tmp_path / "one.conllu")) == text
    assert udeval.load_conllu(io.StringIO(to_conllu(nlp(text))), "", {}).tokens


def test_a_merged_token_can_be_analysed_again(nlp):
    doc = nlp(PLAIN)
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[2:4])
    morphemes = nlp(doc)[2]._.morphemes
    assert "".join(doc.text[m.start_char : m.end_char] for m in morphemes) == doc[2].text
