import pickle

import pytest
import spacy
from hypothesis import example, given

from spacy_mrl.doc.words import word_tokens
from tests.helpers import any_text, blank

HE, SR = blank("he"), blank("sr")
FAMILY = "👨\u200d👩\u200d👧"


@pytest.mark.parametrize(
    ("nlp", "text", "tokens"),
    [
        (HE, "\u200fהוא נסע\u200e.\u200f", "הוא נסע ."),
        (HE, "הַיֶּלֶד הָלַךְ.", "הַיֶּלֶד הָלַךְ ."),
        (HE, "דובר צה״ל נסע לארה''ב.", "דובר צה״ל נסע לארה''ב ."),
        (HE, 'הוא כתב ב"הארץ" (אתמול)...', 'הוא כתב ב"הארץ " ( אתמול ) ...'),
        (HE, "פרופ' כהן פגש את ג'ורג׳.", "פרופ' כהן פגש את ג'ורג׳ ."),
        (HE, "אמר 'שלום לפרופ' כהן' והלך", "אמר ' שלום לפרופ' כהן ' והלך"),
        (HE, "כתב ב'הארץ' היום", "כתב ב ' הארץ ' היום"),
        (HE, "בתל־אביב ב-1990 ומ18.11.2001", "בתל ־ אביב ב - 1990 ומ18.11.2001"),
        (HE, "ש. עגנון, 3.5%!", "ש. עגנון , 3.5 % !"),
        (HE, f"תודה{FAMILY}❤️ :) #שבת_שלום", f"תודה {FAMILY} ❤️ :) #שבת_שלום"),
        (
            HE,
            "ב-https://example.org/a?b=1, a.b@example.org.",
            "ב - https://example.org/a?b=1 , a.b@example.org .",
        ),
        (HE, "\u200f \u200e", ""),
        (SR, "Dr. V. Ilić iz SDP-a, 14. maja 2008.", "Dr. V. Ilić iz SDP-a , 14. maja 2008 ."),
        (SR, "„Тзв. 64-годишњи” реч—реч", "„ Тзв. 64-годишњи ” реч — реч"),
    ],
    ids=range(14),
)
def test_tokens_follow_the_treebanks(nlp, text, tokens):
    assert [token.text for token in word_tokens(nlp(text))] == tokens.split()


@given(any_text)
@example("\ta\x85\u0308b")
def test_any_text_is_kept(text):
    for nlp in (HE, SR):
        doc = nlp(text)
        assert doc.text == text
        assert not any(char.isspace() for token in word_tokens(doc) for char in token.text)


def test_another_language_gets_its_stock_tokenizer(tmp_path):
    text = "Don't stop, Mr. Smith."
    blank("en").to_disk(tmp_path)
    assert [t.text for t in spacy.load(tmp_path)(text)] == [t.text for t in spacy.blank("en")(text)]


def test_it_can_be_sent_to_another_process():
    assert len(pickle.loads(pickle.dumps(HE.tokenizer))("תל-אביב")) == 3
