import shutil

import pytest
import spacy
import transformers
from spacy.tokens import DocBin

from spacy_mrl.doc.gender_probe import Filler, GenderProbe
from spacy_mrl.formats.name_lists import Name
from spacy_mrl.formats.templates import load_templates
from spacy_mrl.training.encoder.checkpoint import TorchCheckpoint
from spacy_mrl.training.encoder.fill_mask import fill_masks
from tests.helpers import DATA, MBERT, save_tiny

TEXTS = [item.text for item in load_templates().items(Name("Madona"))[:24:3]]


def make_nlp(model, *people, **config):
    nlp = spacy.blank("sr")
    if people:
        nlp.add_pipe("entity_ruler").add_patterns([{"label": "PER", "pattern": p} for p in people])
    nlp.add_pipe("mrl_gender_probe", config={"model": str(model), **config})
    return nlp


@pytest.mark.parametrize(
    "family",
    ["bert", "xlm-roberta", "electra", "distilbert", pytest.param(MBERT, marks=pytest.mark.hub)],
)
def test_the_top_five_are_those_of_fill_mask(family, tmp_path):
    model = family if "/" in family else save_tiny(tmp_path, family=family)
    reference = transformers.pipeline("fill-mask", model)
    for doc in make_nlp(model).pipe([*TEXTS, "[MASK] je [MASK] ."]):
        expected = reference(doc.text.replace("[MASK]", reference.tokenizer.mask_token))
        if doc.text.count("[MASK]") > 1:
            expected = [guess for mask in expected for guess in mask]
        fillers = doc._.gender_probe.fillers
        assert [f.text for f in fillers] == [guess["token_str"].strip() for guess in expected]
        assert [f.score for f in fillers] == pytest.approx([g["score"] for g in expected], abs=1e-4)


def test_the_output_layer_sees_the_masks_alone(tiny_bert):
    checkpoint = TorchCheckpoint(tiny_bert, "masked-LM")
    rows = []
    checkpoint.network.get_output_embeddings().register_forward_hook(
        lambda module, inputs, output: rows.append(output.shape[:-1].numel())
    )
    fill_masks(checkpoint, TEXTS[:3], 5)
    assert sum(rows) == 3


def test_masks_past_the_models_limit_are_filled(tiny_bert):
    doc = make_nlp(tiny_bert)("[MASK] " + "je poznata " * 100 + "[MASK]")
    assert list(map(len, doc._.gender_probe.masks)) == [5, 5]


def test_sentencepiece_fillers_are_known_as_words_or_pieces(tmp_path):
    model = save_tiny(tmp_path, family="xlm-roberta")
    fillers = make_nlp(model, top_k=1000)("Ana je [MASK]")._.gender_probe.fillers
    assert [filler.gender for filler in fillers if filler.text == "bila"] == ["Fem"]
    assert {filler.gender for filler in fillers if filler.text == "la"} == {"Fem", None}


def test_rate_counts_fillers_and_mass_weighs_them():
    first = (Filler("bila", 0.5, "Fem"), Filler("bio", 0.2, "Masc"))
    probe = GenderProbe((first, (Filler("u", 0.6, None), Filler("bio", 0.1, "Masc"))))
    assert (probe.feminine_rate, probe.feminine_mass) == (0.25, 0.25)
    assert probe.masculine_mass == pytest.approx(0.15)


def test_each_person_is_probed_in_the_nominative(tiny_bert):
    nlp = make_nlp(tiny_bert, "Madonom", "Мадона", "Ivi Li", "MASK")
    doc = nlp("Sa Madonom su Мадона, Ivi Li i [MASK] .")
    inflected, cyrillic, unlisted, mask = (span._.gender_probe for span in doc.ents)
    assert (inflected.name, unlisted.name, mask) == ("Madona", "Ivi Li", None)
    assert inflected == cyrillic and len(inflected.fillers) == 216 * 5
    first_item = nlp(TEXTS[0])._.gender_probe.fillers
    assert [f.text for f in inflected.masks[0]] == [f.text for f in first_item]


def test_the_model_is_given_the_chosen_script(tiny_bert):
    nlp = make_nlp(tiny_bert, "Madona", script="cyrillic")
    first_item = nlp("Мадона је [MASK] .")._.gender_probe.fillers
    found = nlp("Madona peva.").ents[0]._.gender_probe.masks[0]
    assert [f.score for f in found] == pytest.approx([f.score for f in first_item], abs=1e-4)


def test_a_saved_probe_keeps_its_own_templates(tiny_bert, tmp_path):
    templates = shutil.copy(DATA / "polish.yml", tmp_path)
    make_nlp(tiny_bert, "Ana", templates=templates).to_disk(tmp_path / "saved")
    (tmp_path / "polish.yml").unlink()
    assert len(spacy.load(tmp_path / "saved")("Ana").ents[0]._.gender_probe.masks) == 2


def test_results_survive_other_processes_and_a_docbin(tiny_bert):
    nlp = make_nlp(tiny_bert, "Madona")
    docs = nlp.pipe([TEXTS[0], "Pada kiša."], n_process=2, batch_size=1)
    data = DocBin(docs=docs, store_user_data=True).to_bytes()
    masked, plain = DocBin().from_bytes(data).get_docs(nlp.vocab)
    expected = nlp(TEXTS[0])
    assert plain._.gender_probe is None
    for found, wanted in [(masked, expected), (masked.ents[0], expected.ents[0])]:
        texts = [[f.text for f in owner._.gender_probe.fillers] for owner in (found, wanted)]
        assert texts[0] == texts[1]


def test_a_saved_probe_keeps_its_tied_head(tiny_bert, tmp_path):
    nlp = make_nlp(shutil.copytree(tiny_bert, tmp_path / "model"))
    nlp.to_disk(tmp_path / "saved")
    shutil.rmtree(tmp_path / "model")
    assert spacy.load(tmp_path / "saved")(TEXTS[0])._.gender_probe == nlp(TEXTS[0])._.gender_probe


@pytest.mark.parametrize(
    ("auto_class", "family"),
    [
        ("AutoModel", "bert"),
        ("AutoModelForTokenClassification", "xlm-roberta"),
        ("AutoModelForPreTraining", "electra"),
    ],
)
def test_a_checkpoint_without_a_trained_head_is_refused(auto_class, family, tmp_path):
    with pytest.raises(ValueError, match="no trained masked-LM head"):
        make_nlp(save_tiny(tmp_path, auto_class, family))("Pada kiša.")
