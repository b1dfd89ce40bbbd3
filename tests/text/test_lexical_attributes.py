import pickle

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.attrs import IS_STOP, LIKE_NUM
from spacy.lang.sr.lex_attrs import _num_words
from spacy.lang.sr.stop_words import STOP_WORDS

from spacy_mrl.serbian import transliterate
from tests.helpers import any_text, blank

STOCK, OURS = (make("sr").vocab.lex_attr_getters for make in (spacy.blank, blank))


@pytest.mark.parametrize("case", [str.lower, str.title, str.upper])
@pytest.mark.parametrize(("flag", "words"), [("is_stop", STOP_WORDS), ("like_num", _num_words)])
def test_what_spacy_lists_in_cyrillic_holds_in_latin(flag, words, case):
    vocab = blank("sr").vocab
    written = [case(transliterate(word, "latin")) for word in words]
    assert [word for word in written if not getattr(vocab[word], flag)] == []


@pytest.mark.parametrize(
    ("lang", "text", "stops", "numbers"),
    [
        ("sr", "Ana je kupila dva stana i 3 kuće", ["je", "i"], ["dva", "3"]),
        ("sr", "Ана je купила двa c\u030cetiri стана", ["je"], ["двa", "c\u030cetiri"]),
        ("he", "ספר שֶׁל שָׁלוֹשׁ", ["שֶׁל"], ["שָׁלוֹשׁ"]),
    ],
)
def test_words_as_they_are_typed(lang, text, stops, numbers):
    doc = blank(lang)(text)
    assert [token.text for token in doc if token.is_stop and not token.like_num] == stops
    assert [token.text for token in doc if token.like_num] == numbers


def test_a_sourced_component_brings_them_to_a_stock_pipeline_and_to_no_other():
    source, nlp = blank("sr"), spacy.blank("sr")
    source.add_pipe("mrl_sentencizer")
    nlp.add_pipe("mrl_sentencizer", source=source)
    nlp.vocab["али"].is_stop = False
    nlp.vocab["kuća"].is_stop = True
    assert [token.is_stop for token in nlp("je али kuća stan")] == [True, False, True, False]
    assert pickle.loads(pickle.dumps(nlp.vocab))["pet"].like_num
    assert not spacy.blank("sr").vocab["je"].is_stop


@given(
    any_text | st.sampled_from(["Beograd", "SAD", "ǅep", "ℋa", "שלום", "a.rs", "a@b.rs", "x" * 100])
)
def test_the_other_attributes_are_as_spacy_gives_them(text):
    for attribute, getter in STOCK.items() if text else ():
        assert attribute in (IS_STOP, LIKE_NUM) or OURS[attribute](text) == getter(text)
