import conllu
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc
from udtools import udeval

from spacy_mrl import read_conllu, to_conllu
from spacy_mrl.errors import UnavailableError
from spacy_mrl.formats.docbin import read_docbin, write_docbin
from spacy_mrl.formats.yaml_files import read_sections
from spacy_mrl.studies.workflow.project import MANIFEST, Asset
from spacy_mrl.studies.workflow.stages.assets import fetch_asset
from tests.helpers import (
    FILES,
    HEBREW,
    ROOT,
    analysis,
    any_text,
    blank,
    mirrored,
    validation_faults,
    write,
)


def rows(*lines):
    return "".join(line if line[:1] == "#" else line.replace(" ", "\t") for line in lines)


def through_docbin(path, tmp_path):
    write_docbin(tmp_path / "docs.spacy", read_conllu(path))
    return "".join(map(to_conllu, read_docbin(tmp_path / "docs.spacy", spacy.blank("xx").vocab)))


def test_a_file_comes_back_byte_for_byte(tmp_path):
    assert through_docbin(HEBREW, tmp_path) == HEBREW.read_text("utf-8")


def test_empty_nodes_enhanced_heads_and_broken_trees_come_back(tmp_path):
    text = rows(
        "# sent_id = a\n# text = Du pain _\n",
        "0.1 il il PRON _ _ _ _ 3:nsubj _\n",
        "1-2 Du _ _ _ Typo=Yes _ _ _ Note=x\n",
        "1 De de ADP _ _ 2 case 3:case _\n",
        "2 le le DET _ b=2|a=1 1 det 3:det Entity=(1)\n",
        "3 pain _ NN _ _ 0 ROOT 0:root biose=B-X\n",
        "3.1 est _ _ _ _ _ _ 3:cop _\n",
        "4 _ _ SYM _ _ 4 dep _ SpaceAfter=No\n\n",
    )
    (tmp_path / "in.conllu").write_text(text)
    assert through_docbin(tmp_path / "in.conllu", tmp_path) == text
    (doc,) = read_conllu(tmp_path / "in.conllu")
    assert [token.head.i for token in doc] == [1, 1, 1] and doc[1].tag_ == "NN"


@pytest.fixture(scope="module")
def hebrew_treebank():
    folder = ROOT / "assets" / "bclm"
    try:
        fetch_asset(read_sections(ROOT / MANIFEST, Asset)["bclm"], folder)
    except UnavailableError as error:
        pytest.skip(f"needs the Hebrew treebank: {error.cause}")
    return folder


def assert_nothing_is_lost(path, tmp_path):
    """Only `# text` may differ, which is rebuilt, and a space that opens a column."""
    written, original = (
        [line.replace("\t ", "\t") for line in text.splitlines() if not line.startswith("# text =")]
        for text in (through_docbin(path, tmp_path), path.read_text("utf-8"))
    )
    assert [pair for pair in zip(written, original, strict=True) if pair[0] != pair[1]][:3] == []


@pytest.mark.parametrize("name", ["ud_fixed.conllu", "spmrl_fixed.conllu"])
def test_a_quarter_of_the_hebrew_treebank_comes_back(hebrew_treebank, name, tmp_path):
    sentences = (hebrew_treebank / name).read_text("utf-8").strip().split("\n\n")
    (tmp_path / name).write_text("\n\n".join(sentences[::4]) + "\n\n", "utf-8")
    assert_nothing_is_lost(tmp_path / name, tmp_path)


