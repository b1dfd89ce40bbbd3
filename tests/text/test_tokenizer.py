import pickle

import pytest
import spacy
from hypothesis import example, given
from spacy.tokens import Doc
from spacy.training import Example

from spacy_mrl.doc.words import word_tokens
from spacy_mrl.text.tokenizer import RuleTokenizer
from tests.helpers import any_text, blank, typed_cases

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


@pytest.mark.parametrize("case", typed_cases("tokens"), ids=lambda case: case["kind"])
def test_addresses_acronyms_and_emoticons_stay_whole(case):
    assert [token.text for token in blank(case["lang"])(case["text"])] == case["expect"]


def test_a_special_case_is_kept_with_the_pipeline(tmp_path):
    nlp = blank("sr")
    nlp.add_pipe("mrl_sentencizer")
    nlp.tokenizer.add_special_case("C++", [{"ORTH": "C++"}])
    nlp.tokenizer.add_special_case("kompanija.", [{"ORTH": "kompanija."}])
    nlp.tokenizer.add_special_case("neću", [{"ORTH": "ne"}, {"ORTH": "ću", "NORM": "hoću"}])
    nlp.to_disk(tmp_path)
    doc = spacy.load(tmp_path)("Ja neću (C++), kompanija. Beta hoće")
    assert " ".join(token.text for token in doc) == "Ja ne ću ( C++ ) , kompanija. Beta hoće"
    assert doc[2].norm_ == "hoću" and len(list(doc.sents)) == 1
    with pytest.raises(ValueError, match="neću"):
        nlp.tokenizer.add_special_case("neću", [{"ORTH": "ne"}])


@given(any_text)
@example("\ta\x85\u0308b")
def test_any_text_is_kept(text):
    for nlp in (HE, SR):
        doc = nlp(text)
        assert doc.text == text
        assert not any(char.isspace() for token in word_tokens(doc) for char in token.text)


@given(any_text, any_text)
def test_runs_of_plain_words_are_cut_as_single_words_are(before, after):
    text = f"{before} Ana иде\u200b \u0301njoj, הוא בָּא \u05b8גם כן{after}"
    for nlp in (HE, SR):
        by_words = RuleTokenizer(nlp.vocab, nlp.lang)
        by_words.add_special_case("not in the text", [{"ORTH": "not in the text"}])
        assert [t.text_with_ws for t in nlp(text)] == [t.text_with_ws for t in by_words(text)]


def test_another_language_gets_its_stock_tokenizer(tmp_path):
    text = "Don't stop, Mr. Smith."
    blank("en").to_disk(tmp_path)
    assert [t.text for t in spacy.load(tmp_path)(text)] == [t.text for t in spacy.blank("en")(text)]


def test_initials_keep_their_stop_where_the_gold_tokens_do(tmp_path):
    nlp, text = blank("ta"), "கே. சுப்பராயன் தி.மு.க. தலைவர்."
    gold = Doc(nlp.vocab, ["கே.", "தி.க.", "சு.", "முதல்வர்", "."], [True] * 3 + [False] * 2)
    assert nlp(text)[0].text == "கே"
    nlp.initialize(lambda: [Example(gold, gold)])
    nlp.to_disk(tmp_path)
    for loaded in (spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        assert [t.text for t in loaded(text)] == ["கே.", "சுப்பராயன்", "தி.மு.க.", "தலைவர்", "."]


def test_it_can_be_sent_to_another_process():
    assert len(pickle.loads(pickle.dumps(HE.tokenizer))("תל-אביב")) == 3
