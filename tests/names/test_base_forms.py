import pytest
from spacy.tokens import Doc, Span

from spacy_mrl import Morpheme
from spacy_mrl.doc.token_morphemes import place_morphemes
from spacy_mrl.serbian import transliterate
from tests.helpers import blank

VOCAB = blank("sr").vocab


def base_form(label, analysis, script="latin"):
    """Each word is form/lemma/POS and then any case, gender and number."""
    rows = [word.split("/") for word in analysis.split()]
    names = ("Case", "Gender", "Number", "Poss")
    features = [dict(zip(names, row[3:], strict=False)) for row in rows]
    doc = Doc(
        VOCAB,
        words=[transliterate(row[0], script) for row in rows],
        lemmas=[row[1] for row in rows],
        pos=[row[2] for row in rows],
        morphs=["|".join(map("=".join, own.items())) for own in features],
    )
    return Span(doc, 0, len(doc), label)._.base_form


@pytest.mark.parametrize("script", ["latin", "cyrillic"])
@pytest.mark.parametrize(
    ("label", "analysis", "expected"),
    [
        (
            "ORG",
            "Evropskom/evropski/ADJ/Ins/Fem/Sing komisijom/komisija/NOUN/Ins/Fem/Sing",
            "Evropska komisija",
        ),
        ("LOC", "Novom/nov/ADJ/Loc/Masc/Sing Sadu/Sad/PROPN/Loc/Masc/Sing", "Novi Sad"),
        ("ORG", "Savetu/savet/NOUN/Dat/Masc/Sing Evrope/Evropa/PROPN/Gen/Fem/Sing", "Savet Evrope"),
        (
            "ORG",
            "Ujedinjenih/ujedinjen/ADJ/Gen/Fem/Plur nacija/nacija/NOUN/Gen/Fem/Plur",
            "Ujedinjene nacije",
        ),
        (
            "LOC",
            "Republike/republika/NOUN/Gen/Fem/Sing Srbije/Srbija/PROPN/Gen/Fem/Sing",
            "Republika Srbija",
        ),
        ("LOC", "Crnog/crn/ADJ/Gen/Neut/Sing mora/more/NOUN/Gen/Neut/Sing", "Crno more"),
        ("ORG", "NATO-u/NATO/PROPN/Dat/Masc/Sing", "NATO"),
        (
            "PER",
            "Angeli/Angela/PROPN/Dat/Fem/Sing Merkel/Merkel/PROPN/Dat/Fem/Sing",
            "Angela Merkel",
        ),
        (
            "PER",
            "Hilari/Hilari/PROPN/Dat/Fem/Sing Klinton/Klinton/PROPN/Dat/Fem/Sing",
            "Hilari Klinton",
        ),
        ("PER", "Sanaderovoj/Sanaderov/ADJ/Dat/Fem/Sing/Yes", "Sanader"),
        ("PER", "Maradonine/Maradonin/ADJ/Gen/Fem/Sing/Yes", "Maradona"),
        ("ORG", "Audijevi/Audijev/ADJ/Nom/Masc/Plur/Yes", "Audi"),
        ("ORG", "UN-ovom/UN-ov/ADJ/Loc/Masc/Sing/Yes", "UN"),
        ("PER", "Tačijem/Tačij/PROPN/Ins/Masc/Sing", "Tači"),
        ("PER", "Šmatkom/Šmatk/PROPN/Ins/Masc/Sing", "Šmatko"),
        ("PER", "Milanom/Milan/PROPN/Ins/Masc/Sing", "Milan"),
        ("LOC", "Milanom/Milano/PROPN/Ins/Masc/Sing", "Milano"),
        # A wrong tag and a wrong lemma.
        (
            "PER",
            "Borisom/Boris/PROPN/Ins/Masc/Sing Tadićem/Tadićem/PROPN/Nom/Masc/Sing",
            "Boris Tadić",
        ),
    ],
    ids=range(18),
)
def test_a_name_is_put_in_the_nominative(label, analysis, expected, script):
    assert base_form(label, analysis, script) == transliterate(expected, script)


@pytest.mark.parametrize(
    ("label", "analysis", "expected"),
    [
        ("LOC", "cacku/Čačak/PROPN/Loc/Masc/Sing", "Čačak"),
        ("LOC", "Sapcu/Šabac/PROPN/Loc/Masc/Sing", "Sabac"),
        ("LOC", "чачку/Čačak/PROPN/Loc/Masc/Sing", "Чачак"),
        ("LOC", "novom/nov/ADJ/Loc/Masc/Sing sadu/Sad/PROPN/Loc/Masc/Sing", "Novi Sad"),
        ("LOC", "Frušku/fruški/ADJ/Acc/Fem/Sing goru/Gora/PROPN/Acc/Fem/Sing", "Fruška gora"),
        ("ORG", "evrozone/evrozona/NOUN/Gen/Fem/Sing", "evrozona"),
        ("LOC", "bih/BiH/PROPN/Acc/Fem/Sing", "BiH"),
        ("PER", "luju/Luj/PROPN/Dat/Masc/Sing XIV/XIV/PROPN/Dat/Masc/Sing", "Luj XIV"),
        ("PER", "jelena/Jelena/PROPN/Nom/Fem/Sing", "Jelena"),
        ("PER", "Natasom/Nataša/PROPN/Ins/Fem/Sing", "Natasa"),
        ("PER", "Ani/Ana/PROPN/Dat/Fem/Sing djuric/Đurić/PROPN/Dat/Fem/Sing", "Ana Đurić"),
        ("PER", "fon/Fon/PROPN/Nom/Masc/Sing braun/Braun/PROPN/Nom/Masc/Sing", "fon Braun"),
    ],
)
def test_a_name_that_was_typed_in_haste_is_read_by_its_lemma(label, analysis, expected):
    assert base_form(label, analysis, "cyrillic" if "ч" in analysis else "latin") == expected