@pytest.mark.parametrize(
    "name",
    [
        "ud-hebrew-iahltwiki/he_iahltwiki-ud-dev.conllu",
        *(f"ud-serbian-set/sr_set-ud-{split}.conllu" for split in ("dev", "test")),
        *(f"ud-turkish-imst/tr_imst-ud-{split}.conllu" for split in ("dev", "test")),
    ],
)
def test_other_treebanks_come_back(name, tmp_path):
    assert_nothing_is_lost(mirrored(name), tmp_path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_windows_files_read_the_same(gold, encoding, tmp_path):
    text = HEBREW.read_text("utf-8").strip().replace("\n", "\r\n")
    (tmp_path / "in.conllu").write_bytes(text.encode(encoding))
    assert list(map(analysis, read_conllu(tmp_path / "in.conllu"))) == list(map(analysis, gold))


def test_a_doc_of_many_sentences_is_written_as_many(gold):
    written = conllu.parse(to_conllu(Doc.from_docs(gold)))
    original = conllu.parse(HEBREW.read_text("utf-8"))
    assert [list(sentence) for sentence in written] == [list(sentence) for sentence in original]


def test_a_part_of_a_sentence_is_written_as_a_tree(gold):
    (sentence,) = conllu.parse(to_conllu(gold[1][2:].as_doc(copy_user_data=True)))
    words = sentence.filter(id=lambda number: isinstance(number, int))
    assert [(word["head"], word["deprel"]) for word in words] == [
        (2, "case"),
        (0, "root"),
        (2, "punct"),
    ]


def test_entities_that_a_ruler_set_are_written(gold):
    nlp = spacy.blank("xx", vocab=gold[1].vocab)
    ruler = nlp.add_pipe("entity_ruler", config={"overwrite_ents": True})
    ruler.add_patterns([{"label": "EVE", "pattern": "דנה נסעה"}])
    (sentence,) = conllu.parse(to_conllu(ruler(gold[1])))
    tags = [word["misc"]["biose"] for word in sentence if isinstance(word["id"], int)]
    assert tags == ["B-EVE", "E-EVE", "O", "S-GPE", "O"]


def test_enhanced_dependencies_go_with_the_tree_that_they_were_read_with(tmp_path):
    text = rows("1 a a X _ _ 0 root 0:root _\n", "2 b b X _ _ 1 obj 1:obj _\n")
    (doc,) = read_conllu(write(tmp_path / "a.conllu", text))
    assert "1:obj" in to_conllu(doc)
    doc[1]._.morphemes = [doc[1]._.morphemes[0]._replace(dep="nsubj")]
    assert [word["deps"] for word in conllu.parse(to_conllu(doc))[0]] == [None, None]


def test_a_no_break_space_is_read_as_it_stands():
    assert read_conllu(FILES / "no-break-space.conllu")[0].text == "Ima 5\xa0km."


@given(any_text, st.randoms(use_true_random=False))
def test_any_parsed_doc_passes_uds_validator(text, random):
    doc = _OURS(f"Š {text}")
    words = [token.text for token in doc]
    heads = [random.randrange(max(i, 1)) for i in range(len(doc))]
    doc = Doc(
        doc.vocab,
        words=words,
        spaces=[bool(token.whitespace_) for token in doc],
        lemmas=words,
        pos=["X"] * len(doc),
        morphs=["NumType=Card|Number=Sing"] * len(doc),
        heads=heads,
        deps=["ROOT", *["dep"] * (len(doc) - 1)],
    )
    assert validation_faults(to_conllu(doc)) == ""


def test_a_stock_doc_is_written_token_by_token():
    doc = Doc(
        spacy.blank("en").vocab,
        words=["Ann", "ran", "Go"],
        pos=["PROPN", "VERB", "VERB"],
        heads=[1, 1, 2],
        deps=["nsubj", "ROOT", "ROOT"],
        ents=["B-PER", "O", "O"],
    )
    words = [word for sentence in conllu.parse(to_conllu(doc)) for word in sentence]
    assert [(w["id"], w["upos"], w["head"], w["misc"]["biose"]) for w in words] == [
        (1, "PROPN", 2, "S-PER"),
        (2, "VERB", 0, "O"),
        (1, "VERB", 0, "O"),
    ]


@given(
    st.text(
        st.characters(exclude_categories=["Cs"], exclude_characters="\0")
        | st.sampled_from(" \t\n\r\xa0#_")
    )
)
def test_any_text_is_restored(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "text.conllu"
    path.write_text(to_conllu(_NLP(text)), "utf-8")
    assert [doc.text for doc in read_conllu(path)] == ([text] if text.strip() else [])


_NLP, _OURS = spacy.blank("he"), blank("he")
_WORD = "1 a a X _ _ 0 root _ _\n"


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([_WORD, "2 b b X\n"], "line 2: expected 10 columns"),
        ([_WORD, _WORD], "line 2: expected word 2, got 1. Is a blank line missing"),
        (["x a a X _ _ 0 root _ _\n"], "line 1: expected an ID"),
        (["1-3 ab _ _ _ _ _ _ _ _\n", _WORD], "line 1: the range 1-3"),
        (["1 a a X _ _ 7 root _ _\n"], "line 1: expected a head from 0 to 1"),
        (["1 a a X _ Fem 0 root _ _\n"], "line 1: expected features"),
        (["1 a a X _ _ 0 root _ biose=PER\n"], "line 1: expected a BIOSE tag"),
        (["1  a X _ _ 0 root _ _\n"], "line 1: the word is empty"),
    ],
)
def test_a_fault_is_reported_with_its_line(lines, message, tmp_path):
    (tmp_path / "bad.conllu").write_text(rows(*lines))
    with pytest.raises(ValueError, match=f"bad.conllu, {message}"):
        read_conllu(tmp_path / "bad.conllu")


