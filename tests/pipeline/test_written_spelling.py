"""A stored pipeline gives addresses and foreign words back as they are written."""

import spacy


def test_forms_and_lemmas_keep_their_letters():
    written = ["Κομοτηνή", "пошта@пример.срб", "ana.petrovic@gmail.com", "#Београду"]
    tokens = list(spacy.load("sr_mrl_sm")("Piše iz " + " i ".join(written)))[2::2]
    assert [token.lemma_ for token in tokens] == written
    assert [m.form for token in tokens for m in token._.morphemes] == written


def test_a_sourced_component_brings_the_latin_stop_words_and_numbers():
    nlp = spacy.blank("sr")
    nlp.add_pipe("mrl_morphemes", source=spacy.load("sr_mrl_sm"))
    assert [(t.is_stop, t.like_num) for t in nlp("Ana je 2")] == [(0, 0), (1, 0), (0, 1)]
    assert nlp("pet")[0].like_num