@pytest.mark.parametrize("name", ["Zapater", "Zapatero"])
def test_a_nominative_elsewhere_in_the_document_settles_the_ending(name):
    morphs = [f"Case={case}|Gender=Masc|Number=Sing" for case in ("Ins", "Nom")]
    doc = Doc(
        VOCAB, ["Zapaterom", name], lemmas=["Zapater", name], pos=["PROPN"] * 2, morphs=morphs
    )
    assert Span(doc, 0, 1, "PER")._.base_form == name


def test_it_follows_a_later_change_of_tags():
    def settle(second_pos, doc=None):
        morphs = [f"Case={case}|Gender=Masc|Number=Sing" for case in ("Ins", "Nom")]
        words, lemmas = ["Zapaterom", "Zapatero"], ["Zapater", "Zapatero"]
        doc = doc or Doc(VOCAB, words, lemmas=lemmas, pos=["PROPN"] * 2, morphs=morphs)
        doc[1].pos_ = second_pos
        return doc, Span(doc, 0, 1, "PER")._.base_form

    doc, before = settle("X")
    assert (before, settle("PROPN", doc)[1]) == ("Zapater", "Zapatero")


def test_without_tags_it_says_what_to_add():
    with pytest.raises(ValueError, match="sr-ud"):
        _ = blank("sr")("Novom Sadu")[:]._.base_form


@pytest.mark.parametrize(
    ("feats", "expected"), [("", "כנסת"), ("Definite=Def|PronType=Art", "הכנסת")]
)
def test_a_hebrew_article_may_be_a_feature_of_the_preposition(feats, expected):
    doc = blank("he")("בכנסת")
    place_morphemes(doc[0], [Morpheme("ב", "ב", "ADP", feats=feats), Morpheme("כנסת")])
    doc._.morpheme_ents = [(1, 5, "ORG")]
    assert doc.ents[0]._.base_form == expected


def test_a_hebrew_given_name_gains_no_article():
    doc = blank("he")("למרים")
    preposition = Morpheme("ל", "ל", "ADP", feats="Definite=Def|PronType=Art")
    place_morphemes(doc[0], [preposition, Morpheme("מרים")])
    doc._.morpheme_ents = [(1, 5, "PER")]
    assert doc.ents[0]._.base_form == "מרים"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Реч има [Џoн Maкдoнeл]", "Џон Макдонел"),
        ("Reč ima [Dž\u043en M\u0430kdonel]", "Džon Makdonel"),
        ("Реч има [Тереза Mej]", "Тереза Меј"),
        ("Реч има [Mej]", "Меј"),
        ("Reč ima [Меј]", "Mej"),
        ("Реч има [Рej]", "Реј"),
        ("Реч има [НATO]", "НАТО"),
        ("Реч има [Ρусија]", "Русија"),
        ("Реч има [Weб]", "Web"),
        ("Reč ima [Ðorðe Tac\u030cer]", "Đorđe Tačer"),
        ("Реч има [Joe Biden]", "Joe Biden"),
        ("Реч има [ABC]", "ABC"),
        ("Реч има [AOM]", "AOM"),
        ("Реч има [Петар ІІ]", "Петар II"),
        ("Reč ima [ΚΑΙ Κομοτηνή]", "ΚΑΙ Κομοτηνή"),
        ("Reč ima [Київ]", "Київ"),
    ],
)
def test_each_word_of_a_name_is_in_one_script(text, expected):
    before, name = text.rstrip("]").split("[")
    words = [*before.split(), *name.split()]
    tags = {"pos": ["PROPN"] * len(words), "morphs": ["Case=Nom"] * len(words)}
    doc = Doc(VOCAB, words=words, lemmas=words, **tags)
    assert Span(doc, len(before.split()), len(doc), "ORG")._.base_form == expected


@pytest.mark.parametrize(
    ("word", "lemma", "expected"),
    [
        ("Њуjoрку", "Njujork", "Њујорк"),
        ("Холјоку", "Holjok", "Холјок"),
        ("Сeвиљи", "Sevilja", "Севиља"),
        ("FBI-ју", "FBI", "FBI"),
        ("#Beogradu", "#Beograd", "#Beogradu"),
    ],
)
def test_a_stem_keeps_its_own_letters(word, lemma, expected):
    doc = Doc(VOCAB, words=[word], lemmas=[lemma], pos=["PROPN"], morphs=["Case=Loc|Number=Sing"])
    assert Span(doc, 0, 1, "LOC")._.base_form == expected
