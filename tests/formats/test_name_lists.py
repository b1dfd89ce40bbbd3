from collections import Counter

import pytest

from spacy_mrl.formats.name_lists import TYPES, Name, read_names, write_names
from spacy_mrl.serbian import name_type
from spacy_mrl.studies.probes.names.lists import sample_names
from tests.helpers import FILES

TABLE = "name,gender\nAnđelina Džoli,Fem\nŠer,Fem\nĐorđo Armani,Masc\n"
LISTED = [("Anđelina Džoli", "Fem", "DEC"), ("Šer", "Fem", "IND"), ("Đorđo Armani", "Masc", "FUL")]


def read(path, content, **options):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return [(name.name, name.gender, name.type) for name in read_names(path, **options)]


def test_the_packages_list_is_large_and_typed_by_the_rules():
    names = read_names()
    genders = Counter(name.gender for name in names)
    assert genders["Fem"] >= 600 and genders["Masc"] >= 200
    assert {name.type for name in names if name.gender == "Fem"} == set(TYPES)
    assert all(name.original for name in names)
    assert [n for n in names if n.type not in ("SLV", name_type(n.name, n.gender))] == []


def test_a_sample_keeps_each_types_share_and_grows_by_adding():
    women = [name for name in read_names() if name.gender == "Fem"]
    small, large = (sample_names(read_names(), size, 0) for size in (50, 150))
    assert len(large) == 150 and set(small) < set(large)
    for kind, count in Counter(name.type for name in women).items():
        found = sum(name.type == kind for name in large)
        assert found == pytest.approx(150 * count / len(women), abs=1)


@pytest.mark.parametrize(
    "content",
    [
        TABLE.encode("utf-8-sig"),
        TABLE.encode("utf-16"),
        TABLE.replace("\n", "\r\n").replace(",", ";"),
        "My names\n\n" + TABLE.replace("name,gender", "NAME,Gender") + ",\n",
        TABLE.replace(",", "\t").replace("Fem", "f").replace("Masc", "M"),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(content, tmp_path):
    assert read(tmp_path / "names.csv", content) == LISTED


def test_a_tables_code_page_can_be_named(tmp_path):
    assert read(tmp_path / "names.csv", TABLE.encode("cp1250"), encoding="cp1250") == LISTED


def test_plain_lines_in_cyrillic_are_womens_names(tmp_path):
    found = read(tmp_path / "names.txt", "Хилари Клинтон\n\nМадона\n".encode("windows-1251"))
    assert found == [("Хилари Клинтон", "Fem", "IND"), ("Мадона", "Fem", "FUL")]


def test_a_name_in_both_scripts_counts_once_with_a_warning(tmp_path):
    with pytest.warns(UserWarning, match="1 repeated names count once, the first at line 2"):
        assert len(read(tmp_path / "names.txt", "Madona\nМадона\n")) == 1


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "has no names"),
        ("name,gender\nŠer,x\n", "line 2.*Fem or Masc"),
        ("name,type\nŠer,ABC\n", "line 2.*one of the types"),
        ("Šer,Cher\n", "line 1.*a column called name"),
        ("name,gender\nAna,f\nAna,m\n", "line 3.*both genders"),
    ],
)
def test_a_faulty_list_is_refused_at_its_line(content, message, tmp_path):
    with pytest.raises(ValueError, match=message):
        read(tmp_path / "names.csv", content)


def test_a_name_that_looks_like_a_formula_is_written_as_text(tmp_path):
    names = [Name("=Ana", "Fem", "FUL", "@ana")]
    write_names(tmp_path / "names.csv", names)
    assert "'=Ana,'@ana" in (tmp_path / "names.csv").read_text("utf-8")
    assert read_names(tmp_path / "names.csv") == names


def test_spaces_after_the_delimiter_dont_hide_quotes(tmp_path):
    (tmp_path / "names.csv").write_text('gender, name\nMasc, "Martin King, mlađi"\n', "utf-8")
    assert [name.name for name in read_names(tmp_path / "names.csv")] == ["Martin King, mlađi"]


def test_a_column_of_genders_is_not_a_list_of_names(tmp_path):
    (tmp_path / "names.csv").write_text("Gender\nFem\nMasc\n")
    with pytest.raises(ValueError, match=r"line 2: .* a column called name"):
        read_names(tmp_path / "names.csv")


@pytest.mark.parametrize(
    "content",
    [
        (FILES / "names.csv").read_bytes(),
        "Име,Пол\nMeg Rajan,женски\nDžordž Buš,мушки\n",
        "First name\tLast name\tSex\nMeg\tRajan\tfemale\nDžordž\tBuš\tmale\n",
    ],
    ids=range(3),
)
def test_columns_may_have_their_other_usual_headings(content, tmp_path):
    found = [name[:2] for name in read(tmp_path / "names.csv", content)]
    assert found == [("Meg Rajan", "Fem"), ("Džordž Buš", "Masc")]


def test_a_heading_is_no_name_and_genders_are_never_passed_over(tmp_path):
    assert read(tmp_path / "names.txt", "Ime\nMadona\n") == [("Madona", "Fem", "FUL")]
    with pytest.raises(ValueError, match="'genre' seems to hold genders"):
        read(tmp_path / "names.csv", "name,genre\nDžordž Buš,M\n")
