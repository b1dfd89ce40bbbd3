import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.pipeline.functions import merge_entities
from spacy.tokens import Doc, DocBin

from spacy_mrl import read_conllu, to_conllu
from spacy_mrl.doc.morpheme import head_positions
from spacy_mrl.doc.trees import is_tree
from spacy_mrl.formats.columns.reader import read_columns
from tests.helpers import FILES, HEBREW, validation_faults


def morphemes(doc):
    return [morpheme for token in doc for morpheme in token._.morphemes]


def mentions(doc):
    return [(e.label, e.start_char, e.end_char) for e in doc._.morpheme_ents]


def split(doc, i, at):
    with doc.retokenize() as retokenizer:
        parts = [doc[i].text[:at], doc[i].text[at:]]
        head = (doc[i], 1) if doc[i].head == doc[i] else doc[i].head
        retokenizer.split(doc[i], parts, [(doc[i], 1), head])


def test_merged_entities_keep_their_morphemes_and_their_conllu(gold):
    doc = Doc.from_docs(gold)
    before = len(doc), morphemes(doc), doc._.morpheme_ents, to_conllu(doc)
    saved = DocBin(docs=[merge_entities(doc)], store_user_data=True).to_bytes()
    for merged in (doc, *DocBin().from_bytes(saved).get_docs(spacy.blank("he").vocab)):
        assert len(merged) < before[0]
        assert (morphemes(merged), merged._.morpheme_ents) == before[1:3]
    words = [line.split("\t")[:8] for line in to_conllu(doc).splitlines()]
    assert words == [line.split("\t")[:8] for line in before[3].splitlines()]


def test_nested_entities_outlive_a_merge():
    (doc,) = read_columns(FILES / "nested.biose")
    before = doc._.morpheme_ents
    assert len(before) == 2 and merge_entities(doc)._.morpheme_ents == before


def test_a_split_between_morphemes_shares_them_out(gold):
    doc, before = gold[1], morphemes(gold[1])
    split(doc, 2, 1)
    assert [m.form for m in doc[3]._.morphemes] == ["ישראל"] and morphemes(doc) == before


def test_a_split_through_a_morpheme_divides_it(gold):
    doc, before = gold[1], mentions(gold[1])
    split(doc, 0, 2)
    found = [(m.form, m.id, m.head, m.dep) for m in morphemes(doc)]
    assert found[:3] == [("דנ", 1, 3, "nsubj"), ("ה", 2, 1, "flat"), ("נסעה", 3, 0, "root")]
    assert mentions(doc) == before


@given(st.randoms(use_true_random=False))
def test_any_retokenising_keeps_the_entities_and_one_tree(random):
    doc = random.choice(read_conllu(HEBREW))
    before = mentions(doc)
    doc.set_ents([], default="missing")  # spaCy's own entities and tree don't outlive every change
    for token in doc:
        token.head = doc[0]
    for _ in range(3):
        i = random.randrange(len(doc))
        if random.random() < 0.5 and i + 1 < len(doc):
            with doc.retokenize() as retokenizer:
                retokenizer.merge(doc[i : i + 2])
        elif len(doc[i]) > 1 and " " not in doc[i].text:
            split(doc, i, random.randrange(1, len(doc[i])))
        if random.random() < 0.5:
            assert mentions(doc) == before
    assert mentions(doc) == before and is_tree(head_positions(morphemes(doc)))
    assert validation_faults(to_conllu(doc)) == ""
