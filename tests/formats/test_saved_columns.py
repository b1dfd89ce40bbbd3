"""Files of words and tags as spreadsheets and other corpora's tools write them."""

import pytest

from spacy_mrl.formats.columns.reader import read_columns
from tests.helpers import FILES, entities, write

SAVED = (FILES / "spreadsheet-columns.tsv").read_text("utf-8")


def words(path):
    return [[token.text for token in doc] for doc in read_columns(path)]


@pytest.mark.parametrize(
    "content",
    [
        SAVED,
        SAVED.replace("\t", ","),
        "My corpus;\n" + SAVED.replace("\t", ";"),
        SAVED.partition("\n")[2],
        'Sentence #,Word,Tag\n1,"צה""ל",B-ORG\n,הודיע,O\n,",",O\n2,דנה,B-PER\n',
        'sentence, word, tag\n1, "צה""ל", B-ORG\n,,\n1, הודיע, O\n1, ",", O\n2, דנה, B-PER\n',
        'Tag,Word\nB-ORG,"צה""ל"\nO,הודיע\nO,","\n\nB-PER,דנה\n',
    ],
    ids=range(7),
)
def test_a_spreadsheets_quotes_and_header_are_no_tokens(content, tmp_path):
    assert words(write(tmp_path / "a.csv", content)) == [['צה"ל', "הודיע", ","], ["דנה"]]


def test_quotes_that_no_spreadsheet_wrote_are_tokens(tmp_path):
    path = write(tmp_path / "a.tsv", '"\tO\nword\tO\n"\tO\n"a,b"\tO\n,\tO\n')
    assert words(path) == [['"', "word", '"', '"a,b"', ","]]


def test_a_tag_may_have_an_underscore(tmp_path):
    (doc,) = read_columns(write(tmp_path / "a", "דנה B_PERS\nלוי I_PERS\nבאה O\nיהודי B_MISC__AFF"))
    assert entities(doc) == [("דנה לוי", "PERS"), ("יהודי", "MISC__AFF")]


@pytest.mark.parametrize("tags", ["S-GPE|E-ORG", "E-ORG|S-GPE", "I-ORG|B-GPE", "I-ORG+B-GPE"])
def test_nested_tags_may_stand_in_any_order(tags, tmp_path):
    content = (FILES / "nested.biose").read_text("utf-8").replace("S-GPE|E-ORG", tags)
    (doc,) = read_columns(write(tmp_path / "a", content))
    assert entities(doc) == [("בנק ישראל", "ORG")]
    found = [(entity.text, entity.label) for entity in doc._.morpheme_ents]
    assert found == [("בנק ישראל", "ORG"), ("ישראל", "GPE")]


def test_the_tags_of_several_morphemes_are_not_one_label(tmp_path):
    with pytest.raises(ValueError, match="line 3: expected a tag"):
        read_columns(write(tmp_path / "a", "a O\nb O\nc B-ORG^E-ORG\n"))
