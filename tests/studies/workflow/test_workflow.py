"""The project's own project.yml and configs, run on tiny corpora and a tiny encoder."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import zipfile

import pytest
import spacy
import spacy.cli
import yaml
from typer.testing import CliRunner

from tests.helpers import HEBREW, save_tiny
from tests.studies.workflow.projects import (
    ENVIRONMENT,
    PROJECT_RUN,
    copy_project,
    metrics,
    put_samples,
    run,
    run_with_spacy,
    run_workflow,
)

MODEL = "training/he-ud-my-encoder-quick/model-best"


def make_project(folder, server, tiny_bert):
    copy_project(folder, tiny_bert)
    sample = HEBREW.read_text("utf-8")
    treebank = (
        sample.replace("# sent_id", f"# set = {s}\n# sent_id") for s in ("train", "dev", "test")
    )
    leaked = "# set = test\n# global_sent_id = 5438\n" + sample.split("\n\n")[1] + "\n\n"
    put_samples(folder, server, {"conllu": "".join(treebank) + leaked})
    tasks = yaml.safe_load((folder / "configs" / "tasks.yml").read_text("utf-8"))
    tasks["he-ud"]["sizes"]["quick"]["train"] = 6
    tasks["sr-gender"]["sizes"]["quick"] = {"names": 2, "men": 1}
    (folder / "configs" / "tasks.yml").write_text(yaml.safe_dump(tasks, sort_keys=False))
    return folder


def modified(folder):
    files = (file for name in ("corpus", "training") for file in (folder / name).rglob("*"))
    return {file: file.stat().st_mtime_ns for file in files}


def count_trainings(output):
    return len(re.findall(r"about [\d.]+ \w+ left] train \S+: done in", output))


@pytest.fixture(scope="module")
def finished(tmp_path_factory, server, tiny_bert):
    """A project whose first run was killed while training, and what its second run printed."""
    folder = make_project(tmp_path_factory.mktemp("project"), server, tiny_bert)
    command = [*PROJECT_RUN, "evaluate", ".", "--vars.encoder", "my encoder"]
    with subprocess.Popen(
        command,
        cwd=folder,
        env=ENVIRONMENT,
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        starts = (line for line in process.stdout if " train " in line)
        assert "done in" in next(starts)
        os.killpg(process.pid, signal.SIGKILL)
    return folder, run_with_spacy(folder, jobs="2")


@pytest.fixture
def project(finished, tmp_path):
    return shutil.copytree(finished[0], tmp_path / "project")


def test_a_killed_run_goes_on_from_the_last_finished_step(finished):
    folder, output = finished
    assert "he-ud-my-encoder-quick: up to date" in output
    assert count_trainings(output) == 4
    assert not list(folder.glob("training/*/unfinished"))


def test_what_the_steps_print_goes_to_the_log(finished):
    folder, output = finished
    log = (folder / "metrics/steps.log").read_text("utf-8")
    for detail in ("spacy train configs/morphemes.cfg", "Training pipeline", "LOSS"):
        assert detail in log and detail not in output
    assert [file.name for file in folder.glob("metrics/*.log")] == ["steps.log"]
    assert output.rindex("done in") < output.index("Multiset segments")


def test_every_row_is_scored_printed_and_labelled(finished):
    folder, output = finished
    summary = metrics(folder, "summary")
    assert len(summary["scored"]) == 8 and summary["not_run"] == []
    ours, baseline = (metrics(folder, f"he-ud-{s}-quick") for s in ("my-encoder", "baseline"))
    figures = " ".join(f"{100 * record['scores']['mset_seg_f']:.2f}" for record in (ours, baseline))
    assert f"Multiset segments {figures} 97.70" in output
    assert "quick: trained on 6 of 8 sentences, scored on all 9 test sentences" in output
    assert ours["data"]["splits"]["test"]["sentences_not_scored_for_entities"] == 1
    assert baseline["scores"]["aligned_lemmas_f"] is None
    assert spacy.load(folder / MODEL)("לבית")[0]._.morphemes


def test_the_probes_score_is_the_share_of_its_feminine_fillers(finished):
    lines = (finished[0] / "metrics" / "sr-gender-my-encoder-quick.items.jsonl").read_text("utf-8")
    records = map(json.loads, lines.splitlines())
    genders = [f["gender"] for r in records if r["gender"] == "Fem" for f in r.get("fillers", ())]
    scores = metrics(finished[0], "sr-gender-my-encoder-quick")["scores"]
    assert len(genders) == 2 * 216 * 5
    assert scores["feminine_rate_all"] == genders.count("Fem") / len(genders) > 0


def test_each_tagger_is_probed_in_five_cases_and_both_scripts(finished):
    for system in ("my-encoder", "baseline", "my-encoder-en-ner"):
        result = metrics(finished[0], f"sr-names-{system}-quick")
        sizes = {name: sum(found.values()) for name, found in result["outcomes"].items()}
        for script in ("", "_cyrillic"):
            found = [
                sizes[s.format(script)] for s in ("real{}", "substituted{}", "substituted{}_men")
            ]
            assert found == [2, 16 * 5, 4 * 5]
        assert result["group_sizes"]["substituted_cyrillic_accuracy_Ins"] == 16
        assert result["data"]["frames"]["Fem Nom"] == 2  # with none that is to be left out
    assert "my-encoder minus baseline" in finished[1]


def test_the_morphology_probe_takes_trained_and_ready_pipelines(project):
    tasks = yaml.safe_load((project / "configs/tasks.yml").read_text("utf-8"))
    tasks["sr-morphology"]["pipelines"] = ["sr_mrl_sm"]
    tasks["sr-morphology"]["sizes"]["quick"]["real"] = 1
    (project / "configs/tasks.yml").write_text(yaml.safe_dump(tasks))
    run_workflow(project, tasks="sr-morphology", strict="true")
    trained, ready = (
        metrics(project, f"sr-morphology-{system}-quick") for system in ("my-encoder", "sr-mrl-sm")
    )
    assert ready["mentions"]["substituted"] == 16 * 5 and ready["sentences"] == 1 + 20 * 5
    assert trained["left_out_as_trained_on"] > 0  # the sample treebank has the frames too
    key = "substituted_right_all"
    assert trained["scores"][key] < ready["intervals"][key][0]
    assert "gender, case and lemma" in (project / "metrics/report.md").read_text("utf-8")


def test_the_taggers_of_every_seed_are_probed(project):
    assert "mean ± standard deviation of 2" in run_workflow(project, tasks="sr-names", seed="0,1")
    mean = metrics(project, "sr-names-my-encoder-seed0-1-quick")
    runs = [metrics(project, name) for name in mean["runs"]]
    assert [run["model"]["name"].split("/")[1] for run in runs] == [
        "sr-ner-my-encoder-quick",
        "sr-ner-my-encoder-seed1-quick",
    ]
    scores = [run["scores"]["substituted_accuracy_all"] for run in runs]
    assert mean["scores"]["substituted_accuracy_all"] == pytest.approx(sum(scores) / 2)


def test_ready_checkpoints_that_cant_be_had_are_not_run(project):
    labels = {0: "O", 1: "B-PER", 2: "I-PER"}
    save_tiny(project / "tagger", "AutoModelForTokenClassification", "electra", id2label=labels)
    presets = "bertic: {token-classification: tagger}\ndavlan: {token-classification: nobody/none}"
    (project / "configs" / "encoders.yml").write_text(presets)
    assert "Real text not run not run" in run_workflow(project, tasks="sr-names-ready")
    summary = metrics(project, "summary")
    assert [row["system"] for row in summary["scored"]] == ["bertic-first", "bertic-every"]
    assert [row["system"] for row in summary["not_run"]] == [
        "davlan-first",
        "davlan-every",
        "xx-ent-wiki-sm",
        "hr-core-news-md",
        "hr-core-news-lg",
    ]


def test_an_unchanged_run_does_nothing_again(project):
    before = modified(project)
    output = run_workflow(project, strict="true")
    assert "done in" not in output and "Multiset segments" in output
    assert modified(project) == before


def test_only_damaged_work_is_done_again(project):
    for name in ("assets/bclm/ud_fixed.conllu", "corpus/sr-ner/test.spacy"):
        (project / name).write_bytes(b"half")
    (project / "training/sr-ner-baseline-quick/model-best/ner/model").write_bytes(b"half")
    output = run_workflow(project)
    assert count_trainings(output) == 1 and "is corrupt" in output
    assert metrics(project, "summary")["not_run"] == []


def test_a_missing_corpus_stops_only_its_own_rows(project, server):
    manifest = yaml.safe_load((project / "assets" / "manifest.yml").read_text())
    manifest["uner-serbian"]["url"] += "/gone"
    (project / "assets" / "manifest.yml").write_text(yaml.safe_dump(manifest))
    shutil.rmtree(project / "assets" / "uner-serbian")
    output = run_workflow(project)
    summary = metrics(project, "summary")
    assert [row["task"] for row in summary["not_run"]] == ["sr-ner"] * 2 + ["sr-names"] * 3
    assert len(summary["scored"]) == 3
    assert "HTTP 404" in output and "Remedy: Run again" in output
    assert "`strict` is set" in run_workflow(project, "summary", strict="true", status=1)


def test_a_missing_model_leaves_the_baseline_and_nothing_scored_is_an_error(project):
    output = run_workflow(project, encoder="nobody/no-model")
    assert [row["system"] for row in metrics(project, "summary")["scored"]] == ["baseline"] * 3
    assert "Can't load nobody/no-model" in output and "Entity F1 not run" in output
    output = run_workflow(
        project, "summary", encoder="nobody/no-model", tasks="sr-gender", status=1
    )
    assert "Nothing was scored" in output


def test_an_encoder_that_changed_in_place_is_not_taken_for_the_old_one(project):
    shutil.rmtree(project / "my encoder")
    save_tiny(project / "my encoder", "AutoModel", seed=1)
    output = run_workflow(project, tasks="sr-ner,sr-gender")
    assert count_trainings(output) == 1
    (row,) = metrics(project, "summary")["not_run"]
    assert row["task"] == "sr-gender" and "no trained masked-LM head" in row["cause"]


def test_a_comparison_does_only_what_is_new_and_keeps_presets_to_their_language(project):
    save_tiny(project / "second", seed=1)
    (project / "configs/encoders.yml").write_text("own: {encoder: second, languages: [sr]}")
    ruler = spacy.blank("xx")
    patterns = [{"label": "PERSON", "pattern": "Angela Merkel"}, {"label": "X", "pattern": "."}]
    ruler.add_pipe("entity_ruler").add_patterns(patterns)
    ruler.to_disk(project / "ruler")
    output = run_workflow(project, encoders="./my encoder, own", baselines="ruler,not_installed")
    assert count_trainings(output) == 2 and "Left out of he-ud: The preset own" in output
    summary = metrics(project, "summary")
    systems = [row["system"] for row in summary["scored"] if row["task"] == "sr-ner"]
    assert systems == ["my-encoder", "own", "baseline", "ruler"]
    assert [row["system"] for row in summary["not_run"]] == ["not-installed"] * 2
    ready = metrics(project, "sr-ner-ruler-quick")
    assert ready["labels"] == {"PERSON": "PER", "X": ""} and ready["scores"]["ents_p"] == 1
    report = (project / "metrics/report.md").read_text("utf-8")
    assert report.count("my-encoder − own |") == 3 and "own was not run: The preset own" in report
    assert (project / "metrics/figures/sr-gender-by-case.svg").is_file()


def test_the_paper_workflow_says_first_how_long_it_will_take(project):
    tasks = yaml.safe_load((project / "configs/tasks.yml").read_text("utf-8"))
    tasks["sr-gender"] |= {"paper": {"names": 1, "men": 1}, "minutes": {"each": 120}}
    tasks["sr-ner"]["minutes"] = {"each": 24, "baseline": 6}
    kept = {name: tasks[name] for name in ("sr-ner", "sr-gender", "treebank")}
    (project / "configs/tasks.yml").write_text(yaml.safe_dump(kept))
    output = run_workflow(project, "paper", encoders="my encoder,hebert")
    assert 0 < output.index("about 2.5 hours") < output.index("left] train")
    probed = metrics(project, "sr-gender-my-encoder")
    assert probed["names"] == 1 and "run paper" in probed["command"]
    assert len(metrics(project, "summary")["scored"]) == 3
    assert "about 0.0 hours" in run_workflow(project, "estimate", encoders="my encoder")
    run_workflow(project, "paper", encoders="my encoder", size="quick")
    probed = metrics(project, "sr-gender-my-encoder-quick")
    assert probed["names"] > 1 and "--vars.size quick" in probed["command"]
    assert metrics(project, "summary")["size"] == "quick"


def test_spacys_own_commands_make_sense_of_a_trained_pipeline(project, monkeypatch):
    def run_spacy(*arguments, status=0):
        result = CliRunner().invoke(spacy.cli.app, arguments, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return " ".join(result.output.split())

    monkeypatch.chdir(project)
    output = run_spacy("evaluate", MODEL, "corpus/he-ud/test.spacy")
    assert re.search(r"TOK 100.00 POS [\d.]+ .* LAS [\d.]+ NER P [\d.]+", output), output
    output = run_spacy("debug", "data", f"{MODEL}/config.cfg", status=1)
    assert "Pipeline can be initialized with data" in output and "Low number of examples" in output
    nlp = spacy.load(project / MODEL)
    assert nlp.resume_training().grad_clip == 1
    analysis = nlp.analyze_pipes()
    assert not any(analysis["problems"].values())
    assert analysis["attrs"]["token._.morphemes"]["requires"] == ["mrl_parser"]


def write_treebank(folder, text, splits=("train", "dev", "test")):
    folder.mkdir(exist_ok=True)
    for split in splits:
        (folder / f"xx_mine-ud-{split}.conllu").write_text(text, "utf-8")


def test_a_users_treebank_needs_only_variables(project):
    without_entities = re.sub(r"\|biose=.*", "", HEBREW.read_text("utf-8"))
    own_tags = re.sub("biose=.*", "_", without_entities).replace("NOUN", "NN")
    without_trees = re.sub(r"\t\d+\t[a-z:]+\t_\t", "\t_\t_\t_\t", own_tags)
    write_treebank(project / "My Treebank", without_trees)
    output = run_workflow(project, treebank="My Treebank", lang="tr")
    assert [row["task"] for row in metrics(project, "summary")["scored"]] == ["my-treebank"] * 2
    assert "Token tag accuracy" in output and "Morpheme entities" not in output
    assert "Aligned Words" in output and "LAS" not in output and "Token POS" not in output
    assert spacy.load(project / "training/my-treebank-my-encoder-quick/model-best").lang == "tr"
    baseline = metrics(project, "my-treebank-baseline-quick")["scores"]
    ours = metrics(project, "my-treebank-my-encoder-quick")["scores"]
    assert (
        "Raw text: Words" in output and 0 < ours["raw_aligned_words_f"] <= ours["aligned_words_f"]
    )
    assert baseline["tag_acc"] is not None and baseline["mset_pos_f"] is None


def test_the_wheels_run_offline_in_another_folder(project, tmp_path):
    run_workflow(project, "package", tasks="he-ud", encoder=str(project / "my encoder"))
    expected = repr([token._.morphemes for token in spacy.load(project / MODEL)("דנה נסעה לישראל")])
    wheels = sorted((project / "packages").iterdir())
    assert [wheel.name.split("-")[0] for wheel in wheels] == ["he_ud_my_encoder_quick", "spacy_mrl"]
    with zipfile.ZipFile(wheels[0]) as wheel:
        files = {name: wheel.read(name) for name in wheel.namelist()}
    assert [name for name, content in files.items() if tmp_path.name.encode() in content] == []
    meta = json.loads(files["he_ud_my_encoder_quick/meta.json"])
    tested = metrics(project, "he-ud-my-encoder-quick")["scores"]
    assert meta["performance"]["mset_pos_f"] == pytest.approx(tested["mset_pos_f"])
    assert meta["license"] == "CC0"
    assert [source["name"] for source in meta["sources"]] == ["Sample", "my encoder"]
    assert "NOUN" in meta["labels"]["mrl_morphemes"] and "nsubj" in meta["labels"]["mrl_parser"]
    elsewhere = tmp_path / "elsewhere"
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--target", elsewhere]
    run(tmp_path, *pip, *wheels)
    shutil.rmtree(project)
    script = (
        "import spacy; doc = spacy.load('he_ud_my_encoder_quick')('דנה נסעה לישראל');"
        "import spacy_mrl.serbian as sr; print(sr.__file__, sr.inflect('Ana', 'Gen', 'Fem'));"
        "print([token._.morphemes for token in doc])"
    )
    output = run(elsewhere, sys.executable, "-c", script)
    assert f"{elsewhere}/spacy_mrl/serbian/__init__.py Ane {expected}" in output
