"""The four pipelines that `make install` installs. The sentences are model-written."""

import json
import warnings
from functools import cache

import pytest
import spacy
from spacy.cli.train import train

import spacy_mrl
from spacy_mrl.pipeline.loading import READY_PIPELINES
from spacy_mrl.serbian import transliterate
from tests.helpers import ROOT, command, validation_faults, write

HEBREW = "ראש הממשלה נפגש בירושלים עם יוסי כהן. הוא חזר לביתו בערב."
SERBIAN = "Ministarka je razgovarala sa Milanom Petrovićem u Novom Sadu. Sutra će putovati."
SIZES = ["sm", pytest.param("trf", marks=pytest.mark.hub)]

load = cache(spacy.load)


@pytest.fixture(scope="module", autouse=True)
def unload():
    yield
    load.cache_clear()


def analysis(doc):
    return [[m[:7] for m in token._.morphemes] for token in doc]


def names(doc):
    return {entity._.base_form: entity.label_ for entity in doc.ents}


@pytest.mark.parametrize("size", SIZES)
def test_hebrew_from_raw_text(size):
    doc = load(f"he_mrl_{size}")(HEBREW)
    assert [sentence.root.text for sentence in doc.sents] == ["נפגש", "חזר"]
    assert [(m.form, m.pos) for m in doc[-3]._.morphemes] == [
        ("ל", "ADP"),
        ("בית", "NOUN"),
        ("ו", "PRON"),
    ]
    assert names(doc).items() >= {"ירושלים": "GPE", "יוסי כהן": "PER"}.items()
    assert validation_faults(spacy_mrl.to_conllu(doc)) == ""
    pointed = load(f"he_mrl_{size}")(HEBREW.replace("חזר", "\u200fחָזַר"))
    assert list(filter(None, analysis(pointed))) == analysis(doc)


@pytest.mark.parametrize("script", ["latin", "cyrillic"])
@pytest.mark.parametrize("size", SIZES)
def test_serbian_from_raw_text(size, script):
    doc = load(f"sr_mrl_{size}")(transliterate(SERBIAN, script))
    assert [sentence.root.lemma_ for sentence in doc.sents] == ["razgovarati", "putovati"]
    assert doc[-3].lemma_ == "hteti" and "Case=Ins" in doc[4].morph
    expected = {"Milan Petrović": "PER", "Novi Sad": "LOC"}
    assert names(doc) == {transliterate(name, script): expected[name] for name in expected}
    assert validation_faults(spacy_mrl.to_conllu(doc)) == ""


@pytest.mark.parametrize("size", SIZES)
def test_serbian_in_capitals(size):
    doc = load(f"sr_mrl_{size}")("DRAGAN JOVANOVIĆ STIŽE U FRANCUSKU.")
    assert doc[2].lemma_ == "stizati" and doc[4].lemma_ in ("Francuska", "FRANCUSKA")
    assert names(doc) == {"DRAGAN JOVANOVIĆ": "PER", "FRANCUSKA": "LOC"}


@pytest.mark.parametrize("name", READY_PIPELINES)
def test_each_is_small_and_has_a_card_with_open_data_and_its_recorded_scores(name):
    folder = ROOT / "pipelines" / name
    assert sum(file.stat().st_size for file in (folder / name).rglob("*")) < 25e6
    meta = spacy.util.get_model_meta(spacy.util.get_package_path(name))
    assert meta["sources"] and not any("NC" in source["license"] for source in meta["sources"])
    card = (folder / "README.md").read_text("utf-8")
    assert f"{meta['performance']['aligned_las_f']:.2%}".removesuffix("%") in card
    assert f"| {100 * meta['scores'][name]['names']['common']['women']:.1f} |" in card
    assert ("`hr_core_news_md`" in card) == name.startswith("sr")


@pytest.mark.parametrize("name", ["he_mrl_sm", "sr_mrl_sm"])
def test_spacy_explains_every_label(name):
    nlp = load(name)
    tags = [token.tag_ for token in nlp(HEBREW if nlp.lang == "he" else SERBIAN)]
    labels = [*tags, *(label for own in nlp.pipe_labels.values() for label in own)]
    with warnings.catch_warnings(action="ignore"):
        assert [label for label in labels if not spacy.explain(label)] == []


def test_a_ruler_and_render_work_on_sourced_components():
    ready = load("he_mrl_sm")
    nlp = spacy.blank("he", config={"nlp": {"tokenizer": ready.config["nlp"]["tokenizer"]}})
    nlp.add_pipe("mrl_morphemes", source=ready)
    nlp.add_pipe("mrl_ruler").add_patterns([{"label": "TIME", "pattern": "הערב"}])
    doc = nlp(HEBREW)
    assert names(doc)["הערב"] == "TIME" and "TIME" in spacy_mrl.render(doc)


