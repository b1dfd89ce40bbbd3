from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_mrl.doc.offsets import align_forms


@pytest.mark.parametrize(
    ("token", "forms", "letters"),
    [
        ("להשקעה", "ל ה_ השקעה", "ל||השקעה"),
        ("להשקעה", "ל ה השקעה", "ל||השקעה"),
        ("לנו", "ל_ _אנחנו", "ל|נו"),
        ("משפחתם", "משפחה_ _של_ _הם", "משפחת||ם"),
        ("ביתך", "בית_ _של_ _אתה", "בית||ך"),
        ("באזניהם", "ב __ _של_ _הם", "ב|אזני||הם"),
        ("Du", "de le", "D|u"),
        ("İyiydi", "iyi ydi", "İyi|ydi"),
        ("liralık", "_ liralık", "|liralık"),
    ],
)
def test_letters_go_to_the_morpheme_that_they_spell(token, forms, letters):
    assert "|".join(token[a:b] for a, b in align_forms(token, forms.split())) == letters


@given(st.text("abAİ_ב", min_size=1), st.lists(st.text("abAİ_ב", min_size=1), min_size=1))
def test_ranges_cover_the_token_in_order(token, forms):
    ranges = align_forms(token, forms)
    assert len(ranges) == len(forms) and (ranges[0][0], ranges[-1][1]) == (0, len(token))
    assert all(start <= end for start, end in ranges)
    assert all(left[1] == right[0] for left, right in pairwise(ranges))


def test_a_very_long_token_keeps_its_stem():
    stem = "אב" * 5000
    assert align_forms(f"ל{stem}תו", ["ל", f"{stem}ה_", "_של_", "_הוא"]) == [
        (0, 1),
        (1, 10002),
        (10002, 10002),
        (10002, 10003),
    ]
