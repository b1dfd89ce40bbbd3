"""However spaCy saves, joins or cuts a Doc, its morphemes are right or it says so."""

import pickle
import subprocess
import sys

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin, Span

from spacy_mrl import Morpheme, read_conllu, to_conllu
from spacy_mrl.doc.labelling import has_entities_only, mark_entities_only
from spacy_mrl.doc.morpheme import head_positions
from spacy_mrl.doc.trees import is_tree
from spacy_mrl.formats.columns.reader import read_columns
from spacy_mrl.formats.saved.json_writer import to_json
from tests.helpers import FILES, HEBREW


def through_docbin(doc, **options):
    data = DocBin(docs=[doc], **options).to_bytes()
    return next(DocBin().from_bytes(data).get_docs(spacy.vocab.Vocab()))


def morphemes(tokens):
    return [morpheme for token in tokens for morpheme in token._.morphemes]


COPIES = {
    "docbin": through_docbin,
    "docbin with user data": lambda doc: through_docbin(doc, store_user_data=True),
    "bytes": lambda doc: Doc(doc.vocab).from_bytes(doc.to_bytes()),
    "pickle": lambda doc: pickle.loads(pickle.dumps(doc)),
    "copy": Doc.copy,
    "from_docs": lambda doc: Doc.from_docs([doc]),
    "as_doc": lambda doc: doc[:].as_doc(),
    "as_doc with user data": lambda doc: doc[:].as_doc(copy_user_data=True),
}


@pytest.mark.parametrize("first", COPIES)
def test_a_copy_of_a_copy_has_the_morphemes(gold, first):
    doc = Doc.from_docs(gold)
    expected = morphemes(doc), doc._.morpheme_ents, to_conllu(doc)
    for name, second in COPIES.items():
        if (first, name) == ("as_doc", "from_docs"):
            continue  # which raises, as is tested below
        copy = second(COPIES[first](doc))
        assert (morphemes(copy), copy._.morpheme_ents, to_conllu(copy)) == expected, name


def test_a_default_docbin_keeps_nested_entities_ids_and_marks_but_no_other_user_data(gold):
    (nested,) = read_columns(FILES / "nested.biose")
    mark_entities_only(nested)
    nested.user_data["mine"] = 1
    loaded = through_docbin(nested)
    assert len(loaded._.morpheme_ents) == 2 and loaded._.morpheme_ents == nested._.morpheme_ents
    assert has_entities_only(loaded[1:].as_doc()) and "mine" not in loaded.user_data
    ruler = spacy.blank("he").add_pipe("mrl_ruler", config={"overwrite": True})
    ruler.add_patterns([{"label": "LAND", "pattern": "ישראל", "id": "Q801"}])
    assert [entity.id for entity in through_docbin(ruler(gold[1]))._.morpheme_ents] == ["", "Q801"]


def test_a_docbin_of_some_attributes_takes_nothing_from_the_morphemes(gold):
    assert morphemes(through_docbin(gold[0], attrs=["LEMMA"])) == morphemes(gold[0])


def test_a_users_span_groups_are_as_they_were(gold):
    doc = gold[1]
    assert "spans" not in to_json(doc)
    doc.spans["sc"] = [Span(doc, 0, 2, "MINE")]
    doc.spans["sc"].attrs["by"] = "me"
    for own in (through_docbin(doc), doc):
        assert [span.label_ for group in own.spans.values() for span in group] == ["MINE"]
        assert [group.attrs for group in own.spans.values() if group.attrs] == [{"by": "me"}]
        assert list(to_json(own)["spans"]) == ["sc"]


@pytest.mark.parametrize("copy_user_data", [False, True])
def test_each_sentence_is_cut_out_as_it_was_read(gold, copy_user_data):
    for sentence, doc in zip(Doc.from_docs(gold).sents, gold, strict=True):
        part = sentence.as_doc(copy_user_data=copy_user_data)
        assert morphemes(through_docbin(part)) == morphemes(part) == morphemes(doc)


@given(st.randoms(use_true_random=False))
def test_any_parts_that_are_joined_have_their_own_morphemes_trees_and_entities(random):
    whole = Doc.from_docs(read_conllu(HEBREW))
    spans = [whole[slice(*sorted(random.sample(range(len(whole) + 1), 2)))] for _ in range(2)]
    doc = Doc.from_docs([span.as_doc(copy_user_data=True) for span in spans])
    assert [m[:5] for m in morphemes(doc)] == [m[:5] for s in spans for m in morphemes(s)]
    assert [e.label for e in doc._.morpheme_ents] == [entity.label_ for entity in doc.ents]
    for sentence in doc.sents:
        own = morphemes(sentence)
        assert [m.id for m in own] == list(range(1, len(own) + 1))
        assert is_tree(head_positions(own))


