"""The openly licensed sentences that the boundary model learns from."""

import re
from collections.abc import Iterator
from pathlib import Path

from spacy_mrl.formats.conllu.fields import comment_value
from spacy_mrl.formats.json_lines import read_squad_paragraphs
from spacy_mrl.formats.lines import read_lines
from spacy_mrl.formats.yaml_files import read_sections
from spacy_mrl.studies.workflow.project import ASSETS, MANIFEST, Asset
from spacy_mrl.studies.workflow.stages.assets import fetch_asset
from spacy_mrl.text.normalisation import sentence_key

_TRAINING = {
    "he": [
        *(f"iahlt-knesset/he_iahltknesset-ne-ud-{s}.conllu" for s in ("train", "dev", "test")),
        "ntrex/newstest2019-ref.heb.txt",
        "heq/val v1.1.json",
        "heq/test v1.1.json",
    ],
    "sr": [
        "uner-serbian/sr_set-ud-train.iob2",
        "uner-croatian/hr_set-ud-train.iob2",
        "comtext-sr/comtext.sr.legal.ekavica.conllu",
        "ntrex/newstest2019-ref.srp-Latn.txt",
    ],
}
_HELD_OUT = [
    *(f"ud-hebrew-iahltknesset/he_iahltknesset-ud-{split}.conllu" for split in ("dev", "test")),
    *(f"uner-serbian/sr_set-ud-{split}.iob2" for split in ("dev", "test")),
    "ud-hebrew-iahltwiki/he_iahltwiki-ud-dev.conllu",
]
_SAFE_STOP = re.compile(r"(?<=[א-ת]{4}\.) (?=[א-ת]{2})")
_INNER_STOP = re.compile(r"[.?!]\S*\s")


def read_training_sentences(lang: str) -> list[str]:
    held_out = {sentence_key(text) for name in _HELD_OUT for text in _read(name)}
    texts = dict.fromkeys(
        " ".join(text.split()) for name in _TRAINING[lang] for text in _read(name)
    )
    return [text for text in texts if text and sentence_key(text) not in held_out]


def _read(name: str) -> Iterator[str]:
    asset, path = Path(name).parts[0], ASSETS / name
    fetch_asset(read_sections(MANIFEST, Asset)[asset], ASSETS / asset)
    if path.suffix == ".json":  # paragraphs, of which just the sure sentences are taken
        parts = (
            part for text in read_squad_paragraphs(path) for part in _SAFE_STOP.split(text.strip())
        )
        return (part for part in parts if part.endswith(".") and not _INNER_STOP.search(part))
    lines = (line.text for line in read_lines(path))
    if path.suffix == ".txt":
        return (line for line in lines if not re.search(r"\w{4}[.?!]\S* ", line))
    return filter(None, (comment_value(line, "text") for line in lines if line.startswith("#")))
