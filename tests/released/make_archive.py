"""Write the files that a release stores, with its answers, as VERSION.tar.xz in this folder.

Run it once, with that release installed: python -m tests.released.make_archive
"""

import contextlib
import json
import shutil
import tarfile
import tempfile
from pathlib import Path
from unittest.mock import patch

import spacy
import torch
import wordfreq
import yaml
from spacy.tokens import DocBin
from thinc.api import Adam, fix_random_seed

from spacy_mrl import __version__, make_example, read_conllu
from spacy_mrl.formats.columns.reader import read_columns
from spacy_mrl.formats.docbin import gold_token_example
from tests.helpers import DATA, HEBREW, SERBIAN, TEXTCAT, blank, command, save_tiny
from tests.released.answers import TEXTS, describe, list_confidences

WIDTHS = {"width": 12, "spelling_width": 16}
WORD_LIST = [["של", "בית"], ["ישראל", "נשיא"]]
LEXICON = [{"form": "גרה", "lemma": "גר", "labels": ["VERB"]}, {"form": "דנה", "labels": ["women"]}]


def model(name, **settings):
    return {"model": {"@architectures": f"spacy_mrl.{name}", **settings}}


PIPELINES = {
    "whole-scripts": {"mrl_morphemes": model("EditScriptMorphemes.v1", **WIDTHS)},
    "seq2seq": {"mrl_morphemes": model("Seq2SeqMorphemes.v1", width=12)},
    "parser": {
        "mrl_morphemes": model("EditScriptMorphemes.v2", **WIDTHS),
        "mrl_parser": model("BiaffineParser.v1", width=8, depth=2),
    },
    "small": {
        "mrl_morphemes": model("SmallMorphemes.v1", **WIDTHS),
        "mrl_parser": model("SmallParser.v1", width=8, depth=1),
    },
    "small-caseless": {"mrl_morphemes": model("SmallMorphemes.v2", **WIDTHS)},
    "small-lexicon": {"mrl_morphemes": model("SmallMorphemes.v3", **WIDTHS)},
    "lexicon": {"mrl_morphemes": model("EditScriptMorphemes.v3", **WIDTHS)},
    "nested": {
        "mrl_morphemes": model("EditScriptMorphemes.v2", **WIDTHS),
        "mrl_ner": model("EntityTagger.v1", **WIDTHS) | {"unit": "morphemes", "nested": True},
    },
    "gazetteer": {"mrl_ner": model("EntityTagger.v2", **WIDTHS, readers=2)},
    "listener": {"textcat": {"model": TEXTCAT}},
}


def train(name, components):
    nlp = blank("sr" if name == "gazetteer" else "he")
    if not name.startswith("small"):
        tuned = 1 if name == "gazetteer" else 0
        nlp.add_pipe("mrl_encoder", config={"model": "tiny", "tuned_layers": tuned})
    for factory, config in components.items():
        nlp.add_pipe(factory, config=config)
    if name.endswith("lexicon"):
        Path("lexicon.jsonl").write_text("".join(f"{json.dumps(entry)}\n" for entry in LEXICON))
        nlp.config["initialize"]["components"]["mrl_morphemes"] = {"lexicon": "lexicon.jsonl"}
    nested = HEBREW.read_text("utf-8").replace("biose=E-ORG", "biose=E-ORG|biose_inner=S-PER")
    Path("nested.conllu").write_text(nested, "utf-8")
    docs = read_conllu("nested.conllu", nlp.vocab)
    if name == "gazetteer":
        docs = read_columns(SERBIAN, nlp.vocab)
    for i, doc in enumerate(docs):
        doc.cats = {"even": float(i % 2 == 0), "odd": float(i % 2)}
    fix_random_seed(0)
    examples = [gold_token_example(doc, segments=name == "nested") for doc in docs]
    nlp.initialize(lambda: examples)
    for table in (table for _, pipe in nlp.pipeline for table in large_tables(pipe)):
        table.data.zero_()
    optimizer = Adam(0.01, use_averages=False)
    for _ in range(150):
        nlp.update(examples, sgd=optimizer)
    return nlp


def large_tables(pipe):
    """Rows that no sample word hashes to stay zero, which keeps the archive small."""
    shims = getattr(getattr(pipe, "model", None), "shims", ())
    return [p for shim in shims for p in shim.resume().network.parameters() if len(p) >= 4096]


def teach_and_calibrate(nlp):
    examples = [make_example(nlp, "משפחתו גרה בחיפה.", [(0, 5, "KIN")])]
    optimizer = nlp.resume_training()
    for _ in range(60):
        nlp.update(examples, sgd=optimizer)
    nlp.get_pipe("mrl_morphemes").calibrate(nlp, read_conllu(HEBREW, nlp.vocab))
    return nlp


