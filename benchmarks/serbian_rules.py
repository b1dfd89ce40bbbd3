"""Measure the Serbian rules against gold annotation, and on the fillers that models really gave.

python benchmarks/serbian_rules.py assets metrics/sr-gender-{mbert,xlmr}.json
"""

import json
import sys
from pathlib import Path

from spacy_mrl.probes.gold_people import read_gold_people
from spacy_mrl.suites.rule_checks import check_fillers, check_inflection

SPLITS = ("dev", "test")


def main(assets: str, *results: str) -> None:
    trees = {s: Path(assets, "ud-serbian-set", f"sr_set-ud-{s}.conllu") for s in SPLITS}
    tags = {s: Path(assets, "uner-serbian", f"sr_set-ud-{s}.iob2") for s in SPLITS}
    record = {
        "command": " ".join(["python", *sys.argv]),
        "inflection": {s: check_inflection(read_gold_people(tags[s], trees[s])) for s in SPLITS},
        "treebank_fillers": {split: check_fillers(trees[split]) for split in SPLITS},
    }
    print(json.dumps(record, indent=2, ensure_ascii=False))


if __name__ == "__main__":
    main(*sys.argv[1:])
