"""`spacy-mrl report`, and its page in a browser."""

import csv
import json
from xml.etree import ElementTree

import pytest
from spacy.training import Example

from spacy_mrl import read_conllu
from spacy_mrl.errors import MrlError
from spacy_mrl.files import write_json
from spacy_mrl.scoring.corpora import score_gold_tokens
from spacy_mrl.studies.results.files import describe_machine
from spacy_mrl.studies.workflow.stages.score import _write_items
from tests.helpers import HEBREW, MARKUP, ROOT, command, read_json


@pytest.fixture(scope="module")
def folder(tmp_path_factory, tiny_bert):
    """One system is perfect. The other, with markup for a name, takes each verb for a noun."""
    root = tmp_path_factory.mktemp("project")
    text = HEBREW.read_text("utf-8").replace("נסעה", f"😀{MARKUP}") * 10
    scored = []
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(root)
        for name, system in {"good": "good", "bad": MARKUP}.items():
            (root / name).write_text(
                text if name == "good" else text.replace("VERB", "NOUN"), "utf-8"
            )
            gold = read_conllu("good")
            examples = list(map(Example, read_conllu(name, gold[0].vocab), gold))
            _write_items(root / f"metrics/he-ud-{name}.json", examples)
            data = {"splits": {"test": {"sentences": 80}}, "files": {"a": "f00d"}, "licence": "CC0"}
            record = {
                "format": 1,
                "task": "he-ud",
                "scores": score_gold_tokens(examples),
                "data": data,
            }
            record["encoder"] = {"name": system, "revision": "c0ffee", "weights": "beef"}
            write_json(root / f"metrics/he-ud-{name}.json", record | describe_machine().as_json())
            scored.append({"task": "he-ud", "system": system, "file": f"metrics/he-ud-{name}.json"})
        (root / "names.csv").write_text("name,gender\nMegan Markl,Fem\nAna Ros,Fem\nBil Li,Masc\n")
        command("probe", "gender", tiny_bert, "--names", "names.csv", "-o", "metrics")
        (probed,) = root.glob("metrics/sr-gender-*.json")
        scored.append({"task": "sr-gender", "system": MARKUP, "file": probed.name})
        not_run = [{"task": "he-ud", "system": "gone", "cause": MARKUP, "remedy": "Fetch it."}]
        write_json(root / "metrics/summary.json", {"scored": scored, "not_run": not_run})
        command("report")
    return root / "metrics"


def test_the_page_tells_our_figures_from_the_published_and_says_what_was_not_run(folder, open_page):
    page = open_page(folder / "report.html")
    score = 100 * read_json(folder / "he-ud-bad.json")["scores"]["mset_pos_f"]
    scores, differences = page.locator("#task-he-ud tr", has_text="Multiset POS").all()
    good, bad, gone = scores.locator(".measured").all_inner_texts()
    assert (good, gone) == ("100.00\n[95.4, 100.0]", "not run")
    low, high = json.loads(bad.removeprefix(f"{score:.2f}"))
    assert low < score < high and scores.locator(".published").first.inner_text() == "94.76"
    assert differences.locator("b").inner_text() == f"+{100 - score:.2f}"
    shown = page.inner_text("main")
    assert f"gone was not run. {MARKUP} Fetch it." in shown
    assert all(fact in shown for fact in ("c0ffee", "a f00d", "CC0", "torch 2."))
    assert page.evaluate("[...document.images].map((i) => i.naturalWidth > 0)") == [True] * 3


