"""The sentences are model-written."""

from functools import cache

import pytest
import spacy
from spacy.tokens import Span

from tests.helpers import blank

load = cache(lambda lang: spacy.load(f"{lang}_mrl_sm"))


def name(lang, marked, label="PER"):
    """The full name of each part that is in brackets."""
    doc, places, at = load(lang)(marked.replace("[", "").replace("]", "")), [], 0
    for i, part in enumerate(marked.replace("]", "[").split("[")):
        places += [(at, at + len(part), label)] * (i % 2)
        at += len(part)
    doc._.morpheme_ents = places
    return [entity._.full_name for entity in doc.ents]


@pytest.mark.parametrize(
    ("lang", "marked", "expected"),
    [
        ("sr", "[Ана Брнабић] је дошла. [Брнабићева] ћути, а [Brnabić] čeka.", "Ана Брнабић"),
        (
            "sr",
            "Pitali su [Marka Jovanovića]. [Jovanovićev] odgovor je [M. Jovanović] dao.",
            "Marko Jovanović",
        ),
        (
            "sr",
            "[Jovanovic] ćuti. Čekamo [Milicu Jovanović] i [Miličinu] sestru.",
            "Milica Jovanović",
        ),
        (
            "sr",
            "Sa [Donaldom Trampom] je teško. [Trampova] izjava čudi [g. Trampa].",
            "Donald Tramp",
        ),
        ("he", "[דוד לוי] הגיע. שאלנו את [לוי], ול[לוי] אין תשובה.", "דוד לוי"),
        ("he", 'ד"ר [רונית לוי] בדקה את הילד. אמו הודתה לד"ר [לוי].', "רונית לוי"),
        ("he", "[ברט קוואנו] הגיע. [קאוואנו] שתק.", "ברט קוואנו"),
    ],
)
def test_one_person_has_one_name(lang, marked, expected):
    assert set(name(lang, marked)) == {expected}


def test_gender_tells_apart_two_who_share_a_surname():
    text = "[Petar Ilić] i [Mila Ilić] su stigli. [Ilićeva] peva. Videli smo [Ilića]."
    text += " [Ilić] je rekla da ide."
    assert name("sr", text)[2:] == ["Mila Ilić", "Petar Ilić", "Mila Ilić"]
    text = "[דוד לוי] ו[רחל לוי] הגיעו. [לוי] אמרה שהיא עייפה. מר [לוי] יושב."
    assert name("he", text)[2:] == ["רחל לוי", "דוד לוי"]


def test_where_nothing_tells_them_apart_there_is_no_guess():
    text = "[Petar Ilić] i [Goran Ilić] su stigli. [Ilić] peva, a [P. Ilić] svira."
    assert name("sr", text)[2:] == ["Ilić", "Petar Ilić"]
    assert name("he", "[דוד לוי] ו[משה לוי] הגיעו. [לוי] שתק.")[2] == "לוי"


@pytest.mark.parametrize(
    ("lang", "marked"),
    [
        ("sr", "[Milan Sarić] je došao, a [Milan Šarić] nije."),
        ("sr", "[Jovan Ilić] je došao. [Jovana] je rekla da neće."),
        ("he", "[יוסף חיים] פגש את [חיים יוסף]."),
    ],
)
def test_names_that_are_nearly_alike_stay_two(lang, marked):
    assert len(set(name(lang, marked))) == 2


def test_a_woman_is_not_the_man_whose_name_hers_looks_like():
    assert name("sr", "[Ivan Perić] je otišao. [Ivana Perić] je ostala.") == [
        "Ivan Perić",
        "Ivana Perić",
    ]
    assert name("sr", "[Ivan Perić] je otišao. [Perićeva] je ostala.")[1] == "Perićeva"


@pytest.mark.parametrize(
    ("lang", "label", "marked", "n_names"),
    [
        ("sr", "ORG", "[Evropska unija] čeka. U [EU] ne žure.", 1),
        ("sr", "ORG", "[Međunarodni monetarni fond] ([IMF]) čeka, a [Fond] ne žuri.", 1),
        ("sr", "LOC", "[Republika Srbija] slavi. U [Srbiji] je praznik.", 1),
        ("sr", "LOC", "[Kosovo Polje] je na [Kosovu].", 2),
        ("he", "GPE", '[ארצות הברית] תמכה. ב[ארה"ב] שמחו.', 1),
        ("he", "ORG", "[ועדת הכנסת] התכנסה. [הכנסת] הצביעה.", 2),
    ],
)
def test_places_and_organisations(lang, label, marked, n_names):
    names = name(lang, marked, label)
    assert len(set(names)) == n_names and names[0][:4] == marked[1:5]


@pytest.mark.parametrize("filler", ["", "ועוד " * 1200])
def test_it_follows_edits_and_takes_any_span(filler):
    doc = blank("he")(f"דוד לוי ראה את לוי {filler}")
    doc.ents = [Span(doc, 4, 5, "PER")]
    assert doc.ents[0]._.full_name == "לוי"
    doc.ents = [Span(doc, 0, 2, "PER"), *doc.ents]
    assert doc.ents[1]._.full_name == Span(doc, 0, 1, "PER")._.full_name == "דוד לוי"
    assert (doc[2:3]._.full_name, doc[:0]._.full_name) == ("ראה", "")


def test_a_rulers_id_joins_and_divides():
    nlp = blank("sr")
    listed = {"Brnabić": "a", "Ana Brnabić": "b", "Ančica": "b", "Merkel": "c"}
    patterns = [{"label": "PER", "pattern": key, "id": own} for key, own in listed.items()]
    nlp.add_pipe("mrl_ruler").add_patterns(patterns)
    doc = nlp("Ana Brnabić, Ančica, Брнабићева, Brnabićevoj, Brnabićku i Merkelovom")
    assert [e._.full_name for e in doc.ents][:2] == ["Ana Brnabić"] * 2
    assert [e.id_ for e in doc.ents] == [*"bbaaac"] and doc.ents[3]._.base_form == "Brnabić"