@pytest.mark.parametrize(
    ("word", "encoding"),
    [
        ("תל אביב יפו", "cp1255"),
        ("Ђорђевић", "cp1251"),
        ("Šid", "utf-16-le"),
    ],
)
def test_hebrew_and_serbian_encodings_are_told(tmp_path, word, encoding):
    (tmp_path / "old.conllu").write_bytes(("1\t" + word + "\t_" * 8).encode(encoding))
    assert read_conllu(tmp_path / "old.conllu")[0].text == word


def test_another_encoding_can_be_named(tmp_path):
    (tmp_path / "old.conllu").write_bytes(("1\tcrème" + "\t_" * 8).encode("cp1252"))
    with pytest.raises(ValueError, match=r"line 1: this is not UTF-8 .* --encoding"):
        read_conllu(tmp_path / "old.conllu", encoding="utf-8")
    assert read_conllu(tmp_path / "old.conllu", encoding="cp1252")[0].text == "crème"


def test_token_entities_are_written_over_morphemes_that_have_none(gold, tmp_path):
    doc = gold[0]
    for token in doc:
        token._.morphemes = [morpheme._replace(ent_tag="") for morpheme in token._.morphemes]
    (tmp_path / "out.conllu").write_text(to_conllu(doc), "utf-8")
    (entity,) = read_conllu(tmp_path / "out.conllu")[0]._.morpheme_ents
    assert (entity.text, entity.label) == ("לבית הלבן", "ORG")


def test_sentences_of_different_docs_get_different_ids():
    nlp = spacy.blank("xx")
    nlp.add_pipe("sentencizer")
    text = "".join(to_conllu(nlp(text)) for text in ("Rain fell. Snow too.", "It stopped."))
    assert len({line for line in text.splitlines() if "sent_id" in line}) == 3
    assert "# sent_id = my_file-2\n" in to_conllu(nlp("Rain fell. Snow too."), doc_id="my file")


@pytest.mark.parametrize("row", ["1\ta\t_\t_\t_\t_\t{}\t_\t_\t_", "{}\ta\t_\t_\t_\t_\t0\t_\t_\t_"])
def test_a_number_of_thousands_of_digits_is_a_fault_at_its_line(tmp_path, row):
    (tmp_path / "long.conllu").write_text(row.format("9" * 5000))
    with pytest.raises(ValueError, match="line 1: expected"):
        read_conllu(tmp_path / "long.conllu")


def test_comments_and_misc_keep_their_spaces(tmp_path):
    text = (
        "# sent_id = 1\n# text = a\n# gloss =  a  b\tc\xa0\xa0d\n1\ta" + "\t_" * 7 + "\tX=a  b\n\n"
    )
    assert through_docbin(write(tmp_path / "in.conllu", text), tmp_path) == text


@pytest.mark.parametrize("label", ["Job Title", "A|B", "Date, Time", "a\\s  b"])
def test_any_label_comes_back(label, tmp_path):
    doc = _OURS("בנק ישראל")
    doc._.morpheme_ents = [(0, 9, label), (4, 9, label)]
    (found,) = read_conllu(write(tmp_path / "a.conllu", to_conllu(doc)))
    assert [entity.label for entity in found._.morpheme_ents] == [label, label]


@pytest.mark.parametrize("mark", ["\u200f", "\u202b", "\u200b", "\ufeff", "\xad", "\u2069\u200e"])
def test_uds_scorer_finds_every_invisible_mark_of_the_text(mark, tmp_path):
    text = "*דנה* נסעה * אל *חיפה*. *כן.*".replace("*", mark)
    doc = _OURS(text)
    for token in doc:
        token.head, token.dep_, token.pos_ = doc[1], "dep", "X"
    path = write(tmp_path / "a.conllu", to_conllu(doc))
    assert "".join(udeval.load_conllu_file(str(path), {}).characters) == text.replace(" ", "")
    assert validation_faults(to_conllu(doc)) == ""
    (found,) = read_conllu(path)
    assert [token.text for token in found] == [token.text for token in doc]
    assert to_conllu(found) == to_conllu(doc)
