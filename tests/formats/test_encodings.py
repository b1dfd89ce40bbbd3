"""A file's text comes back as it was written, or the reading stops and names --encoding."""

import random

import pytest

from spacy_mrl.formats.lines import read_lines
from spacy_mrl.formats.name_lists import read_names
from spacy_mrl.formats.templates import load_templates
from tests.helpers import FILES, mirrored, write

HEBREW = "הרכבת הגיעה לחיפה באיחור של שעה, והנוסעים המתינו על הרציף.\n"
LATIN = "Voz je juče stigao u Niš sa zakašnjenjem, a putnici će tražiti još žešće kazne.\n"
ARTICLE = LATIN + (
    "Iz železnice je saopšteno da je kvar na pruzi otklonjen i da saobraćaj teče po redu vožnje.\n"
    "Ministarstvo je najavilo da će radovi na toj deonici biti završeni do kraja sledeće godine.\n"
    "Predsednik opštine rekao je novinarima da građani koji putuju na posao nemaju drugi prevoz.\n"
)
CYRILLIC = "Воз је јуче стигао у Ниш са закашњењем, а путници ће тражити још жешће казне.\n"


def read(path, encoding=None):
    return "".join(line.text for line in read_lines(path, encoding, keep_ends=True))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((HEBREW, name) for name in ("cp1255", "iso8859-8", "utf-16-le", "utf-32")),
        *((ARTICLE, name) for name in ("cp1250", "utf-16-be")),
        *((CYRILLIC, name) for name in ("cp1251", "iso8859-5", "utf-8-sig")),
        (HEBREW + "50 ₪", "cp1255"),
        ("a b\n" * 300_000 + "čaša", "utf-8"),
        ("1 +AGE- ~{<:Ky2~} charset=koi8-r", "ascii"),
    ],
    ids=lambda value: value[:9],
)
def test_an_encoding_is_told(text, encoding, tmp_path):
    assert read(write(tmp_path / "a", text.encode(encoding))) == text


def test_a_code_page_is_told_though_some_letters_are_latin():
    path = FILES / "cyrillic-1251.txt"
    assert read(path) == path.read_text("windows-1251")


@pytest.mark.parametrize(
    "text", [HEBREW, LATIN, CYRILLIC, "In English.\n", "Juče je kuća pala.\n"], ids=range(5)
)
@pytest.mark.parametrize("stray", [b"\x92", b"\xa0", b"\xe8", b"\xff"])
def test_a_stray_byte_in_utf8_is_named_with_its_line(text, stray, tmp_path):
    with pytest.raises(ValueError, match=r"line 2: this is not UTF-8 .*--encoding"):
        read(write(tmp_path / "a", text.encode() + stray + text.encode()))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((ARTICLE, name) for name in ("iso8859-2", "cp852")),
        (LATIN, "mac-latin2"),
        ("Đorđević Šaban", "cp1250"),
        (HEBREW, "cp862"),
        (CYRILLIC, "mac-cyrillic"),
        ("Поезд пришёл в Москву с опозданием.", "koi8-r"),
        ("Le garçon a déjà mangé sa crème.", "latin-1"),
    ],
    ids=lambda value: value[:9],
)
def test_any_other_and_that_of_a_few_words_must_be_named(text, encoding, tmp_path):
    path = write(tmp_path / "a", text.encode(encoding))
    with pytest.raises(ValueError, match="--encoding"):
        read(path)
    assert read(path, encoding) == text


def test_a_named_encoding_wins_over_a_guess_but_not_over_the_packages_own_files(tmp_path):
    content = LATIN.encode("utf-16-le")
    assert read(write(tmp_path / "a", content), "utf-16-be") == content.decode("utf-16-be")
    assert read_names(encoding="cp1250") == read_names()
    assert load_templates(encoding="cp1250") == load_templates()


@pytest.mark.parametrize(
    ("language", "encodings"),
    [
        ("heb", ["cp1255", "iso8859-8"]),
        ("srp-Latn", ["cp1250"]),
        ("srp-Cyrl", ["cp1251", "iso8859-5"]),
    ],
)
def test_real_articles_open_unless_they_are_damaged(language, encodings, tmp_path):
    lines = mirrored(f"ntrex/newstest2019-ref.{language}.txt").read_text("utf-8").splitlines()
    for start in range(0, len(lines), 100):
        article = "\n".join(lines[start : start + 15])
        for encoding in encodings:
            content = article.encode(encoding, "ignore")
            assert read(write(tmp_path / "a", content)) == content.decode(encoding)
        cut = random.Random(start).randrange(len(article))
        with pytest.raises(ValueError, match="--encoding"):
            read(
                write(tmp_path / "a", b"\x9a".join(map(str.encode, (article[:cut], article[cut:]))))
            )