def write_pipelines():
    with patch.object(wordfreq, "get_frequency_list", lambda lang: WORD_LIST):
        for name, components in PIPELINES.items():
            train(name, components).to_disk(f"pipelines/{name}")
    labels = dict(enumerate(["O", "B-X", "I-X"]))
    tagger = save_tiny("tagger", "AutoModelForTokenClassification", id2label=labels)
    nlp = blank("sr")
    nlp.add_pipe("mrl_pretrained_ner", config={"model": tagger})
    nlp.add_pipe("mrl_gender_probe", config={"model": "tiny", "templates": "polish.yml"})
    nlp.add_pipe("mrl_sentencizer")
    nlp.to_disk("pipelines/checkpoints")
    command("export", "pipelines/parser", "pipelines/int8", "--int8")
    command("export", "pipelines/parser", "pipelines/trimmed", "--int8", "--scripts", "Hebrew")
    nlp = spacy.load("pipelines/whole-scripts")
    ruler = nlp.add_pipe("mrl_ruler", config={"overwrite": True})
    ruler.add_patterns([{"label": "LISTED", "pattern": "הבית הלבן", "id": "white-house"}])
    nlp.to_disk("pipelines/ruler")
    teach_and_calibrate(spacy.load("pipelines/small-lexicon")).to_disk("pipelines/taught")
    answers = {}
    docs = []
    for folder in sorted(Path("pipelines").iterdir()):
        docs += spacy.load(folder).pipe(TEXTS)
        answers[folder.name] = list(map(describe, docs[-len(TEXTS) :]))
    DocBin(docs=docs, store_user_data=True).to_disk("analysed.spacy")
    DocBin(docs=docs).to_disk("default.spacy")
    Path("confidences.json").write_text(json.dumps(list_confidences(docs)))
    Path("text.txt").write_text("\n".join(TEXTS[:2]), "utf-8")
    for form in ("jsonl", "entities"):
        command("annotate", "pipelines/taught", "text.txt", "--format", form, "-o", f"text-{form}")
    Path("answers.json").write_text(json.dumps(answers, ensure_ascii=False), "utf-8")


def write_probes():
    Path("names.csv").write_text("name,gender\nMadona,f\nMegan Markl,f\nBil Li,m\n")
    Path("corpus.txt").write_text("Peva Madona.\nStigla je Megan Markl.\nO Madoni.\n")
    command("probe", "gender", "tiny", "--names", "names.csv")
    command("probe", "mine", "corpus.txt", "--names", "names.csv", "-o", "real.jsonl")
    command("probe", "ner", "pipelines/gazetteer", "--sentences", "real.jsonl")
    command("probe", "morphology", "pipelines/small", "--sentences", "real.jsonl")


def write_metrics():
    """Two seeds on a user's treebank, and the probes as commands, with their report."""
    shutil.copytree("project", "run")
    Path("run/mine").mkdir()
    for split in ("train", "dev", "test"):
        shutil.copy(HEBREW, f"run/mine/{split}.conllu")
    shutil.copytree("tiny", "run/tiny")
    tasks = yaml.safe_load(Path("run/configs/tasks.yml").read_text("utf-8"))
    tasks["treebank"]["sizes"]["quick"]["epochs"] = 40
    Path("run/configs/tasks.yml").write_text(yaml.safe_dump(tasks))
    with contextlib.chdir("run"):
        for stage in ("assets", "convert", "train", "score", "summary"):
            flags = ["--encoder", "tiny", "--treebank", "mine", "--lang", "he", "--seed", "0,1"]
            command("step", stage, *flags)
    shutil.copytree("run/metrics", "metrics", ignore=shutil.ignore_patterns("report.*", "figures"))
    for path in Path("probes").glob("*.json*"):
        shutil.copy(path, "metrics")
    command("report", "metrics", "--all", "-o", "run/report")
    shutil.copy("run/report/report.md", "report.md")


def main():
    archive = Path(__file__).with_name(f"{__version__}.tar.xz").resolve()
    torch.set_num_threads(1)
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        save_tiny("tiny")
        shutil.copy(DATA / "polish.yml", "polish.yml")
        Path("pipelines").mkdir()
        command("init", "project")
        write_pipelines()
        write_probes()
        write_metrics()
        for name in ("run", "tagger"):
            shutil.rmtree(name)
        Path("polish.yml").unlink()
        with tarfile.open(archive, "w:xz") as tar:
            tar.add(".")


if __name__ == "__main__":
    main()
