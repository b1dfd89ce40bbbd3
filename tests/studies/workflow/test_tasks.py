"""Every Hebrew task of configs/tasks.yml, on tiny corpora in their real file layouts."""

import re
import shutil
from itertools import permutations

import pytest
import spacy

from spacy_mrl import read_conllu
from spacy_mrl.files import file_sha256
from spacy_mrl.studies.report.layouts import find_layout
from spacy_mrl.studies.report.scores import read_counts
from spacy_mrl.studies.results.folder import read_tasks
from tests.helpers import HEBREW
from tests.studies.workflow.projects import copy_project, metrics, put_samples, run_workflow

TASKS = ["he-ud-seq2seq", "he-spmrl", "he-nemo-morph", "he-bmc", "he-sentiment"]


@pytest.fixture(scope="module")
def project(tmp_path_factory, tiny_bert):
    folder = tmp_path_factory.mktemp("project")
    copy_project(folder, tiny_bert)
    tunings = folder / "configs" / "tunings.yml"  # the tiny encoder has two layers
    tunings.write_text(tunings.read_text().replace("layers: 4", "layers: 1"))
    put_samples(folder)
    return folder


@pytest.fixture(scope="module")
def output(project):
    return run_workflow(project, tasks=",".join(TASKS), strict="true")


def test_each_task_prints_its_published_rows(output):
    for row, published in [
        ("Multiset segments", "97.70"),
        ("Aligned LAS", "74.90"),
        ("Morpheme entities, oracle", "77.92"),
        ("Morpheme entities, pipeline", "72.72"),
        ("Entity F1", "87.77"),
        ("Accuracy", "84.21"),
    ]:
        assert re.search(rf"{row} \d[–\d.± ]* {published}", output), row
    assert re.search(r"Inner ones alone, pipeline \d", output)


def test_a_variant_shares_its_tasks_corpus_and_baseline(project, output):
    assert "Hebrew morphemes, UD scheme, by the published decoder" in output
    assert [path.name for path in (project / "corpus").glob("he-ud*")] == ["he-ud"]
    assert (project / "metrics" / "he-ud-baseline-quick.json").is_file()


def test_the_splits_of_bmc_are_averaged(project, output):
    mean = metrics(project, "he-bmc-my-encoder-quick")
    assert mean["runs"] == [f"he-bmc-{fold}-my-encoder-quick" for fold in "123"]
    commands = [metrics(project, name)["training"]["command"] for name in mean["runs"]]
    assert all(f"corpus/he-bmc-{i}/train" in command for i, command in enumerate(commands, 1))


def test_the_trained_pipelines_run_on_raw_text(project, output):
    entities = spacy.load(project / "training/he-nemo-morph-my-encoder-quick/model-best")
    assert entities.pipe_names == ["mrl_encoder", "mrl_morphemes", "mrl_ner", "mrl_sentencizer"]
    assert entities("דנה נסעה")[0]._.morphemes[0].ent_tag
    sentiment = spacy.load(project / "training/he-sentiment-my-encoder-quick/model-best")
    assert set(sentiment("דנה נסעה").cats) == {"positive", "negative", "neutral"}


def test_several_seeds_give_a_mean_and_a_spread(project):
    output = run_workflow(project, tasks="he-nemo", tuning="full", seed="1,2")
    mean = metrics(project, "he-nemo-my-encoder-tuned-seed1-2-quick")
    runs = [metrics(project, name) for name in mean["runs"]]
    assert [record["seed"] for record in runs] == mean["seed"] == [1, 2]
    assert "tuned_layers all" in runs[0]["training"]["command"]
    assert re.search(r"mean ± standard deviation of 2 runs.* Entity F1 [\d.]+ ± [\d.]+", output)
    models = (project / "training" / name / "model-best/mrl_ner/model" for name in mean["runs"])
    assert len(set(map(file_sha256, models))) == 2


def test_tuned_components_each_keep_their_own_encoder(project):
    run_workflow(project, tasks="he-nemo-morph", tuning="top", strict="true")
    nlp = spacy.load(project / "training/he-nemo-morph-my-encoder-top-quick/model-best")
    assert nlp.get_pipe("segmenter_encoder").id != nlp.get_pipe("mrl_encoder").id
    assert nlp("דנה נסעה")[0]._.morphemes[0].ent_tag


