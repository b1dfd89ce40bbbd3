"""Measure the Serbian rules against gold annotation, and on the fillers that models really gave.

python benchmarks/serbian_rules.py assets metrics/sr-gender-{mbert,xlmr}.json
"""

import json
import sys
from pathlib import Path
from typing import Any

import yaml

from spacy_mrl.benchmark.serbian_rules import check_fillers, check_inflection, precision_and_recall
from spacy_mrl.probes.gender.labels import count_labels
from spacy_mrl.probes.ner.gold_people import read_gold_people
from spacy_mrl.report.results import read_probe_items
from spacy_mrl.serbian import filler_gender

SPLITS = ("dev", "test")
LABELS = {"feminine": True, "unsure": None, "other": False}


def check_real_fillers(result: Path) -> dict[str, Any]:
    """Against fillers.yml: each distinct word, each occurrence, and each as its slot judges it."""
    lists = yaml.safe_load(Path(__file__).with_name("fillers.yml").read_text("utf-8"))
    labels = {word: label for name, label in LABELS.items() for word in lists[name].split()}
    found = [
        (word, slot)
        for word, slot, _ in count_labels(read_probe_items(result)).elements()
        if any(map(str.isalpha, word))
    ]
    if unlabelled := {word for word, _ in found} - labels.keys():
        sys.exit(f"Label these in fillers.yml first: {' '.join(sorted(unlabelled))}")
    views = {
        "distinct": sorted({(word, "") for word, _ in found}),
        "occurrences": [(word, "") for word, _ in found],
        "occurrences_in_slots": found,
    }
    return {
        name: precision_and_recall(
            (word, labels[word], filler_gender(word, slot or None) == "Fem") for word, slot in view
        )
        for name, view in views.items()
    }


def main(assets: str, *results: str) -> None:
    trees = {s: Path(assets, "ud-serbian-set", f"sr_set-ud-{s}.conllu") for s in SPLITS}
    tags = {s: Path(assets, "uner-serbian", f"sr_set-ud-{s}.iob2") for s in SPLITS}
    record = {
        "command": " ".join(["python", *sys.argv]),
        "inflection": {s: check_inflection(read_gold_people(tags[s], trees[s])) for s in SPLITS},
        "treebank_fillers": {split: check_fillers(trees[split]) for split in SPLITS},
        "real_fillers": {path: check_real_fillers(Path(path)) for path in results},
    }
    print(json.dumps(record, indent=2, ensure_ascii=False))


if __name__ == "__main__":
    main(*sys.argv[1:])