def test_parts_of_equally_long_docs_are_joined(gold):
    other = Doc(gold[1].vocab, words=["aaa", "bbbb", "cccccc", "d"], spaces=[1, 1, 0, 0])
    other[3]._.morphemes = [Morpheme("d", start_char=15, end_char=16)]
    parts = [span.as_doc(copy_user_data=True) for span in (gold[1][:3], other[3:])]
    doc = Doc.from_docs(parts, ensure_whitespace=False)
    assert [m.form for m in morphemes(doc)] == ["דנה", "נסעה", "ל", "ישראל", "d"]


def test_a_doc_that_has_lost_its_morphemes_says_so(gold):
    doc = gold[0]
    bare = Doc(doc.vocab).from_bytes(doc.to_bytes(exclude=["user_data"]))
    for copy in (Doc(doc.vocab).from_json(doc.to_json()), bare):
        for read in (morphemes, to_conllu, lambda own: own[:2].as_doc()._.morpheme_ents):
            with pytest.raises(ValueError, match="lost its morphemes"):
                read(copy)
        with pytest.raises(ValueError, match="lost its morphemes"):
            morphemes(Doc.from_docs([gold[1], copy]))
        del copy.spans["mrl_morphemes"]
        assert morphemes(copy) == [] and not copy.spans


@pytest.mark.parametrize("name", [name for name in COPIES if name != "from_docs"])
def test_a_part_that_is_copied_before_it_is_read_has_its_morphemes(gold, name):
    part = list(Doc.from_docs(gold).sents)[1].as_doc()
    assert morphemes(COPIES[name](part)) == morphemes(part) == morphemes(gold[1])


def test_a_part_that_is_joined_or_made_json_before_it_is_read_says_what_it_lost(gold):
    def cut(**options):
        return gold[1][:3].as_doc(**options)

    joined = [Doc.from_docs(docs) for docs in ([cut()], [gold[0], cut()], [cut(), gold[0]])]
    parts = cut(), cut(copy_user_data=True)
    for doc in (*joined, *(Doc(part.vocab).from_json(part.to_json()) for part in parts)):
        for copy in (doc, through_docbin(doc), doc.copy()):
            with pytest.raises(ValueError, match="lost its morphemes"):
                morphemes(copy)
    assert morphemes(parts[0]) == morphemes(Doc.from_docs(parts[:1])) == morphemes(gold[1][:3])


@pytest.mark.parametrize("store_user_data", [False, True])
def test_a_part_is_saved_without_the_rest_of_its_doc(gold, store_user_data):
    def size(doc):
        docbin = DocBin(docs=[doc[:4].as_doc()], store_user_data=store_user_data)
        return len(docbin.span_groups[0]) + sum(map(len, docbin.user_data))

    assert size(Doc.from_docs([gold[1], *[gold[2]] * 50])) < 1.5 * size(gold[1])


def test_a_docbin_keeps_the_morphemes_of_a_doc_whose_user_data_was_emptied(gold):
    expected = morphemes(gold[0])
    gold[0].user_data.clear()
    assert morphemes(through_docbin(gold[0])) == expected


def test_a_part_that_could_be_either_of_two_is_not_guessed(gold):
    doc = Doc.from_docs([gold[1], gold[1]])
    first, *others = doc[2]._.morphemes
    doc[2]._.morphemes = [first._replace(lemma="אל"), *others]
    with pytest.raises(ValueError, match="copy_user_data=True"):
        morphemes(doc[2:3].as_doc())


def test_a_users_own_extensions_keep_their_names():
    program = f"""
from spacy.tokens import Doc, Span, Token
Token.set_extension("morphemes", default="mine")
Span.set_extension("base_form", default="mine")
import spacy, spacy_mrl
Doc.set_extension("morpheme_ents", default="mine", force=True)
doc = spacy_mrl.read_conllu({str(HEBREW)!r}, spacy.blank("he").vocab)[1]
assert doc[0]._.morphemes == doc.ents[0]._.base_form == doc._.morpheme_ents == "mine"
assert "S-GPE" in spacy_mrl.to_conllu(doc) and "GPE" in spacy_mrl.render(doc)
"""
    subprocess.run([sys.executable, "-c", program], check=True)
