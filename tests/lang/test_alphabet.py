import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_mrl.serbian import transliterate
from tests.helpers import mirrored


@pytest.mark.parametrize(
    ("latin", "cyrillic"),
    [
        ("Anđelina Džoli", "Анђелина Џоли"),
        ("Ljiljana i Njegoš", "Љиљана и Његош"),
        ("LJILJANA DŽOLI", "ЉИЉАНА ЏОЛИ"),
        ("Lj. Simović", "Љ. Симовић"),
        ("injekcija, nadživeti", "инјекција, надживети"),
        ("Windows 11 ćuti.", "Windows 11 ћути."),
    ],
)
def test_both_ways(latin, cyrillic):
    assert transliterate(latin, "cyrillic") == cyrillic
    assert transliterate(cyrillic, "latin") == latin
    assert transliterate(unicodedata.normalize("NFD", latin), "cyrillic") == cyrillic


def test_a_word_of_mixed_scripts_is_read_as_it_looks():
    assert transliterate("B\u0435\u043egr\u0430d i \u0421ar", "latin") == "Beograd i Car"
    assert transliterate("Бeoгpaд", "latin") == "Beograd"


@given(st.text())
def test_latin_text_is_left_as_it_is(text):
    latin = transliterate(text, "latin")
    assert transliterate(latin, "latin") == latin


def test_real_cyrillic_words_come_back_from_latin():
    text = mirrored("ntrex/newstest2019-ref.srp-Cyrl.txt").read_text("utf-8")
    words = re.findall(r"\b[А-ИК-ШЂЈЉЊЋЏа-ик-шђјљњћџ]+\b", text)
    same = sum(transliterate(transliterate(word, "latin"), "cyrillic") == word for word in words)
    assert same > 0.999 * len(words) > 10_000


@pytest.mark.parametrize(
    ("latin", "cyrillic"),
    [
        ("Elizabeta II", "Елизабета II"),
        ("u XIX veku", "у XIX веку"),
        ("Petar I je vladao", "Петар I је владао"),
        ("Karlo V.", "Карло V."),
        ("LUJ XIV I VI", "ЛУЈ XIV И ВИ"),
        ("I on i V. Ilić. I vi", "И он и В. Илић. И ви"),
        ("vitamin C", "витамин Ц"),
    ],
)
def test_roman_numerals_stay_in_latin(latin, cyrillic):
    assert transliterate(latin, "cyrillic") == cyrillic
