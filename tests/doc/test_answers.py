"""Exact letters, base forms, noun chunks, and entities that a user sets."""

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.matcher import Matcher
from spacy.tokens import Doc, Span

from spacy_mrl import Morpheme, read_conllu, to_conllu
from spacy_mrl.errors import MrlError
from tests.helpers import HEBREW, analysis, blank, entities, validation_faults


def letters(span):
    return span.doc.text[slice(*span._.exact_chars)]


def test_an_entity_has_its_letters_and_its_unwritten_article(gold):
    found = [(letters(span), span._.base_form) for doc in gold[:2] for span in doc.ents]
    assert found == [("בית הלבן", "הבית הלבן"), ("דנה", "דנה"), ("ישראל", "ישראל")]


def test_another_components_entity_loses_its_affixes_and_a_plain_span_keeps_them(gold):
    doc = gold[3]
    assert [letters(Span(doc, i, i + 1, "X")) for i in (0, 2)] == ["משפחת", "חיפה"]
    assert letters(doc[2:3]) == "בחיפה" and letters(blank("he")("בחיפה")[:]) == "בחיפה"


def test_a_match_among_morphemes_leads_back_to_the_text(gold):
    doc = Doc.from_docs(gold[:2])
    matcher = Matcher(doc.vocab)
    matcher.add("place", [[{"TEXT": "ישראל"}]])
    (span,) = matcher(doc._.morpheme_doc, as_spans=True)
    assert doc.text[slice(*span._.exact_chars)] == span._.base_form == "ישראל"
    assert span[0]._.surface_token == doc[7] and span[0]._.exact_chars == span._.exact_chars


def test_noun_chunks(gold, parser_folder):
    doc = spacy.load(parser_folder)(gold[0].text)
    assert [chunk.text for chunk in doc.noun_chunks] == ["הנשיא", "לבית הלבן"]
    assert [letters(chunk) for chunk in doc.noun_chunks] == ["הנשיא", "בית הלבן"]
    assert [chunk.text for chunk in doc._.morpheme_doc.noun_chunks] == ["ה נשיא", "ה_ בית ה לבן"]
    serbian = Doc(
        blank("sr").vocab,
        words=["Vrlo", "dobar", "plan", "Evropske", "komisije", "stiže", "u", "Novi", "Sad"],
        pos=["ADV", "ADJ", "NOUN", "ADJ", "NOUN", "VERB", "ADP", "ADJ", "PROPN"],
        heads=[1, 2, 5, 4, 2, 5, 8, 8, 5],
        deps=["advmod", "amod", "nsubj", "amod", "nmod", "ROOT", "case", "amod", "obl"],
    )
    found = [chunk.text for chunk in serbian.noun_chunks]
    assert found == ["Vrlo dobar plan", "Evropske komisije", "Novi Sad"]
    with pytest.raises(ValueError, match="need trees"):
        list(blank("sr")("Pada kiša").noun_chunks)


def test_entities_can_be_set_by_their_characters(gold):
    doc = gold[1]
    doc._.morpheme_ents = [(10, 15, "LOC"), (3, 15, "EVE")]
    assert [(e.text, e.label) for e in doc._.morpheme_ents] == [
        ("נסעה לישראל", "EVE"),
        ("ישראל", "LOC"),
    ]
    assert entities(doc) == [("נסעה לישראל", "EVE")]


def test_setting_a_docs_own_entities_changes_nothing(gold):
    for doc in gold:
        before = analysis(doc)
        doc._.morpheme_ents = doc._.morpheme_ents
        assert analysis(doc) == before


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ([(0, 99, "A")], "not in a text of 16"),
        ([(3, 4, "A")], "no letters"),
        ([(0, 8, "A"), (4, 15, "B")], "neither is inside"),
        ([("PER", 0, 3)], "start_char, end_char, label"),
    ],
)
def test_a_faulty_entity_is_refused_and_nothing_changes(gold, given, message):
    before = analysis(gold[1])
    with pytest.raises(ValueError, match=message):
        gold[1]._.morpheme_ents = given
    assert analysis(gold[1]) == before


@given(st.randoms(use_true_random=False))
def test_an_edge_inside_a_morpheme_splits_it(random):
    doc = random.choice(read_conllu(HEBREW))
    places = [i for i, char in enumerate(doc.text) if char != " "]
    start, last = sorted(random.choices(places, k=2))
    doc._.morpheme_ents = [(start, last + 1, "X")]
    assert [e[2:4] for e in doc._.morpheme_ents] == [(start, last + 1)]
    assert validation_faults(to_conllu(doc)) == ""


@pytest.mark.parametrize("text", ["לחיפה", "לחיפה היפה"])
def test_an_entity_over_morphemes_without_offsets_is_refused(text):
    doc = blank("he")(text)
    doc[0]._.morphemes = [Morpheme("ל"), Morpheme("חיפה")]
    with pytest.raises(MrlError, match="'לחיפה', but its morphemes have no letters"):
        doc._.morpheme_ents = [(1, len(text), "GPE")]
