"""An edit to a token reaches its morphemes and every writer, and the other way round."""

import io
from operator import attrgetter

import conllu
import pytest
import spacy
from spacy.pipeline.functions import merge_entities
from spacy.tokens import Doc, DocBin, Span

from spacy_mrl import Morpheme, render, to_conllu
from spacy_mrl.doc.table import read_table, write_table, write_trees
from spacy_mrl.doc.words import read_words
from spacy_mrl.formats.columns.reader import read_columns
from spacy_mrl.formats.doc_writers import DocWriter
from tests.helpers import FILES, entities, validation_faults


@pytest.fixture(params=[0, 60], ids=["short", "long"])
def doc(request, gold):
    """דנה נסעה לישראל, and then enough for a token to be checked with its neighbours alone."""
    joined = Doc.from_docs([gold[1], *[gold[2]] * request.param])
    assert joined[0]._.morphemes
    return joined


def written(doc, form):
    DocWriter(file := io.BytesIO(), form).write(doc, {})
    return file.getvalue().decode()


def mentions(doc):
    return [(e.text, e.label) for e in doc._.morpheme_ents if e.start_char < 16]


def arcs(tokens):
    return [(m.id, m.head, m.dep) for token in tokens for m in token._.morphemes]


def tokens_of(doc):
    return Doc(doc.vocab, [token.text for token in doc], [bool(t.whitespace_) for t in doc])


def view(doc):
    names = "lemma_", "pos_", "morph", "head.i", "dep_", "ent_iob_", "ent_type_"
    return [tuple(map(str, attrgetter(*names)(token))) for token in doc]


def test_a_tokens_tags_go_to_its_stem(doc):
    prefix, token = doc[2]._.morphemes[0], doc[2]
    token.pos_ = "PUNCT"
    assert [m.pos for m in token._.morphemes] == ["ADP", "PUNCT"]
    token.lemma_, token.tag_ = "ארץ", "MINE"
    token.set_morph("Gender=Fem")
    assert token._.morphemes[0] == prefix
    assert token._.morphemes[1][:5] == ("ישראל", "ארץ", "PUNCT", "MINE", "Gender=Fem")
    assert doc._.morpheme_doc[3].lemma_ == "ארץ"


@pytest.mark.parametrize("form", ["conllu", "jsonl", "csv", "render"])
def test_a_later_components_edits_are_written(gold, form):
    nlp = spacy.blank("xx", vocab=gold[1].vocab)
    nlp.add_pipe("attribute_ruler").add([[{"TEXT": "נסעה"}]], {"LEMMA": "went", "POS": "INTJ"})
    ruler = nlp.add_pipe("entity_ruler", config={"overwrite_ents": True})
    ruler.add_patterns([{"label": "LAND", "pattern": "לישראל", "id": "Q801"}])
    (doc,) = DocBin().from_bytes(DocBin(docs=[nlp(gold[1])]).to_bytes()).get_docs(nlp.vocab)
    text = render(doc) if form == "render" else written(doc, form)
    assert "INTJ" in text and "LAND" in text and "GPE" not in text
    assert doc._.morpheme_ents[1].id == "Q801" and doc[1]._.morphemes[0].lemma == "went"


def test_entities_are_deleted_relabelled_and_widened(doc):
    doc.ents = [Span(doc, 2, 3, "LOC")]
    assert [m.ent_tag for token in doc[:3] for m in token._.morphemes] == ["O", "O", "O", "S-LOC"]
    doc.ents = [Span(doc, 2, 4, "LOC")]
    assert doc[2]._.morphemes[1].ent_tag == "B-LOC" and mentions(doc) == [("ישראל.", "LOC")]
    doc.ents = []
    assert doc._.morpheme_ents == () and "LOC" not in to_conllu(doc) + written(doc, "jsonl")


