"""The words are model-written, by the Academy's rules of full spelling."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_mrl.text.normalisation import describe_normalisation, load_normaliser

NORMALISER = load_normaliser(describe_normalisation("he"))
WORDS = """
שֻׁלְחָן שולחן  אֲדֻמָּה אדומה  כֹּחַ כוח  שָׁלֹשׁ שלוש  לֹא לא  רֹאשׁ ראש  פֹּה פה  שָׁלוֹם שלום  וְכֹל וכל
סִפּוּר סיפור  סִפְּרוּ סיפרו  לְהִכָּנֵס להיכנס  מִכְתָּב מכתב  עִם עם  אֲנִי אני  הִגִּיעַ הגיע  מִבֵּית מבית  מִלָּה מילה
תִּקְוָה תקווה  הַוַּעַד הוועד  וֶרֶד ורד  עִנְיָן עניין  יָדַיִם ידיים  עִבְרִיָּה עברייה  הַזַּיִת הזית  הַיֶּלֶד הילד
חַיִּים חיים  מְצֻיָּן מצוין  בִּירוּשָׁלַיִם בירושלים
""".split()  # noqa: SIM905


@pytest.mark.parametrize(("pointed", "full"), list(zip(WORDS[::2], WORDS[1::2], strict=True)))
def test_a_pointed_word_is_read_in_full_spelling(pointed, full):
    assert NORMALISER.word(pointed) == full == NORMALISER.word(full)


def test_a_component_of_an_earlier_release_reads_as_it_learnt_to():
    earlier = load_normaliser(describe_normalisation("he") | {"format": 2})
    assert earlier.word("שֻׁלְחָן") == "שלחן"


@given(st.text("אבהוימ a\u05b0\u05b4\u05b7\u05b9\u05bb\u05bc\u200f", max_size=12))
def test_offsets_run_forward_through_the_text(text):
    read, offsets = NORMALISER.align(text)
    assert len(offsets) == len(read) + 1 and offsets[-1] == len(text)
    assert list(offsets) == sorted(offsets)
