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


def test_a_corpus_in_both_scripts_agrees():
    latin, cyrillic = (
        mirrored(f"ntrex/newstest2019-ref.srp-{script}.txt").read_text("utf-8").splitlines()
        for script in ("Latn", "Cyrl")
    )
    words = [
        (transliterate(ours, "latin"), theirs)
        for one, other in zip(cyrillic, latin, strict=True)
        if len(one.split()) == len(other.split())
        for ours, theirs in zip(one.split(), other.split(), strict=True)
    ]
    assert sum(ours == theirs for ours, theirs in words) > 0.97 * len(words) > 10_000
