"""The sentences are model-written, and the numbers made up."""

import re
from functools import cache

import pytest
import spacy
from hypothesis import given
from presidio_anonymizer import AnonymizerEngine

from spacy_mrl import redact
from spacy_mrl.errors import MrlError
from spacy_mrl.lang.naming import load_language_data
from spacy_mrl.lang.serbian.inflection import CASES
from spacy_mrl.lang.serbian.places import decline_place
from spacy_mrl.presidio import MrlRecognizer, make_analyzer
from spacy_mrl.serbian import inflect, transliterate
from tests.helpers import any_text, blank

load = cache(lambda lang: spacy.load(f"{lang}_mrl_sm"))
CONTACTS = ["EMAIL", "HANDLE", "PHONE", "ID"]


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        (
            "he",
            "דנה כהן נסעה לחיפה עם דוד לוי. סיפרתי ללוי ולדנה.",
            "[PER_1] נסעה ל[LOC_1] עם [PER_2]. סיפרתי ל[PER_2] ול[PER_1].",
        ),
        ("he", "ראש עיריית חיפה יונה יהב אמר", "ראש עיריית [LOC_1] [PER_1] אמר"),
        ("he", "ראש עיריית תל אביב רון חולדאי אמר", "ראש עיריית [LOC_1] [PER_1] אמר"),
        ("he", "הוא גר בתל אביב, ולא יעזוב את תל-אביב.", "הוא גר ב[LOC_1], ולא יעזוב את [LOC_1]."),
        (
            "sr",
            "Ana Brnabić je u Novom Sadu. Брнабићева je otišla, a Markov pas i Anina mačka nisu.",
            "[PER_1] je u [LOC_1]. [PER_1] je otišla, a [PER_2] pas i [PER_1] mačka nisu.",
        ),
        ("sr", "Nada Kovač kaže da nada umire poslednja.", "[PER_1] kaže da nada umire poslednja."),
        ("sr", "Za [PER_1] pitaj Jelenu.", "Za [PER_1] pitaj [PER_2]."),
        (
            "sr",
            "Pita Jelena Ilić. Vidi https://a.rs/jelenailic, #JelenaIlic i www.rts.rs.",
            "Pita [PER_1]. Vidi [URL_1], [URL_2] i www.rts.rs.",
        ),
        ("he", "דנה כהן כאן: https://a.il/%D7%93%D7%A0%D7%94", "[PER_1] כאן: [URL_1]"),
        ("sr", "", ""),
    ],
)
def test_each_person_and_place_gets_one_tag(lang, text, expected):
    doc = load(lang)(text)
    assert redact(doc) == expected and doc.text == text


