import pytest

from spacy_mrl.formats.categories import read_categories
from tests.helpers import mirrored

LABELS = {"0": "positive", "1": "negative", "2": "neutral"}
TABLE = 'comment\tlabel\nכל  הכבוד\t0\n" לא ""טוב""\nבכלל"\t1\n'
EXPECTED = [("כל  הכבוד", "positive"), (' לא "טוב"\nבכלל', "negative")]


def read(path):
    docs = read_categories(path, text_column="comment", label_column="label", labels=LABELS)
    return [(doc.text, max(doc.cats, key=doc.cats.get)) for doc in docs]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (TABLE, "utf-8"),
        (TABLE.replace("\t1", "\t1.0"), "utf-8"),
        (TABLE.replace("\n", "\r\n"), "utf-8-sig"),
        (TABLE.replace("\t", ";").title().rstrip(), "utf-16"),
        ("My comments,,\n\n" + TABLE.replace("\t", ",") + ",\n\n", "utf-8"),
    ],
)
def test_a_table_is_read_however_it_was_saved(tmp_path, text, encoding):
    (tmp_path / "table").write_bytes(text.encode(encoding))
    assert read(tmp_path / "table") == EXPECTED


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TABLE + "עוד\t3\n", "line 5: expected a label from 0, 1, 2, got '3'"),
        (TABLE + "עוד\n", "line 5: expected 2 columns, got 1"),
        (TABLE + "א\tב\t1\n", "line 5: expected 2 columns, got 3"),
        (TABLE + " \t1\n", "line 5: the text is empty"),
        (TABLE + '"עוד\t1\nועוד\t0\n', "line 5: can't read the quoted text from here to line 6"),
        ("עוד\t1\n", "no header line with the columns comment and label"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, text, message):
    (tmp_path / "table").write_text(text, "utf-8")
    with pytest.raises(ValueError, match=message):
        read(tmp_path / "table")


def test_the_sentiment_test_set_has_its_published_size_and_balance():
    labels = [label for _, label in read(mirrored("hebrew-sentiment/test_gold.tsv"))]
    assert (len(labels), round(labels.count("positive") / len(labels), 3)) == (1695, 0.788)
