"""Addresses, and words of other alphabets."""

import pytest

from spacy_mrl import Morpheme
from spacy_mrl.runtime.morphemes.spelling_rules import is_own_lemma, mend_segments
from spacy_mrl.text.normalisation import shared_normaliser
from spacy_mrl.text.verbatim import locate_in_written
from tests.helpers import blank

ADDRESSES = [
    "ana.petrovic@gmail.com",
    "o'brien+news@example.co.uk",
    "đorđe@firma.rs",
    "mailto:ana@firma.rs",
    "https://sr.wikipedia.org/wiki/Београду",
    "www.politika.rs/vesti",
    "Blic.rs",
    "@ana.petrovic",
    "@2pac",
    "@ana@mastodon.social",
    "#2024izbori",
    "#србијом",
    "#בירושלים",
    '#צה"ל',
]


@pytest.mark.parametrize("lang", ["he", "sr"])
def test_an_address_is_one_token_and_one_morpheme_and_its_own_lemma(lang):
    nlp = blank(lang)
    for address in ADDRESSES:
        assert [token.text for token in nlp(f"({address}).")] == ["(", address, ")", "."]
        assert mend_segments([address], [(address[:-2], address[-2:])], None, None) == [(address,)]
        assert is_own_lemma(address)


@pytest.mark.parametrize("word", ["#1", "3.5kg", "5.maja", "כותבים.ות", "došao/la", "SDP-a"])
def test_other_words_with_signs_are_no_addresses(word):
    assert not is_own_lemma(word)


@pytest.mark.parametrize("address", ["dana@walla.co.il", "https://a.com/b", "ynet.co.il/news"])
def test_hebrew_prefixes_are_apart_from_an_address(address):
    (token,) = blank("he")(word := f"וב{address}")
    assert mend_segments([token.text], [(word,)], None, None) == [("ו", "ב", address)]


@pytest.mark.parametrize(
    ("lang", "written", "expected"),
    [
        ("sr", "Κομοτηνή", "Κομοτηνή"),
        ("sr", "ΚΑΙ", "ΚΑΙ"),
        ("sr", "Ολυμπιακός-a", "Ολυμπιακός-a"),
        ("sr", "Київ", "Київ"),
        ("sr", "пошта@пример.срб", "пошта@пример.срб"),
        ("he", "https://a.com/תל־אביב", "https://a.com/תל־אביב"),
        ("sr", "Ρусија", "Rusija"),
        ("sr", "α-честица", "α-čestica"),
    ],
)
def test_the_spelling_that_a_morpheme_gets(lang, written, expected):
    normaliser = shared_normaliser(lang)
    read = normaliser.word(written)
    (morpheme,) = locate_in_written(written, [Morpheme(read, read)], normaliser)
    assert morpheme.form == morpheme.lemma == expected
