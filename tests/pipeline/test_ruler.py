import pickle

import pytest
import spacy
from spacy.pipeline.functions import merge_entities

from spacy_mrl import read_conllu
from spacy_mrl.serbian import transliterate
from tests.helpers import HEBREW, blank, entities, write

TECHNION = {"label": "ORG", "pattern": "הטכניון", "id": "technion"}


def rule(doc, *patterns, overwrite=False):
    ruler = spacy.blank(doc.lang_).add_pipe("mrl_ruler", config={"overwrite": overwrite})
    ruler.add_patterns(patterns)
    return ruler(doc)


def mentions(doc):
    return [(entity.text, entity.label) for entity in doc._.morpheme_ents]


@pytest.fixture
def hebrew(tmp_path):
    """A sentence of tokens, each given as its text and then any segments."""

    def make(*tokens):
        lines, number = [], 0
        for text, *forms in map(str.split, tokens):
            lines += [f"{number + 1}-{number + len(forms)}\t{text}"] * bool(forms)
            lines += [f"{(number := number + 1)}\t{form}" for form in forms or [text]]
        path = write(tmp_path / "a.conllu", "".join(line + "\t_" * 8 + "\n" for line in lines))
        return read_conllu(path, blank("he").vocab)[0]

    return make


@pytest.mark.parametrize(
    ("token", "letters"),
    [
        ("בטכניון ב ה_ טכניון", "טכניון"),
        ("בטכניון ב ה טכניון", "טכניון"),
        ("בטכניון ב טכניון", "טכניון"),
        ("ומהטכניון ו מ ה טכניון", "הטכניון"),
        ("הטכניון", "הטכניון"),
        ("בַּטֶּכְנִיּוֹן ב ה_ טכניון", "טֶּכְנִיּוֹן"),
        ('ב"הטכניון ב " ה טכניון', "הטכניון"),
    ],
    ids=range(7),
)
@pytest.mark.parametrize("pattern", ["הטכניון", "הַטֶּכְנִיּוֹן", [{"TEXT": "הטכניון"}]], ids=range(3))
def test_a_name_is_found_behind_its_prefixes(hebrew, token, letters, pattern):
    doc = rule(hebrew("למדתי", token), TECHNION | {"pattern": pattern})
    (entity,), (span,) = doc._.morpheme_ents, doc.ents
    assert (entity.text, entity.id, span.id_, span[0].ent_id_) == (letters, *["technion"] * 3)
    assert (span._.exact_chars, span._.base_form) == (entity[2:4], "הטכניון")


def test_letters_that_are_no_prefix_hide_no_name(hebrew):
    doc = hebrew("ברק", "וטכניון ו טכניון")
    assert mentions(rule(doc, TECHNION, {"label": "X", "pattern": "רק"})) == []


def test_a_phrase_of_several_words_and_one_before_a_suffix(hebrew):
    doc = hebrew("לבית ל בית", "הספר ה ספר", "ומשפחתו ו משפחה_ _של_ _הוא")
    phrases = [{"label": "X", "pattern": text} for text in ("בית", "בית הספר", "משפחה")]
    assert mentions(rule(doc, *phrases)) == [("בית הספר", "X"), ("משפחת", "X")]


@pytest.mark.parametrize(
    ("overwrite", "expected"),
    [(False, [("דנה", "PER"), ("ישראל", "GPE")]), (True, [("דנה", "PER"), ("ישראל", "LAND")])],
)
def test_overwrite_says_whether_a_rule_beats_a_learned_entity(overwrite, expected):
    nlp = blank("he")
    ruler = nlp.add_pipe("mrl_ruler", config={"overwrite": overwrite})
    pattern = [{"POS": "PROPN", "LEMMA": {"IN": ["יִשְׂרָאֵל"]}}]
    ruler.add_patterns([{"label": "LAND", "pattern": pattern}])
    doc = ruler(read_conllu(HEBREW, nlp.vocab)[1])
    assert mentions(doc) == expected and [e.label_ for e in doc.ents] == [e[1] for e in expected]


@pytest.mark.parametrize(
    ("phrase", "form"),
    [
        ("Novi Sad", "Novom Sadu"),
        ("Novi Sad", "Новог Сада"),
        ("Нови Сад", "Novim Sadom"),
        ("Banja Luka", "Banjoj Luci"),
        ("Šabac", "Šapcu"),
        ("Sremski Karlovci", "Sremskih Karlovaca"),
        ("Ujedinjene nacije", "Ujedinjenim nacijama"),
        ("Petar Ilić", "Petrom Ilićem"),
        ("Nikola Sarkozi", "Nikoli Sarkoziju"),
        ("NATO", "NATO-u"),
    ],
)
def test_a_serbian_name_is_found_in_any_case_and_script(phrase, form):
    doc = rule(blank("sr")(f"Reč je o {form} sada."), {"label": "X", "pattern": phrase})
    assert entities(doc) == mentions(doc) == [(form, "X")]
    assert doc.ents[0]._.base_form == transliterate(
        phrase, "latin" if form[0] < "Ѐ" else "cyrillic"
    )


def test_capitals_count_unless_a_pattern_says_lower():
    text, phrase = "Vidim novi sad i Novi Sat.", {"label": "X", "pattern": "Novi Sad"}
    assert entities(rule(blank("sr")(text), phrase)) == []
    lower = phrase | {"pattern": [{"LOWER": "novi"}, {"LOWER": "sad"}]}
    assert entities(rule(blank("sr")(text + " U NOVOM SADU"), lower))[1] == ("NOVOM SADU", "X")


def test_it_is_saved_and_sent_to_other_processes(parser_folder, tmp_path):
    nlp = spacy.load(parser_folder)
    patterns = [{"label": "CITY", "pattern": "חיפה", "id": "haifa"}]
    nlp.add_pipe("mrl_ruler", config={"overwrite": True}).add_patterns(patterns)
    nlp.to_disk(tmp_path)
    loaded, texts = spacy.load(tmp_path), ["משפחתו גרה בחיפה.", ""]
    assert loaded.get_pipe("mrl_ruler").patterns == patterns
    copied = pickle.loads(pickle.dumps(loaded))
    for doc, _ in (loaded.pipe(texts, n_process=2), copied.pipe(texts)):
        assert [(e.text, e.id) for e in merge_entities(doc)._.morpheme_ents] == [("חיפה", "haifa")]


@pytest.mark.parametrize(
    "entry",
    [{"pattern": "a"}, {"label": "X", "pattern": " "}, {"label": "X", "pattern": [{"A": 1}]}],
)
def test_a_faulty_pattern_is_named_and_none_is_added(entry):
    ruler = blank("sr").add_pipe("mrl_ruler")
    with pytest.raises(ValueError, match="pattern"):
        ruler.add_patterns([TECHNION, entry])
    assert len(ruler) == 0


def test_hebrew_needs_its_morphemes():
    with pytest.raises(ValueError, match="Put mrl_morphemes before it"):
        rule(blank("he")("בטכניון"), TECHNION)