def test_every_score_is_in_a_table_for_spreadsheets(folder):
    with (folder / "scores.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["task"] == "he-ud"]
    pos = {row["system"]: row for row in rows if row["metric"] == "mset_pos_f"}
    score = 100 * read_json(folder / "he-ud-bad.json")["scores"]["mset_pos_f"]
    assert float(pos[MARKUP]["score"]) == pytest.approx(score, abs=1e-3)
    assert float(pos["good"]["low"]) == pytest.approx(100 * 80 / (80 + 1.96**2), abs=0.01)
    assert (pos["AlephBERT"]["kind"], pos["AlephBERT"]["score"]) == ("published", "96.2")
    assert [row["system"] for row in rows if row["kind"] == "not run"] == ["gone"]


@pytest.mark.parametrize("n_morphemes", [150, 100], ids=["segments", "no segments"])
def test_a_baseline_that_cannot_segment_is_compared_on_tokens(n_morphemes, tmp_path):
    data = {"splits": {"test": {"sentences": 9, "tokens": 100, "morphemes": n_morphemes}}}
    for system, (pos, accuracy) in {"mbert": (0.95, 0.96), "baseline": (0.53, 0.89)}.items():
        scores = {"mset_pos_f": pos, "pos_acc": accuracy}
        record = {"format": 1, "task": "mine", "scores": scores, "data": data}
        write_json(tmp_path / f"mine-{system}.json", record | describe_machine().as_json())
    command("report", tmp_path, "--all")
    _, overview, scores = (tmp_path / "report.md").read_text("utf-8").split("## ")
    has_segments = n_morphemes > 100
    assert ("53.00" not in overview, "89.00" in overview) == (has_segments, has_segments)
    assert ("can't segment" in scores) == has_segments and "53.00" in scores


def test_the_errors_can_be_browsed_and_markup_stays_text(folder, open_page):
    page = open_page(folder / "report.html")
    errors = page.locator("#task-he-ud .browser")
    assert errors.get_by_role("status").inner_text() == "Showing 20 of 80"  # a verb a sentence
    errors.get_by_role("button").click()
    assert errors.locator("li").count() == 40
    errors.get_by_role("searchbox").fill("ONERROR")
    assert errors.locator("mark").all_inner_texts() == [f"😀{MARKUP}"] * 10
    assert errors.locator("li").first.locator(".differs small").all_inner_texts() == [
        "VERB",
        "NOUN",
    ]
    assert (
        page.locator("th", has_text=MARKUP).count() == 4 and not page.locator("[onerror]").count()
    )
    fillers = page.locator("#task-sr-gender .browser")
    fillers.get_by_label("Kind").select_option("high: Gen")
    assert fillers.get_by_role("status").inner_text() == "Showing 20 of 54"


def test_tables_and_figures_are_written_for_a_paper(folder):
    rows = (folder / "report.md").read_text("utf-8").split("## he-ud\n\n")[1].split("\n\n")[0]
    assert len({row.replace("\\|", "").count("|") for row in rows.splitlines()}) == 1
    assert "Published HeBERT" in rows and "\\<img" in rows
    latex = (folder / "report.tex").read_text("utf-8")
    assert r"\$\textbackslash{}x\{1\}\&lt;" in latex and r"95\% interval" in latex
    figure = ElementTree.parse(folder / "figures/sr-gender-by-case.svg").getroot()
    assert {MARKUP, "published BERTić", "Gen"} <= set(figure.itertext())


def test_results_of_earlier_releases_are_shown_without_their_items(tmp_path):
    command("report", ROOT / "results", "-o", tmp_path)
    report = (tmp_path / "report.md").read_text("utf-8")
    mean = read_json(ROOT / "results/he-bmc-mbert.json")["scores"]["ents_f"]
    assert f"| Entity F1 | {100 * mean:.2f} ±" in report and "1-mbert" not in report
    assert "its items are not at hand" in report


def test_a_folder_without_sound_results_is_refused(tmp_path):
    with pytest.raises(MrlError, match="has no results"):
        command("report", tmp_path)
    (tmp_path / "a.json").write_text('{"format": 1, "task": ')
    with pytest.raises(MrlError, match=r"a\.json is not valid JSON"):
        command("report", tmp_path)
    (tmp_path / "a.json").write_text('{"format": 3}')
    with pytest.raises(MrlError, match="Upgrade"):
        command("report", tmp_path)