def test_a_nested_entity_goes_with_the_one_that_holds_it():
    (doc,) = read_columns(FILES / "nested.biose")
    (outer,), (_, inner) = doc.ents, doc._.morpheme_ents
    doc.ents = [Span(doc, outer.start, outer.end, "NEW")]
    assert [e.label for e in doc._.morpheme_ents] == ["NEW", inner.label]
    doc.ents = []
    assert doc._.morpheme_ents == ()


def test_arcs_follow_the_tokens(doc):
    doc[0].head, doc[0].dep_ = doc[2], "nmod"
    doc[2].dep_ = "obj"
    assert arcs(doc[:3]) == [(1, 4, "nmod"), (2, 0, "root"), (3, 4, "case"), (4, 2, "obj")]
    assert validation_faults(to_conllu(doc[:4].as_doc(copy_user_data=True))) == ""


def test_sentences_that_are_split_or_joined_are_numbered_anew(doc):
    before = arcs(doc[:4])
    doc[3].head = doc[2]
    doc[2].head, doc[2].dep_ = doc[2], "ROOT"
    assert arcs(doc[3:4]) == [(3, 2, "punct")]
    assert [len(sentence) for sentence in conllu.parse(to_conllu(doc))][:2] == [2, 4]
    doc[2].head, doc[2].dep_, doc[3].head = doc[1], "obl", doc[1]
    assert arcs(doc[:4]) == before


def test_edits_before_and_after_a_merge_are_kept(gold):
    doc = gold[0]
    doc[0].lemma_, doc[3].lemma_ = "first", "last"
    merge_entities(doc)[2].tag_ = "MINE"
    found = [(m.lemma, m.tag) for token in doc for m in token._.morphemes]
    assert {"first", "last", "בית"} <= dict(found).keys() and dict(found)["בית"] == "MINE"


def test_a_token_shows_its_edited_morphemes(doc):
    prefix, stem = doc[2]._.morphemes
    edited = stem._replace(lemma="ארץ", pos="NOUN", head=1, dep="nmod", ent_tag="S-LOC")
    doc[2]._.morphemes = [prefix, edited]
    assert view(doc)[2] == ("ארץ", "NOUN", stem.feats, "0", "nmod", "B", "LOC")
    assert doc[2]._.morphemes == (prefix, edited)
    doc[2]._.morphemes = [prefix, edited._replace(ent_tag="O")]
    assert entities(doc)[0] == ("דנה", "PER") and doc[2].ent_iob_ == "O"


def test_a_doc_that_is_built_from_morphemes_is_as_if_read(gold):
    whole = Doc.from_docs(gold)
    doc = tokens_of(whole)
    for token, source in zip(doc, whole, strict=True):
        token._.morphemes = source._.morphemes
    assert view(doc) == view(whole) and arcs(doc) == arcs(whole)


def test_bare_forms_take_nothing_from_a_token():
    doc = Doc(spacy.vocab.Vocab(), words=["בבית"], lemmas=["בית"], ents=["B-LOC"])
    doc[0]._.morphemes = [Morpheme("ב", end_char=1), Morpheme("בית", start_char=1, end_char=4)]
    assert (doc[0].lemma_, entities(doc)) == ("בית", [("בבית", "LOC")])


@pytest.mark.parametrize("overwrite", [False, True])
def test_what_a_component_leaves_on_the_tokens_is_what_the_morphemes_have(gold, overwrite):
    doc, words = tokens_of(gold[1]), read_words(gold[1])
    doc[1].lemma_ = "mine"
    doc.set_ents([Span(doc, 0, 2, "MINE")], default="missing")
    write_table(doc, words, read_table(gold[1], words), overwrite=overwrite)
    _, heads, relations = zip(*arcs(gold[1]), strict=True)
    write_trees(doc, words, [0, 4], heads, relations, overwrite=overwrite)
    assert doc[1]._.morphemes[0].lemma == doc[1].lemma_ == ("נסע" if overwrite else "mine")
    assert mentions(doc)[0] == (("דנה", "PER") if overwrite else ("דנה נסעה", "MINE"))
    assert arcs(doc) == arcs(gold[1])