@pytest.mark.parametrize("size", SIZES)
def test_it_learns_a_users_label_and_keeps_its_analysis(size, tmp_path):
    name, data = f"he_mrl_{size}", tmp_path / "labels.spacy"
    start = HEBREW.index("ערב")
    record = {"text": HEBREW, "label": [[start, start + 3, "MINE"]]}
    command(
        "convert", write(tmp_path / "a.jsonl", json.dumps(record)), "--segmenter", name, "-o", data
    )
    paths = {"paths.train": str(data), "paths.dev": str(data), "paths.pipeline": name}
    steps = {"training.optimizer.learn_rate.total_steps": 80, "training.eval_frequency": 40}
    config = "more-entities-small.cfg" if size == "sm" else "more-entities.cfg"
    train(ROOT / "configs" / config, tmp_path, overrides=paths | steps)
    doc = spacy.load(tmp_path / "model-best")(HEBREW)
    assert ("ערב", "MINE") in [(entity.text, entity.label) for entity in doc._.morpheme_ents]
    assert analysis(doc) == analysis(load(name)(HEBREW))


@pytest.mark.hub
def test_an_export_in_int8_needs_no_hub(tmp_path, monkeypatch):
    command("export", "sr_mrl_trf", tmp_path, "--int8")
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "empty"))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    assert names(spacy.load(tmp_path)(SERBIAN)) == names(load("sr_mrl_trf")(SERBIAN))


@pytest.mark.parametrize(
    ("text", "base_form", "gender", "case"),
    [
        ("Glasali su za Skarlet Drejk.", "Skarlet Drejk", "Fem", "Acc"),
        ("Razgovarali smo sa Radojkom Čvorkićem.", "Radojko Čvorkić", "Masc", "Ins"),
        ("Pismo je stiglo od Milijanke Šćepanić.", "Milijanka Šćepanić", "Fem", "Gen"),
        ("Glasali su za Luku Tomića.", "Luka Tomić", "Masc", "Acc"),
        ("Sud je odbio tužbu Kostić Antona.", "Kostić Anton", "Masc", "Gen"),
        ("Sud je odbio tužbu Kostić Jelene.", "Kostić Jelena", "Fem", "Gen"),
        ("Sastao se sa Trajanom Baseskuom.", "Trajan Basesku", "Masc", "Ins"),
        ("Idem sa Stefanom na kafu.", "Stefan", "Masc", "Ins"),
    ],
)
def test_a_serbian_persons_name_is_read_as_a_whole(text, base_form, gender, case):
    (person,) = spacy.load("sr_mrl_sm", exclude=["mrl_parser"])(text).ents
    assert person._.base_form == base_form
    assert all({f"Gender={gender}", f"Case={case}"} <= set(token.morph) for token in person)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Pricao sam sa milicom juce o tome.", {"Milica": "PER"}),
        ("Сутра идем са марком у чачак", {"Марко": "PER", "Чачак": "LOC"}),
        ("Ovu kesu sam platio jednom markom.", {}),
        ("To je poklon od Sare.", {"Sara": "PER"}),
        ("Novi Sad je dobio most.", {"Novi Sad": "LOC"}),
        ("Hvala Anabel na pomoći.", {"Anabel": "PER"}),
        ("Sofija je glavni grad Bugarske.", {"Sofija": "LOC", "Bugarska": "LOC"}),
    ],
)
def test_names_in_a_message_whose_one_capital_is_its_first_letter(text, expected):
    doc = load("sr_mrl_sm")(text)
    assert names(doc) == expected
    assert doc[0]._.morphemes[0].form == transliterate(doc[0].text, "latin")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Kragujevčanin Nenad Ilić je u finalu.", "Nenad Ilić"),
        ("Nagrada je pripala Novosađanki Ani Ilić.", "Ani Ilić"),
        ("Jovanka Ana Ilić je u finalu.", "Jovanka Ana Ilić"),
    ],
)
def test_where_a_person_is_from_is_no_part_of_their_name(text, expected):
    assert [t.text for t in load("sr_mrl_sm")(text) if t.ent_type_ == "PER"] == expected.split()


@pytest.mark.parametrize(
    ("text", "person"),
    [("שלום דנה, מה נשמע?", "דנה"), ("שלום אברהם כהן, יליד חיפה, היה סופר.", "שלום אברהם כהן")],
)
def test_a_greeting_is_no_part_of_a_name(text, person):
    assert load("he_mrl_sm")(text).ents[0].text == person


@pytest.mark.parametrize("name", ["Zoranu Lisici", "Petru Kovaču", "Marković Dragani"])
def test_a_name_that_looks_like_a_headlines_end_is_one_person_in_one_sentence(name):
    doc = load("sr_mrl_sm")(f"Knjiga o {name} objavljena je juče.")
    assert [entity.text for entity in doc.ents] == [name] and len(list(doc.sents)) == 1


def test_a_headline_may_still_end_between_two_capitals():
    doc = load("sr_mrl_sm")("Nova sezona na Balkanu Moda se ove jeseni vraća starim krojevima.")
    assert [sentence[0].text for sentence in doc.sents] == ["Nova", "Moda"]


def test_a_name_gains_diacritics_only_in_a_sentence_that_has_none():
    nlp = spacy.load("sr_mrl_sm", exclude=["mrl_parser"])
    texts = ["Juče smo pričali sa Megi Smit.", "Juce smo pricali sa Anom Petrovic."]
    assert [doc[-2].lemma_ for doc in nlp.pipe(texts)] == ["Smit", "Petrović"]
