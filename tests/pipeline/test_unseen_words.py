"""What a pipeline makes of kinds of token that its few training sentences never had."""

import pytest
import spacy
from hypothesis import given

from spacy_mrl import read_conllu
from spacy_mrl.runtime.morphemes.spelling_rules import without_opening_quotes
from tests.helpers import HEBREW, any_text, blank, overfit, typed_cases


@pytest.fixture(scope="module")
def nlp(parser_folder):
    return spacy.load(parser_folder)


def analyse(nlp, text, token):
    return next(t._.morphemes for t in nlp(text) if t.text == token)


@pytest.mark.parametrize(
    ("token", "start"),
    [
        ('ש"המצב', ["ש", '"']),
        ('ש"הנשיא', ["ש", '"', "ה", "נשיא"]),
        ('וב"גלובס', ["ו", "ב", '"']),
        ("וב1970", ["ו", "ב", "1970"]),
        ("וכש300", ["ו", "כש", "300"]),
        ("ה'", ["ה'"]),
    ],
)
def test_spelling_settles_some_boundaries(nlp, token, start):
    forms = [m.form for m in analyse(nlp, f"דנה {token} נסעה", token) if m.form != "ה_"]
    assert forms[: len(start)] == start


@pytest.mark.parametrize("token", ['ח"כים', 'מ"פים', 'ש"ח', 'בג"ץ'])
def test_an_acronym_keeps_its_quotation_mark(nlp, token):
    assert '"' not in [m.form for m in analyse(nlp, f"דנה {token} נסעה", token)]


@pytest.mark.parametrize("case", typed_cases("pos"), ids=lambda case: case["token"])
def test_a_new_sign_is_tagged_by_its_kind(nlp, case):
    assert [m.pos for m in analyse(nlp, case["text"], case["token"])] == case["expect"]


def test_currency_is_a_symbol_and_an_initial_its_own_lemma(nlp):
    assert [m.pos for m in analyse(nlp, "דנה שילמה 5 ₪", "₪")] == ["SYM"]
    assert [m.lemma for m in analyse(nlp, "השופט ד. ברק הגיע.", "ד.")] == ["ד."]


def test_an_entity_starts_after_the_quotation_mark_in_its_token():
    segments = [("ב", '"', "ה", "ארץ"), ('"',)]
    tags = ["B-ORG", "I-ORG", "I-ORG", "I-ORG", "E-ORG"]
    assert without_opening_quotes(tags, segments) == ["O", "O", "B-ORG", "E-ORG", "O"]


@pytest.fixture(scope="module")
def taught_badly():
    nlp = blank("he")
    model = {"@architectures": "spacy_mrl.SmallMorphemes.v2", "width": 24, "spelling_width": 32}
    nlp.add_pipe("mrl_morphemes", config={"model": model})
    docs = read_conllu(HEBREW, nlp.vocab)
    for doc, lemma in zip(docs, ["", "", "", "yy%"], strict=False):
        doc[0]._.morphemes = [m._replace(lemma=lemma) for m in doc[0]._.morphemes]
    return overfit(nlp, docs, steps=20)


@given(any_text)
def test_a_lemma_is_never_empty_or_of_foreign_letters(nlp, taught_badly, text):
    for pipeline in (nlp, taught_badly):
        for m in (m for token in pipeline(f"הנשיא משפחתו {text}") for m in token._.morphemes):
            assert m.lemma and all(c in m.form + m.form.lower() or "א" <= c <= "ת" for c in m.lemma)
