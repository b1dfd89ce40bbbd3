import pytest

from spacy_mrl import read_conllu, to_conllu
from spacy_mrl.formats.columns.reader import read_columns
from tests.helpers import SERBIAN, entities, mirrored


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        (tmp_path / "tags.txt").write_text(text, "utf-8")
        return read_columns(tmp_path / "tags.txt", **options)

    return read


@pytest.mark.parametrize(
    "tags",
    [
        "I-PER I-PER I-PER B-PER O",
        "B-PER I-PER I-PER B-PER O",
        "B-PER I-PER E-PER S-PER O",
        "B-PER M-PER E-PER S-PER O",
        "B-PER I-PER L-PER U-PER O",
    ],
)
@pytest.mark.parametrize("divider", [" ", "\t"])
def test_every_scheme_gives_the_same_entities(read, tags, divider):
    lines = (divider.join(pair) for pair in zip("abcde", tags.split(), strict=True))
    (doc,) = read("\n".join(lines))
    assert entities(doc) == [("a b c", "PER"), ("d", "PER")]


def test_the_text_comment_gives_the_spacing():
    doc = read_columns(SERBIAN)[0]
    assert doc.text == "Hilari Klinton je stigla u Beograd."
    assert entities(doc) == [("Hilari Klinton", "PER"), ("Beograd", "LOC")]


@pytest.mark.parametrize("row", ["{} O", "{}\tO", "{} SYM O"])
def test_a_hash_sign_can_be_a_word(read, row):
    (doc,) = read("# newpar\n" + "\n".join(row.format(word) for word in ["#", "#tag"]))
    assert doc.text == "# #tag"


@pytest.mark.parametrize("numbers", ["1 2 1 2", "0 1 0 1", "7 8 9 10"])
def test_the_numbers_of_words_are_no_words(read, numbers):
    docs = read("{}\tAna\tB-PER\n{}\tspava\tO\n\n{}\tO\tO\n{}\tnjoj\tO\n".format(*numbers.split()))
    assert [doc.text for doc in docs] == ["Ana spava", "O njoj"]


def test_a_word_can_hold_spaces(read):
    (doc,) = read("paid O\n10 000 S-SUM\n. O\n")
    assert [token.text for token in doc] == ["paid", "10 000", "."]


def test_two_columns_of_tags_need_a_choice(read):
    text = "-DOCSTART- -X- O O\n\nEU NNP B-NP B-ORG\nsays VBZ B-VP O\n"
    with pytest.raises(ValueError, match="columns 3 and 4 hold different tags"):
        read(text)
    assert list(map(entities, read(text, tag_column=4))) == [[("EU", "ORG")]]


def test_an_unfinished_span_is_kept_and_reported(read):
    with pytest.warns(UserWarning, match="2 tags form no whole span, the first at line 2"):
        (doc,) = read("a S-X\nb B-Y\nc I-Y\nd O\n")
    assert entities(doc) == [("a", "X"), ("b c", "Y")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a O\nb PER\nc O\n", "line 2: expected a tag"),
        ("a O\nb\nc O\n", "line 2: expected a tag"),
        ("a,O\n1,000,O\nc,O\n", "line 2: expected 2 columns, got 3"),
        ("a NOUN\n", "line 1: found no column of tags"),
        ("# text = a c\na O\nb O\n", "line 1: the text doesn't match"),
    ],
)
def test_a_fault_is_reported_with_its_line(read, text, message):
    with pytest.raises(ValueError, match=message):
        read(text)


def test_entities_survive_conllu(tmp_path):
    docs = read_columns(SERBIAN)
    (tmp_path / "out.conllu").write_text("".join(map(to_conllu, docs)), "utf-8")
    assert list(map(entities, read_conllu(tmp_path / "out.conllu"))) == list(map(entities, docs))


@pytest.mark.parametrize(
    ("name", "options", "n_sentences", "n_entities"),
    [
        ("uner-serbian/sr_set-ud-test.iob2", {"tag_column": 3}, 520, 901),
        ("nemo/token-single_gold_dev.bmes", {}, 500, 499),
        ("nemo/token-single_gold_test.bmes", {}, 706, 932),
    ],
)
def test_public_corpora_have_their_known_sizes(name, options, n_sentences, n_entities):
    docs = read_columns(mirrored(name), **options)
    assert (len(docs), sum(len(doc.ents) for doc in docs)) == (n_sentences, n_entities)


@pytest.mark.parametrize(
    "text",
    [
        "-DOCSTART- -X- O\nNovi Sad -X- _ B-Big City\nurednica -X- _ B-Job Title\n",
        "Novi Sad B-Big City\nje O\nurednica B-Job Title\n",
        "Novi Sad\tB-Big City\nurednica\tB-Job Title\n",
        "word,tag\nNovi Sad,B-Big City\nurednica,B-Job Title\n",
        "Novi Sad NNP B-Big City -\nje VBZ O -\nurednica NN B-Job Title -\n",
        "1 Novi Sad _ B-Big City\n2 je _ O\n3 urednica _ B-Job Title\n",
    ],
    ids=range(6),
)
def test_words_and_labels_with_spaces_are_read_whole(read, text):
    (doc,) = read(text)
    assert doc[0].text == "Novi Sad"
    assert entities(doc) == [("Novi Sad", "Big City"), ("urednica", "Job Title")]


def test_a_word_with_a_space_keeps_the_tag_of_the_chosen_column(read):
    (doc,) = read("voli _ B-VP O\ni _ O O\nNovi Sad _ O B-LOC\n", tag_column=4)
    assert entities(doc) == [("Novi Sad", "LOC")]


@pytest.mark.parametrize(
    "text",
    [
        "voli voleti O\nNovi Sad Novi Sad B-LOC\n",
        "voli VB O\nAna VB NNP B-PER\n",
        "voli O\nje O a note\n",
        "# sent_id = 1\nAna B-First Name\n",
    ],
    ids=range(4),
)
def test_a_space_that_may_be_in_either_column_is_refused(read, text):
    with pytest.raises(ValueError, match=r"line 2: .*can't tell .* by tabs"):
        read(text)


def test_a_sentences_tags_in_one_cell_are_not_one_label(read):
    with pytest.raises(ValueError, match="found no column of tags"):
        read("Ana Ilić spava\tB-PER I-PER O\n")
