import pytest
import spacy
from spacy.matcher import DependencyMatcher
from spacy.tokens import Doc, DocBin

from spacy_mrl import Morpheme
from tests.helpers import analysis, entities


def test_morphemes_point_at_their_letters(gold):
    doc = gold[0]
    assert doc.text == "הנשיא הגיע לבית הלבן."
    letters = [(m.form, doc.text[m.start_char : m.end_char]) for m in doc[2]._.morphemes]
    assert letters == [("ל", "ל"), ("ה_", ""), ("בית", "בית")]


def test_an_entity_leaves_out_the_prefix_that_its_token_has(gold):
    doc = gold[1]
    found = [(e.label, e.text, doc.text[e.start_char : e.end_char]) for e in doc._.morpheme_ents]
    assert found == [("PER", "דנה", "דנה"), ("GPE", "ישראל", "ישראל")]
    assert entities(doc) == [("דנה", "PER"), ("לישראל", "GPE")]


def test_tokens_show_their_content_word(gold):
    token = gold[3][0]
    assert (token.text, token.lemma_, token.pos_) == ("משפחתו", "משפחה", "NOUN")
    assert (str(token.morph), token.dep_, token.head.text) == (
        "Gender=Fem|Number=Sing",
        "nsubj",
        "גרה",
    )


def test_morphemes_survive_a_docbin(gold):
    data = DocBin(docs=gold, store_user_data=True).to_bytes()
    loaded = DocBin().from_bytes(data).get_docs(spacy.blank("he").vocab)
    assert list(map(analysis, loaded)) == list(map(analysis, gold))


def test_offsets_follow_a_doc_that_is_joined_and_cut(gold):
    joined = Doc.from_docs(gold[:2])
    assert [joined.text[e.start_char : e.end_char] for e in joined._.morpheme_ents] == [
        "בית הלבן",
        "דנה",
        "ישראל",
    ]
    assert analysis(list(joined.sents)[1].as_doc(copy_user_data=True)) == analysis(gold[1])


def test_the_morpheme_doc_serves_stock_tools(gold):
    plain = Doc.from_docs(gold[:2])._.morpheme_doc
    assert [len(sentence) for sentence in plain.sents] == [9, 5]
    assert entities(plain) == [("ה_ בית ה לבן", "ORG"), ("דנה", "PER"), ("ישראל", "GPE")]
    matcher = DependencyMatcher(plain.vocab)
    place = {"RIGHT_ID": "place", "RIGHT_ATTRS": {"POS": "PROPN"}}
    marker = {"LEFT_ID": "place", "REL_OP": ">", "RIGHT_ID": "case", "RIGHT_ATTRS": {"DEP": "case"}}
    matcher.add("to", [[place, marker]])
    assert [[plain[i].text for i in match] for _, match in matcher(plain)] == [["ישראל", "ל"]]


def test_an_unanalysed_doc_has_an_empty_morpheme_doc():
    assert len(spacy.blank("he")("שלום")._.morpheme_doc) == 0


def test_offsets_outside_the_token_are_refused(gold):
    with pytest.raises(ValueError, match="inside their token"):
        gold[0][1]._.morphemes = [Morpheme("הגיע", start_char=0, end_char=4)]


def test_a_doc_from_a_later_release_is_refused(gold):
    doc = gold[0].copy()
    for key, record in doc.user_data.items():
        doc.user_data[key] = (99, *record[1:])
    with pytest.raises(ValueError, match="Upgrade spacy-mrl"):
        analysis(doc)
