import csv
import io

import pytest

from spacy_mrl.formats.name_lists import read_names
from spacy_mrl.formats.tables import format_rows, read_table
from tests.helpers import write


def texts(path):
    return [row.cells["text"] for row in read_table(path, ["text"], None)]


@pytest.mark.parametrize(
    "content",
    [
        "id,type,body\n1,text,Zdravo\n2,image,Slika",
        "Posts\n\nID;Type;Body\n1;image;Slika\n;;\n2;Text;Zdravo\n3;text;Opet",
        "type\tbody\ntext\tzdravo\nimage\tslika",
        "id, type, body\na, text, b\nc, text, d",
        ",type,2020\n0,text,5\n1,image,6",
        "id,type,body\n1,text,\n2,image,Slika",
        'id,body\n1,"Prvi red\ntext\ntreći red"',
        "id;body\n1;Slika, text, i ton\n2;Kraj",
        "body\nZdravo\ntext\nKraj",
    ],
)
def test_a_row_is_not_taken_for_the_header(content, tmp_path):
    with pytest.raises(ValueError, match=r"line \d seems to be a row, under the header"):
        texts(write(tmp_path / "a.csv", content))


@pytest.mark.parametrize(
    "title",
    [
        "Posts",
        "Text",
        "Posts,\n,",
        "Posts, comments, replies",
        "Exported,2024-01-01",
        "Source,Politika\n",
        'דובר צה"ל\nשנה שנייה',
        "# by,hand",
        "sep=,",
    ],
)
def test_a_title_is_passed_over(title, tmp_path):
    content = f"{title}\nkind,text\ntext,Zdravo\nimage,text"
    assert texts(write(tmp_path / "a.csv", content)) == ["Zdravo", "text"]


def test_a_row_of_group_names_is_passed_over(tmp_path):
    assert texts(write(tmp_path / "a.csv", "Post,Content\nid,text\n1,Da\n2,Ne")) == ["Da", "Ne"]


def test_a_row_is_not_the_header_of_a_list_of_names(tmp_path):
    with pytest.raises(ValueError, match="line 2 seems to be a row"):
        read_names(write(tmp_path / "a.csv", "field,value\nname,Madona\ncity,Niš"))


@pytest.mark.parametrize("delimiter", ",\t")
def test_any_line_break_stays_in_its_cell(delimiter):
    rows = [["a\rb", "c\nd"], ["e\r\n", "f\r"]]
    written = io.StringIO(format_rows(rows, delimiter), newline="")
    assert list(csv.reader(written, delimiter=delimiter)) == rows
