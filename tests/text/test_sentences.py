import re
import textwrap

import pytest
import spacy
from spacy.training import Example

from spacy_mrl.doc.words import word_tokens
from spacy_mrl.formats.columns.reader import read_columns
from spacy_mrl.text.sentences import MAX_WORDS
from spacy_mrl.training.corpora.augmenters import create_diacritics_augmenter
from tests.helpers import SERBIAN, blank, entities, typed_cases

LONG = "הילדים של השכנים שיחקו כל היום בגן הגדול שליד הבית " * 3 + "ואז חזרו."


def split(lang, text):
    nlp = blank(lang)
    nlp.add_pipe("mrl_sentencizer")
    return list(nlp(text).sents)


@pytest.mark.parametrize(
    ("lang", "marked"),
    [
        ("sr", "Pada kiša. |Sija sunce!? |Da."),
        ("sr", 'Rekao je "idemo." |Ode. |"Kuda?" upita ona.'),
        ("sr", "Džon F. Kenedi dolazi 14. maja, tj. Sutra... ili ne."),
        ("sr", "Naslov\n|Prvi red\ndrugi red.\n\n|kraj"),
        ("sr", "idemo napolje. |vidimo se"),
        ("he", 'הוא הלך.\u200f |"למה?" שאלה. |לא יודע.|אולי מחר'),
        ("he", "כותרת בלי נקודה\r\n|וזו הפסקה. |ש. עגנון כתב."),
        ("he", "פריט ראשון\n|פריט שני"),
        ("he", textwrap.fill(LONG, 60)),
    ],
    ids=range(9),
)
def test_sentences_end_where_a_reader_would_end_them(lang, marked):
    found = split(lang, marked.replace("|", ""))
    assert [sentence.text_with_ws for sentence in found] == marked.split("|")


@pytest.mark.parametrize("case", typed_cases("sentences"), ids=lambda case: case["kind"])
def test_doubtful_stops_and_line_breaks(case):
    assert [s.text.strip() for s in split(case["lang"], case["text"])] == case["expect"]


def test_a_stop_between_two_short_hebrew_names_ends_a_sentence():
    sentences = ["הוא פגש את יוסי לוי.", "כהן דיבר עם פרופ. רון.", "גל לא בא."]
    assert [s.text for s in split("he", " ".join(sentences))] == sentences


@pytest.mark.parametrize(
    ("lang", "sentences"),
    [
        ("he", ["הגענו לעכו.", "30 אנשים חיכו לדן.", "050-1234567"]),
        ("he", ["ראה עמ. 12 וטל. 03-1234567"]),
        ("sr", ["Zovi Anu.", "064 123 4567"]),
        ("sr", ["Pozvali smo Gđu. Ilić juče."]),
        ("sr", ["Tu su Gđa. Ilić i Mia.", "mama stiže"]),
    ],
)
def test_a_short_word_keeps_its_stop_only_if_it_may_be_shortened(lang, sentences):
    assert [s.text for s in split(lang, " ".join(sentences))] == sentences


def test_another_language_is_split_by_rules():
    found = split("tr", "Başlık\nAli A. Kaya geldi. Sonra gitti.")
    assert [s.text.strip() for s in found] == ["Başlık", "Ali A. Kaya geldi.", "Sonra gitti."]
    assert len(split("mr", '"कोणी देईल?" "देवाला माहीत आहे!" तो म्हणाला.')) == 2


@pytest.mark.parametrize("mark", ["\u200f", "\u200e", "\u202b", "\u2067"])
def test_invisible_marks_move_no_boundary(mark):
    sentences = ["הוא שתק. ", '"אין לי תגובה." ', "(זה הכול.) ", '"באמת", אמר.']
    marked = re.sub(r'[."()]', rf"{mark}\g<0>{mark}", "".join(sentences))
    assert [s.text_with_ws.replace(mark, "") for s in split("he", marked)] == sentences


def test_text_without_an_end_is_cut():
    found = split("sr", "reč " * (MAX_WORDS + 5))
    assert [len(word_tokens(sentence)) for sentence in found] == [MAX_WORDS, 5]


def test_boundaries_that_are_already_set_stay():
    nlp = spacy.blank("sr")
    nlp.add_pipe("mrl_sentencizer")
    doc = nlp.make_doc("Pada kiša. Sija sunce danas")
    doc[3].is_sent_start, doc[5].is_sent_start = False, True
    assert [s.text for s in nlp(doc).sents] == ["Pada kiša. Sija sunce", "danas"]


@pytest.mark.parametrize(
    ("lang", "level", "word"), [("sr", 1, "kisa"), ("sr", 0, "kiša"), ("hr", 1, "kiša")]
)
def test_the_augmenter_drops_diacritics_and_keeps_entities(lang, level, word):
    augment = create_diacritics_augmenter(level)
    gold = read_columns(SERBIAN)
    found = [eg for doc in gold for eg in augment(spacy.blank(lang), Example(doc, doc))]
    assert found[3].predicted.text == found[3].reference.text == f"Danas pada {word}."
    assert [entities(eg.reference) for eg in found] == list(map(entities, gold))


@pytest.mark.parametrize(
    "text", ["Koncert u Bačkoj Palanci je otkazan.", "Kaže Ana Kovač je došla."]
)
def test_a_common_word_in_a_name_opens_no_sentence(text):
    assert len(split("sr", text)) == 1