@pytest.mark.parametrize(
    ("lang", "name", "text", "expected"),
    [
        ("sr", "Zgrk", "Zgrk, zgrku, ЗГРКОМ, Zgrkovoj i zgrada", "@, @, @, @ i zgrada"),
        ("sr", "Ana Zgrk", "Ana Zgrk: zgrk92, anazgrk", "@: @92, @"),
        ("he", "זגרוק", 'זגרוק, וכשלזגרוק, ב"זגרוק" ואזגרוק', '@, וכשל@, ב"@" ואזגרוק'),
    ],
)
def test_every_form_of_a_name_that_was_found_once_is_hidden(lang, name, text, expected):
    doc = blank(lang)(text)
    doc.ents = [doc.char_span(0, len(name), "PER")]
    assert re.sub(r"\[PER_\d]", "@", redact(doc)) == expected


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        (
            "sr",
            "064/123-4567, +381 64 1234567 ili 011 3234 567",
            "[PHONE_1], [PHONE_1] ili [PHONE_2]",
        ),
        ("sr", "tel. 3234-567, а 0101990710008", "tel. [PHONE_1], а [ID_1]"),
        ("sr", "u 08:30 064 123 4567 065 765 4321", "u 08:30 [PHONE_1] [PHONE_2]"),
        ("sr", "Niš 18000 064\xa0123\xa04567, 064/12-10-1985", "Niš 18000 [PHONE_1], [PHONE_2]"),
        ("sr", "Tel. 3234-567. Ponavljam, 3234-567.", "Tel. [PHONE_1]. Ponavljam, [PHONE_1]."),
        ("sr", "ana @ primer.rs, a.p@gmail, a[at]b[dot]rs", "[EMAIL_1], [EMAIL_2], [EMAIL_3]"),
        ("sr", "@zx.92 je na https://a.rs/zx.92", "[HANDLE_1] je na [URL_1]"),
        ("he", "א,123456782,0501234567,123-456-782", "א,[ID_1],[PHONE_1],[ID_1]"),
        ("he", "ת. ז. 123456789 972-50-1234567", "ת. ז. [ID_1] [PHONE_1]"),
        ("sr", "08.00-16.00, 1999 2000 2001, 2024-03-12 08:30:00, 44.0123456789", None),
        ("sr", "ЈМБГ: 0101990710001", "ЈМБГ: [ID_1]"),
        ("sr", "a.b+c@primer.rs, ана@пример.срб i @ana_b.", "[EMAIL_1], [EMAIL_2] i [HANDLE_1]."),
        ("he", "ל-050-1234567 או \u200e+972-50-123-4567", "ל-[PHONE_1] או \u200e[PHONE_1]"),
        ("he", "מספר 123456782, ת.ז. 123456789", "מספר [ID_1], ת.ז. [ID_2]"),
        ("he", "לdana@example.co.il ול@dana", "ל[EMAIL_1] ול[HANDLE_1]"),
        ("sr", "01.02.2024. u 08:30, 1.200.000 din, 2019-2024, račun 1234567890123", None),
        ("he", '12/03/2024, 1,200,000 ש"ח, הזמנה 111111111', None),
    ],
)
def test_contact_details_are_hidden_and_other_numbers_stay(lang, text, expected):
    assert redact(blank(lang)(text), labels=CONTACTS) == (expected or text)


def test_labels_choose_what_is_hidden():
    doc = load("sr")("Jelena radi u Ujedinjenim nacijama u Ženevi, @jelka.")
    assert redact(doc, labels=["gpe", "ORG"]) == "Jelena radi u [ORG_1] u [LOC_1], @jelka."


@pytest.mark.parametrize(("labels", "said"), [(["PEOPLE"], "Unknown label"), ([], "got none")])
def test_labels_that_would_hide_nothing_are_refused(labels, said):
    with pytest.raises(MrlError, match=said):
        redact(load("sr")("Jelena"), labels=labels)


def test_a_doc_that_was_not_searched_for_names_is_refused():
    with pytest.raises(MrlError, match="finds no entities"):
        redact(blank("sr")("Jelena"))


@given(any_text)
def test_any_text_is_redacted(text):
    for lang, name in ("sr", "Jelena Ilić"), ("he", "דנה כהן"):
        doc = load(lang)(f"{name} {text}")
        assert all(name not in redact(doc, pseudonyms=own) for own in (False, True))


@pytest.mark.parametrize("script", ["latin", "cyrillic"])
def test_serbian_pseudonyms_keep_gender_case_script_and_possessives(script):
    frame = "{0} je pozvala {2}. Sa {1} je teško. {3} sestra je u {4}. {5} pas laje. Reci {6}."
    old = "Ana Brnabić", "Anom Brnabić", "Petra Jovića", "Anina", "Nišu", "Petrov", "Brnabićevoj"
    doc, lists = (
        load("sr")(transliterate(frame.format(*old), script)),
        load_language_data("sr", "pseudonyms"),
    )
    for _ in range(10):
        written = redact(doc, pseudonyms=True)
        assert written == transliterate(written, script)
        pattern = re.sub(r"{(\d)}", r"(?P<n\1>.+)", frame)
        new = re.fullmatch(pattern, transliterate(written, "latin"))
        (woman, surname), man = new["n0"].split(), " ".join(w[:-1] for w in new["n2"].split())
        assert woman in lists["Fem"].split() and man.split()[0] in lists["Masc"].split()
        assert new["n1"] == inflect(new["n0"], "Ins", "Fem") and new["n2"] == inflect(
            man, "Acc", "Masc"
        )
        assert (new["n3"], new["n5"]) == (f"{woman[:-1]}ina", f"{man.split()[0]}ov")
        assert new["n6"] == f"{surname}evoj" and new["n4"].endswith("u") and new["n4"] != "Nišu"


