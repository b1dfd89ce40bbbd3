from spacy_mrl.studies.workflow.tasks.treebank import TreebankTask


def test_a_treebanks_files_are_found_by_their_names(tmp_path):
    wanted = {"train": "my-train.conllu", "dev": "my-dev.conllup", "test": "MY-TEST.CONLLU"}
    for name in [*wanted.values(), "my-train.conllup", "._my-dev.conllu", "my-test.txt"]:
        (tmp_path / name).touch()
    found = TreebankTask.model_construct().list_files(tmp_path, "")
    assert found == {split: [tmp_path / name] for split, name in wanted.items()}
