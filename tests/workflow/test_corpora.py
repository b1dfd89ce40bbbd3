"""A user's treebank that can't be trained on stops at conversion, with the cause."""

import pytest

from spacy_mrl.workflow.assets import treebank_step
from spacy_mrl.workflow.corpora import corpus_step

WORD = "1\ta\ta\tX\t_\t_\t0\troot\t_\t_\n\n"


@pytest.fixture
def convert(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def convert(**files):
        for name, text in ({"train": WORD, "dev": WORD, "test": WORD} | files).items():
            if text is not None:
                (tmp_path / f"my-{name}.conllu").write_text(text)
        source = treebank_step("mine", tmp_path)
        return corpus_step("mine", {"format": "conllu-folder"}, tmp_path, source).action()

    return convert


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"dev": None}, "has no dev file"),
        ({"test": ""}, "test split, in .*my-test.conllu, is empty"),
        ({"extra": WORD}, "my-extra.conllu is in no split"),
        ({"train": WORD.replace("X", "_")}, "my-train.conllu has no POS tags"),
        ({"train": WORD + "Plain text.\n"}, "my-train.conllu, line 3: expected 10 columns"),
    ],
)
def test_bad_data_is_named(convert, files, message):
    with pytest.raises(ValueError, match=message):
        convert(**files)


def test_parts_are_joined_and_faults_are_counted_but_kept(convert):
    broken = WORD.replace("\t0\t", "\t1\t").replace("_\n", "biose=B-PER\n")
    facts = convert(train_b=broken)["train"]
    assert (facts["sentences"], facts["broken_trees"], facts["ill_formed_tag_sequences"]) == (
        2,
        1,
        1,
    )