def test_the_counts_of_each_sentence_add_up_to_every_score(project, output):
    n_checked = 0
    for task in read_tasks(project / "metrics", everything=True):
        for result in task.scored:
            keys = [row.key for row in find_layout(task).rows]
            for key, runs in read_counts(result, keys).items():
                added = sum(run.score() for run in runs) / len(runs)
                assert added == pytest.approx(result.result.scores[key]), (task.name, key)
                n_checked += 1
    assert n_checked > 50


def test_a_student_learns_from_new_sentences_that_no_test_set_has(project):
    (project / "mine.jsonl").write_text('{"text": "יוסי גר בעיר."}')
    output = run_workflow(project, "distil", text="mine.jsonl")
    assert re.search(r"small my-encoder published .* Multiset segments [\d.]+ [\d.]+", output)
    # The sample is all three splits, so nothing of it may be left.
    gathered = (project / "corpus/he-ud-text.txt").read_text("utf-8").splitlines()
    assert gathered == ["משה הגיע לבית הספר.", "רות נסעה לחיפה.", "יוסי גר בעיר."]
    record = metrics(project, "he-ud-small-quick")
    assert record["distilled"]["silver"]["trees"] == 3
    assert record["training"]["sentences"] == len(read_conllu(HEBREW)) + 3
    nlp = spacy.load(project / "training/he-ud-small-quick/model-best")
    assert "mrl_encoder" not in nlp.pipe_names and nlp("דנה נסעה")[0]._.morphemes[0].dep
    (project / "configs/encoders.yml").write_text("low: {encoder: ./my encoder, depths: [0.5]}")
    run_workflow(project, "distil", text="mine.jsonl", student="low")
    taught = metrics(project, "he-ud-low-taught-quick")
    assert taught["distilled"] == record["distilled"] and "--vars.student low" in taught["command"]
    assert "mrl_encoder.depths '[0.5]'" in taught["training"]["command"]


def test_a_student_learns_over_an_encoder_that_was_pruned_for_it(project):
    lines = map(" ".join, permutations(["ילד", "גדול", "הלך", "בבית"]))
    (project / "mine.txt").write_text(".\n\n".join(lines), "utf-8")
    run_workflow(project, "distil", text="mine.txt", student="./my encoder", prune="50")
    record = metrics(project, "he-ud-my-encoder-pruned50-taught-quick")
    assert "--vars.prune 50" in record["command"]
    shutil.rmtree(project / "training/he-ud-my-encoder-pruned50")
    nlp = spacy.load(project / "training/he-ud-my-encoder-pruned50-taught-quick/model-best")
    weights = nlp.get_pipe("mrl_encoder").checkpoint.stack.weights
    assert nlp("דנה נסעה")[0]._.morphemes[0].dep and len(weights["1.expand.bias"]) < 64
    assert "name one with `student`" in run_workflow(project, "distil", status=1, prune="50")


def test_a_pretrained_encoder_is_scored_beside_an_untrained_one(project):
    words = ["ילד", "גדול", "הלך", "ישן", "בבית"]
    lines = [*map(" ".join, permutations(words)), read_conllu(HEBREW)[0].text]
    (project / "wiki_00").write_text(
        "\n".join(['<doc id="1">', "כותרת", *lines, "</doc>"]), "utf-8"
    )
    output = run_workflow(project, "pretrain", text="wiki_00", vocab_size="50")
    assert re.search(r"tiny pretrained-tiny-random .* Multiset POS [\d.]+ [\d.]+", output)
    trained, untrained = (metrics(project, f"pretrained-tiny{end}") for end in ("", "-random"))
    assert trained["text"]["sentences"] == 122
    assert trained["held_out_loss"] < untrained["held_out_loss"] == trained["first_held_out_loss"]


def test_a_whole_encoder_learns_categories_from_batches_of_mixed_lengths(project):
    run_workflow(project, tasks="he-sentiment", tuning="full")
    path = project / "training/he-sentiment-my-encoder-tuned-quick/model-best/config.cfg"
    settings = {"batcher": spacy.util.load_config(path)["training"]["batcher"]}
    batches = list(spacy.registry.resolve(settings)["batcher"](["a", "a" * 9] * 500))
    assert all(len(set(batch)) == 2 for batch in batches[:-1]) and len(batches) > 2
