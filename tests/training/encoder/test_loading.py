import shutil
from pathlib import Path

import spacy
from tokenizers import Regex, Tokenizer, normalizers, pre_tokenizers

from spacy_mrl import read_conllu
from spacy_mrl.training.encoder.checkpoint import TorchCheckpoint
from tests.helpers import HEBREW, command, overfit, save_old_layout, save_tiny, untrained


def test_a_custom_normaliser_and_pre_tokeniser_are_kept(tiny_bert, tmp_path):
    file = Path(shutil.copytree(tiny_bert, tmp_path / "model"), "tokenizer.json")
    own = Tokenizer.from_file(str(file))
    own.normalizer = normalizers.Sequence([normalizers.NFKC(), normalizers.Replace("x", "y")])
    own.pre_tokenizer = pre_tokenizers.Split(Regex(r"\S+"), "removed", invert=True)
    own.save(str(file))
    words = ["ax", "a.b", "ﬁ"]
    expected = [[own.encode(word, add_special_tokens=False).ids for word in words]]
    checkpoint = TorchCheckpoint(file.parent, "encoder")
    assert checkpoint.split_words([words]) == expected
    assert TorchCheckpoint(tiny_bert, "encoder").split_words([words]) != expected
    checkpoint.to_disk(tmp_path / "saved")
    assert TorchCheckpoint(tmp_path / "saved", "encoder").split_words([words]) == expected


def test_a_checkpoint_without_tokenizer_json_exports_to_int8(tmp_path):
    nlp = untrained("he", "mrl_morphemes", save_old_layout(save_tiny(tmp_path / "model")))
    overfit(nlp, read_conllu(HEBREW, nlp.vocab), steps=1).to_disk(tmp_path / "nlp")
    assert "in int8" in command("export", tmp_path / "nlp", tmp_path / "out", "--int8")
    assert spacy.load(tmp_path / "out")("דנה נסעה")[0]._.morphemes
