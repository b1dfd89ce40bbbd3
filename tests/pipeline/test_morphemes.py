import shutil

import pytest
import spacy
from spacy.tokens import Doc, DocBin
from spacy.training import Example

from spacy_mrl import read_conllu
from spacy_mrl.formats.docbin import gold_token_example
from tests.helpers import HEBREW, analysis, entities, overfit, untrained

TEXTS = ["הנשיא הגיע לבית הלבן.", "", "דנה נסעה לישראל. משפחתו גרה בחיפה.", " \n"]


@pytest.fixture(scope="module")
def nlp(hebrew_folder):
    return spacy.load(hebrew_folder)


def test_it_learns_its_training_data(nlp, gold):
    for reference in gold:
        doc = nlp(reference.text)
        for token, expected in zip(doc, reference, strict=True):
            unparsed = [m._replace(id=None, head=None, dep="") for m in expected._.morphemes]
            assert list(token._.morphemes) == unparsed
            for name in ("lemma_", "pos_", "tag_", "morph"):
                assert str(getattr(token, name)) == str(getattr(expected, name))
        assert entities(doc) == entities(reference)


def test_nlp_evaluate_gives_its_scores(nlp):
    scores = nlp.evaluate([gold_token_example(doc) for doc in read_conllu(HEBREW, nlp.vocab)])
    for key in ("mset_feats_f", "aligned_alltags_f", "morpheme_ents_f"):
        assert scores[key] == pytest.approx(1)


def test_a_long_text_and_a_long_token_are_analysed_to_the_end(nlp):
    doc = nlp("לבית " * 900 + "ל" + "אב" * 5000 + "\n\nדנה נסעה לישראל.")
    assert all(token._.morphemes or token.is_space for token in doc)
    assert doc._.morpheme_ents[-1].text == "ישראל"


def test_the_batch_does_not_change_the_analysis(nlp):
    assert list(map(analysis, nlp.pipe(TEXTS))) == [analysis(nlp(text)) for text in TEXTS]


def test_annotations_survive_other_processes_and_a_docbin(nlp):
    expected = list(map(analysis, nlp.pipe(TEXTS)))
    data = DocBin(docs=nlp.pipe(TEXTS, n_process=2, batch_size=1), store_user_data=True).to_bytes()
    loaded = DocBin().from_bytes(data).get_docs(spacy.blank("he").vocab)
    assert list(map(analysis, loaded)) == expected


def test_a_saved_pipeline_needs_nothing_else(tiny_bert, tmp_path):
    nlp = untrained("he", "mrl_morphemes", str(shutil.copytree(tiny_bert, tmp_path / "encoder")))
    overfit(nlp, read_conllu(HEBREW, nlp.vocab), steps=5)
    nlp.to_disk(tmp_path / "saved")
    data = nlp.to_bytes()
    shutil.rmtree(tmp_path / "encoder")
    spacy.load(tmp_path / "saved").to_disk(tmp_path / "saved")
    from_bytes = spacy.util.load_model_from_config(nlp.config).from_bytes(data)
    for loaded in (spacy.load(tmp_path / "saved"), from_bytes):
        assert analysis(loaded(TEXTS[2])) == analysis(nlp(TEXTS[2]))


@pytest.mark.parametrize("overwrite", [False, True])
def test_overwrite_decides_whether_earlier_annotations_stay(hebrew_folder, overwrite):
    nlp = spacy.load(hebrew_folder, config={"components.mrl_morphemes.overwrite": overwrite})
    doc = nlp.make_doc("דנה נסעה לישראל.")
    doc[1].lemma_, doc[1].pos_ = "mine", "X"
    doc.set_ents([spacy.tokens.Span(doc, 0, 2, "MINE")], default="missing")
    doc = nlp(doc)
    assert (doc[1].lemma_, doc[1].pos_) == (("נסע", "VERB") if overwrite else ("mine", "X"))
    assert [entity.label_ for entity in doc.ents] == ["PER" if overwrite else "MINE", "GPE"]
    assert [entity.label for entity in doc._.morpheme_ents] == [e.label_ for e in doc.ents]


def test_a_treebank_without_entities_leaves_doc_ents_alone(tiny_bert, gold):
    for token in (token for doc in gold for token in doc):
        token._.morphemes = [morpheme._replace(ent_tag="") for morpheme in token._.morphemes]
    doc = overfit(untrained("he", "mrl_morphemes", tiny_bert), gold, steps=2)(TEXTS[0])
    assert doc[0]._.morphemes and not doc.has_annotation("ENT_IOB")


def test_it_trains_on_input_that_was_tokenised_otherwise(hebrew_folder, gold):
    nlp = spacy.load(hebrew_folder)
    as_one_token = Example(Doc(nlp.vocab, words=[gold[0].text], spaces=[False]), gold[0])
    losses = [nlp.update([eg], sgd=False) for eg in (as_one_token, gold_token_example(gold[0]))]
    assert losses[0] == losses[1] and losses[0]["mrl_morphemes"] > 0


def test_spacys_dropout_setting_reaches_the_network(hebrew_folder, gold):
    nlp = spacy.load(hebrew_folder)
    examples = list(map(gold_token_example, gold))
    plain, dropped = (nlp.update(examples, drop=rate, sgd=False) for rate in (0.0, 0.8))
    assert dropped["mrl_morphemes"] > 5 * plain["mrl_morphemes"]


def test_ill_formed_gold_tags_are_counted(tiny_bert, gold, caplog):
    gold[1][0]._.morphemes = [gold[1][0]._.morphemes[0]._replace(ent_tag="I-PER")]
    overfit(untrained("he", "mrl_morphemes", tiny_bert), gold, steps=1)
    assert "1 sequences of entity tags are ill-formed" in caplog.text


def test_contractions_suffixes_and_capitals_are_learnt_in_any_language(tiny_bert, tmp_path):
    def sentence(*tokens):
        lines, number = [], 1
        for token, *forms in (token.split() for token in tokens):
            if forms:
                lines.append(f"{number}-{number + len(forms) - 1}\t{token}" + "\t_" * 8)
            for form in forms or [token]:
                lines.append(f"{number}\t{form}\t{form.lower()}\tX" + "\t_" * 6)
                number += 1
        return "\n".join(lines) + "\n\n"

    verbs = ["ver", "dar", "comer", "beber", "tomar", "Abrir", "Leer", "Mirar"]
    text = "".join(sentence(f"{verb}lo {verb} lo", "del de el", "mar") for verb in verbs)
    (tmp_path / "es.conllu").write_text(text + sentence("Al A el", "mar"), "utf-8")
    nlp = overfit(
        untrained("es", "mrl_morphemes", tiny_bert), read_conllu(tmp_path / "es.conllu"), 40
    )
    found = [
        [m.form for m in t._.morphemes]
        for text in ("Cantarlo del mar", "Al mar")
        for t in nlp(text)
    ]
    assert found == [["Cantar", "lo"], ["de", "el"], ["mar"], ["A", "el"], ["mar"]]
    assert nlp("Cantarlo del mar")[0]._.morphemes[0].lemma == "cantar"


def test_a_corpus_without_morphemes_is_refused(tiny_bert):
    nlp = untrained("he", "mrl_morphemes", tiny_bert)
    with pytest.raises(ValueError, match=r"'שלום' .* has none.*read_conllu.*make_example"):
        nlp.initialize(lambda: [gold_token_example(nlp.make_doc("שלום לכם"))])


def test_an_untrained_component_says_so(tiny_bert):
    with pytest.raises(ValueError, match="is not trained"):
        untrained("he", "mrl_morphemes", tiny_bert)("שלום")
