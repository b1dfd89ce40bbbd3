"""Encoders without the layers and the wordpieces that nothing reads."""

import pytest
import spacy
import torch
from torch.nn.functional import cosine_similarity

from spacy_mrl.errors import MrlError
from spacy_mrl.runtime.encoder.exported import ExportedCheckpoint
from spacy_mrl.training.encoder.checkpoint import TorchCheckpoint
from spacy_mrl.training.encoder.scripts import Vocabulary, check_scripts
from spacy_mrl.training.export import export_checkpoint
from tests.helpers import MBERT, blank, save_tiny

CHUNK = ("Ana", "je", "poznata")


def read(checkpoint, text):
    batch = checkpoint.framed(checkpoint.wordpieces.encode([text]))
    return torch.from_numpy(checkpoint.runtime([2]).read(batch)[0])


@pytest.mark.parametrize("family", ["bert", "distilbert"])
@pytest.mark.parametrize("runtime", ["onnx", "torch"])
def test_layers_above_those_read_are_not_saved(tmp_path, family, runtime):
    settings = {"model": save_tiny(tmp_path / "in", family=family), "depths": [0.5]}
    nlp = blank("sr")
    encoder = nlp.add_pipe("mrl_encoder", config=settings | {"runtime": runtime})
    expected, whole_id = encoder.encode([CHUNK])[0], encoder.id
    nlp.initialize()
    nlp.to_disk(tmp_path / "out")
    saved = spacy.load(tmp_path / "out").get_pipe("mrl_encoder")
    assert not any("layer.1." in name for name in saved.torch_checkpoint.network.state_dict())
    assert saved.id == whole_id and (saved.encode([CHUNK])[0] == expected).all()
    with pytest.raises(MrlError, match="lowest 1 of its 2"):
        spacy.load(tmp_path / "out", config={"components.mrl_encoder.depths": [1.0]})("Ana")


@pytest.mark.parametrize("family", ["bert", "xlm-roberta"])
def test_kept_scripts_read_as_before_and_others_as_unknown(tmp_path, family):
    whole = TorchCheckpoint(save_tiny(tmp_path, family=family), "encoder")
    trimmed = export_checkpoint(whole, 2, int8=False, scripts=["Greek"])
    assert torch.equal(read(trimmed, "Ana je 7, Žarko!"), read(whole, "Ana je 7, Žarko!"))
    assert torch.equal(read(trimmed, "je ב"), read(trimmed, "je ש"))
    assert not torch.equal(read(whole, "je ב"), read(whole, "je ש"))


def test_in_int8_a_named_script_loses_nothing_more_and_latin_little(tiny_bert, tmp_path):
    whole = TorchCheckpoint(tiny_bert, "encoder")
    quantized = export_checkpoint(whole, 2, int8=True)
    export_checkpoint(whole, 2, int8=True, scripts=["Hebrew"]).to_disk(tmp_path)
    trimmed = ExportedCheckpoint(tmp_path, "encoder")
    assert torch.equal(read(trimmed, "לבית 7."), read(quantized, "לבית 7."))
    latin = [read(checkpoint, "Ana je poznata") for checkpoint in (trimmed, quantized)]
    assert 0.9 < cosine_similarity(*latin, dim=2).mean() < 1
    assert len({found.variant(int8=False) for found in (whole, quantized, trimmed)}) == 3


def test_scripts_are_named_in_any_way_that_unicode_allows():
    assert check_scripts(["hebrew, Cyrl", "OLD_ITALIC"]) == ["hebrew", "Cyrl", "OLD_ITALIC"]
    for name in ("he", "Serbian", "", "Latin}|\\p{Greek"):
        with pytest.raises(MrlError, match="Expected a Unicode script"):
            check_scripts([name])


@pytest.mark.hub
def test_a_real_vocabulary_keeps_all_that_a_text_in_its_scripts_needs():
    tokenizer = TorchCheckpoint(MBERT, "encoder").tokenizer
    is_kept = Vocabulary(tokenizer).mark_needed_for(["Hebrew", "Latin"])
    assert is_kept[tokenizer('שָׁלוֹם־עם צה"ל: ₪3½, 20µg, Ærø — №5')["input_ids"]].all()
    assert not is_kept[tokenizer("Москва القدس 北京", add_special_tokens=False)["input_ids"]].any()
