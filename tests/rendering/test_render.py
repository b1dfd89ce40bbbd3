"""`spacy_mrl.render`, as a browser lays it out."""

import pytest
import spacy
from hypothesis import given
from spacy.tokens import Doc, Span

from spacy_mrl import render
from spacy_mrl.errors import MrlError
from tests.helpers import MARKUP, any_text


def edges(locator):
    box = locator.bounding_box()
    return box["x"], box["x"] + box["width"]


def test_hebrew_runs_right_to_left_with_tokens_over_their_morphemes(gold, open_page, tmp_path):
    render(gold, tmp_path / "page.html")
    sentence = open_page(tmp_path / "page.html").locator(".mrl-sentence").first
    tokens, morphemes = (sentence.locator(f".mrl-{kind}").all() for kind in ("token", "morpheme"))
    assert [token.inner_text() for token in tokens] == [token.text for token in gold[0]]
    places = [sum(edges(morpheme)) / 2 for morpheme in morphemes]
    assert places == sorted(places, reverse=True)
    left, right = edges(tokens[2])
    under = [m for m, x in zip(morphemes, places, strict=True) if left < x < right]
    assert [m.inner_text().split()[1] for m in under] == ["ADP", "DET", "NOUN"]
    assert sentence.locator("mark").inner_text() == "בית הלבןORG"
    subject = sentence.locator(".mrl-arc", has_text="nsubj")
    assert edges(subject) == pytest.approx((places[2] + 9, places[1]), abs=5)
    assert "mrl-to-start" in subject.get_attribute("class")


def test_a_stock_doc_is_shown_and_markup_stays_text(open_page, tmp_path):
    labels = {"deps": [MARKUP, "ROOT"], "tags": [MARKUP] * 2, "lemmas": [MARKUP] * 2}
    doc = Doc(spacy.blank("en").vocab, words=[MARKUP, "runs"], heads=[1, 1], **labels)
    doc.ents = [Span(doc, 0, 1, MARKUP)]
    render(doc, str(tmp_path / "page.html"))
    page = open_page(tmp_path / "page.html")
    assert page.inner_text("body").count(MARKUP) == 8 and not page.locator("img, b").count()
    assert page.get_attribute(".mrl-sentence", "dir") == "ltr"


def test_a_notebook_gets_a_span_or_a_doc_and_text_is_refused(gold):
    shown = render(gold[1][2:])._repr_html_()
    assert ">ישראל<small" in shown and "נסעה" not in shown and "<html" not in shown
    with pytest.raises(MrlError, match="got a str"):
        render("שלום")


@pytest.fixture(scope="module")
def nlp(parser_folder):
    return spacy.load(parser_folder)


@given(text=any_text)
def test_every_morpheme_of_any_text_is_shown(nlp, text):
    doc = nlp(text)
    assert render(doc).count('<div class="mrl-morpheme') == len(doc._.morpheme_doc)