@pytest.mark.parametrize(
    ("text", "pattern"),
    [
        ("Milica je tu. Milice, dođi!", r"(\w+a) je tu\. \1, dođi!"),
        ("Milan je tu. Milane, dođi!", r"(\w+) je tu\. \1e, dođi!"),
        ("Ljubica Jović peva, a Lj. Jović svira.", r"(\w)\w+ (\w+) peva, a \1\. \2 svira\."),
        ("Marko Petrović peva. Petrovići žive tu.", r"\w+ (\w+) peva\. \1i žive tu\."),
        ("Dragan Ilić ide. Dragana je rekla da.", r"(\w+) \w+ ide\. (?!\1a )\w+a je rekla da\."),
    ],
)
def test_vocatives_initials_and_look_alikes_get_their_own_forms(text, pattern):
    written = redact(load("sr")(text), pseudonyms=True)
    assert re.fullmatch(pattern, written) and written.split()[0] != text.split()[0]


def test_hebrew_pseudonyms_keep_gender_and_prefixes_and_differ_each_time():
    doc, lists = (
        load("he")("דנה כהן פגשה את דוד כהן, ולדנה היה נעים."),
        load_language_data("he", "pseudonyms"),
    )
    texts = {redact(doc, pseudonyms=True) for _ in range(10)}
    for text in texts:
        new = re.fullmatch(r"(\w+) (\w+) פגשה את (\w+) \2, ול\1 היה נעים\.", text)
        assert new[1] in lists["Fem"].split() and new[3] in lists["Masc"].split()
    assert len(texts) > 1


def test_a_name_in_latin_letters_gets_another_in_a_hebrew_text():
    doc = blank("he")("David Cohen גר ב-Boston עם שרה")
    doc._.morpheme_ents = [(0, 11, "PER"), (17, 23, "GPE"), (27, 30, "PER")]
    written = redact(doc, pseudonyms=True)
    assert re.fullmatch(r"[A-Z][a-z]+ [A-Z][a-z]+ גר ב-[A-Z][a-z]+ עם [א-ת]+", written)
    assert not re.search("David|Cohen|Boston|שרה", written)


def test_a_pseudonym_is_no_name_of_the_document_and_a_tag_follows_the_last():
    *others, free = load_language_data("he", "pseudonyms")["Fem"].split()
    doc = blank("he")(f"שרה ופנינה {' '.join(others)}")
    doc._.morpheme_ents = [(0, 3, "PER"), (5, 10, "PER")]
    assert redact(doc, pseudonyms=True).startswith(f"{free} ו[PER_2] ")


def test_every_serbian_place_is_listed_under_its_gender_and_number():
    for kind, names in load_language_data("sr", "pseudonyms")["places"].items():
        for name in names.split():
            (word,) = next(decline_place(name, is_native=True))
            assert f"{word.gender} {word.number}" == kind and {*word.forms} >= {*CASES}, name


def test_presidio_analyses_and_anonymises_with_our_offsets_and_confidence():
    analyzer, text = make_analyzer(load("he"), load("sr")), "כתבתי לדנה בחיפה: 050-1234567"
    results = sorted(analyzer.analyze(text, "he"), key=lambda own: own.start)
    assert [own.score for own in results[:2]] == [e._.confidence for e in load("he")(text).ents]
    hidden = AnonymizerEngine().anonymize(text, results).text
    assert hidden == "כתבתי ל<PERSON> ב<LOCATION>: <PHONE_NUMBER>"
    (place,) = analyzer.analyze("Ana živi u Nišu.", "sr", entities=["LOCATION"])
    assert (place.start, place.end) == (11, 15)


def test_the_recogniser_runs_its_own_pipeline_in_any_analyzer():
    (found,) = MrlRecognizer(load("sr"), labels=["PER"]).analyze("Ana živi u Nišu.", ["PERSON"])
    assert (found.entity_type, found.start, found.end) == ("PERSON", 0, 3)
