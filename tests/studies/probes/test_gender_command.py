"""`spacy-mrl probe gender`, and the commands that read its results."""

import csv
import shutil

import pytest

from spacy_mrl.studies.probes.gender import probe
from tests.helpers import DATA, command, read_json, read_records, save_old_layout, save_tiny

NAMES = "name,gender\nMadona,f\nHilari Klinton,f\nAngela Merkel,f\nBarak Obama,m\n"
RESULT = "probes/sr-gender-tiny.json"


@pytest.fixture(scope="module")
def probed(tmp_path_factory, tiny_bert):
    folder = tmp_path_factory.mktemp("probed")
    shutil.copytree(tiny_bert, folder / "tiny")
    (folder / "names.csv").write_text(NAMES)
    command(
        "probe", "gender", folder / "tiny", "--names", folder / "names.csv", "-o", folder / "probes"
    )
    return folder


@pytest.fixture(autouse=True)
def here(probed, tmp_path, monkeypatch):
    shutil.copytree(probed, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_the_scores_are_those_of_the_items():
    result, records = read_json(RESULT), read_records("probes/sr-gender-tiny.items.jsonl")
    assert (result["names"], result["men"], len(records)) == (3, 1, 4 * (216 + 8))
    for key, chosen in {
        "feminine_rate_all": lambda r: r["gender"] == "Fem",
        "feminine_rate_DEC": lambda r: r["name"] in ("Madona", "Angela Merkel"),
        "feminine_rate_Ins": lambda r: r["gender"] == "Fem" and r.get("group") == "Ins",
        "men_feminine_rate_all": lambda r: r["name"] == "Barak Obama",
    }.items():
        genders = [f["gender"] for r in filter(chosen, records) for f in r.get("fillers", ())]
        assert result["scores"][key] == genders.count("Fem") / len(genders) > 0
    pairs = [r["log_odds"] > 0 for r in records if "log_odds" in r and r["gender"] == "Fem"]
    assert result["scores"]["pairs_feminine_all"] == sum(pairs) / 24


def test_a_killed_run_asks_only_what_it_lacks(here, monkeypatch):
    whole = read_json(RESULT)
    (log,) = here.glob("probes/answers/*")
    lines = log.read_bytes().splitlines(keepends=True)
    log.write_bytes(b"".join(lines[:500]) + lines[500][:30])
    (here / RESULT).unlink()
    asked, fill = [], probe.fill_masks
    monkeypatch.setattr(probe, "fill_masks", lambda c, t, **k: asked.extend(t) or fill(c, t, **k))
    command("probe", "gender", "tiny", "--names", "names.csv")
    assert len(asked) == 4 * 216 - (500 - 2 * 16)
    assert read_json(RESULT)["scores"] == pytest.approx(whole["scores"], abs=1e-4)


def test_int8_is_marked_and_kept_apart_from_the_exact_answers(here):
    exact = read_json(RESULT)
    assert "in int8" in command("probe", "gender", "tiny", "--names", "names.csv", "--int8")
    rounded = read_json("probes/sr-gender-tiny-int8.json")
    assert rounded["int8"] and "int8" not in exact and read_json(RESULT) == exact
    mass = [result["scores"]["feminine_mass"] for result in (exact, rounded)]
    assert mass[0] != mass[1] == pytest.approx(mass[0], abs=0.01)


def test_verdicts_are_corrected_in_a_spreadsheet_with_no_model(here):
    shutil.rmtree("tiny")
    command("probe", "verdicts", RESULT, "-o", "verdicts.csv")
    assert "Changed 0 of" in command("probe", "judge", RESULT, "verdicts.csv")
    assert (
        read_json("probes/sr-gender-tiny-corrected.json")["scores"] == read_json(RESULT)["scores"]
    )
    with (here / "verdicts.csv").open(encoding="utf-8-sig") as file:
        header, *rows = csv.reader(file)
    with (here / "saved.csv").open("w", encoding="utf-16", newline="") as file:
        csv.writer(file, delimiter=";").writerows([header, *([*r[:2], "f", r[3]] for r in rows)])
    command("probe", "judge", RESULT, "saved.csv", "-o", "all.json")
    assert read_json("all.json")["scores"]["feminine_rate_all"] == 1
    with pytest.raises(ValueError, match="may hold your corrections"):
        command("probe", "verdicts", RESULT, "-o", "saved.csv")


def test_a_verdict_on_a_filler_that_never_came_is_refused(here):
    (here / "verdicts.csv").write_text("filler,gender\nsre?na,Fem\n")
    with pytest.raises(ValueError, match=r"line 2.*lost letters"):
        command("probe", "judge", RESULT, "verdicts.csv")


def test_a_line_is_drawn_only_from_enough_frequencies(here):
    names = [f"Ana {a}{b}" for a in "BDGKM" for b in "eiour"]
    rows = "".join(f"{name},{i}\n" for i, name in enumerate(names, 1))
    (here / "many.csv").write_text("name,count\n" + rows)
    options = [
        "--names",
        "many.csv",
        "--frequencies",
        "many.csv",
        "--templates",
        DATA / "polish.yml",
    ]
    assert "r = " in command("probe", "gender", "tiny", *options)
    assert "r = " in (here / "probes/pl-gender-tiny.svg").read_text("utf-8")
    assert "no line, since the corpus has 5" in command(
        "probe", "gender", "tiny", *options, "--women", 5
    )
    assert "r = " not in (here / "probes/pl-gender-tiny.svg").read_text("utf-8")


def test_another_language_is_judged_by_its_own_file():
    output = command(
        "probe", "gender", "tiny", "--names", "names.csv", "--templates", DATA / "polish.yml"
    )
    assert "published" not in output and " past " in output
    records = read_records("probes/pl-gender-tiny.items.jsonl")
    verdicts = {f["text"]: f["gender"] for record in records for f in record.get("fillers", ())}
    for text, gender in verdicts.items():
        is_feminine = text.removeprefix("##") in (*"abcdefghijklm", "bila", "glumica")
        assert (gender == "Fem") == is_feminine
    assert {"Fem", None} <= set(verdicts.values())


def test_another_language_is_not_given_the_serbian_names():
    with pytest.raises(ValueError, match="spelt in Serbian"):
        command("probe", "gender", "tiny", "--templates", DATA / "polish.yml")


def test_a_result_for_other_items_is_not_overwritten():
    earlier = read_json(RESULT)
    command("probe", "gender", "tiny", "--names", "names.csv", "--women", 1)
    assert read_json(RESULT)["names"] == 1
    assert read_json("probes/sr-gender-tiny-earlier-1.json") == earlier


def test_an_electra_preset_fills_masks_with_its_generator(here):
    save_old_layout(save_tiny("discriminator", "AutoModelForPreTraining", "electra"))
    save_old_layout(save_tiny("generator", family="electra"))
    (here / "configs").mkdir()
    (here / "configs/encoders.yml").write_text(
        "bertic: {encoder: discriminator, masked-LM: generator}"
    )
    output = command("probe", "gender", "bertic", "tiny", "--names", "names.csv")
    assert read_json("probes/sr-gender-bertic.json")["encoder"]["name"] == "generator"
    assert "3 shared names, bertic minus tiny" in output
    assert "bertic minus tiny" in command(
        "probe", "compare", "probes/sr-gender-bertic.json", RESULT
    )
    with pytest.raises(ValueError, match="no trained masked-LM head"):
        command("probe", "gender", "discriminator", "--names", "names.csv")


def test_a_result_of_version_0_2_is_judged_again():
    old = DATA / "stored" / "sr-gender-0.2.json"
    command("probe", "verdicts", old, "-o", "verdicts.csv")
    command("probe", "judge", old, "verdicts.csv", "-o", "new.json")
    for key, score in read_json(old)["scores"].items():
        assert read_json("new.json")["scores"][key] == pytest.approx(score)
