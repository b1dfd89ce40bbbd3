"""The ready pipelines analyse news as they did when their weights were made.

Each sentence has a checksum for each layer. After training them again, write those anew:
python -m tests.test_pinned_outputs
"""

import zlib

import pytest
import spacy

from tests.helpers import DATA, mirrored

CORPORA = {"he": "ntrex/newstest2019-ref.heb.txt", "sr": "ntrex/newstest2019-ref.srp-Cyrl.txt"}
N_SENTENCES = {"he_mrl_sm": 400, "sr_mrl_sm": 400, "he_mrl_trf": 200, "sr_mrl_trf": 200}


def list_checksums(doc):
    morphemes = [m for token in doc for m in token._.morphemes]
    layers = [
        [(m.form, m.start_char, m.end_char) for m in morphemes],
        [(m.lemma, m.pos, m.tag, m.feats) for m in morphemes],
        [(m.id, m.head, m.dep) for m in morphemes],
        [(e.start_char, e.end_char, e.label) for e in doc._.morpheme_ents],
        [(t.text, t.lemma_, t.pos_, t.tag_, str(t.morph), t.head.i, t.dep_) for t in doc],
        [(e.start, e.end, e.label_) for e in doc.ents],
    ]
    return [f"{zlib.crc32(repr(layer).encode()) % 2**16:04x}" for layer in layers]


def analyse(name):
    lines = mirrored(CORPORA[name[:2]]).read_text("utf-8").splitlines()[: N_SENTENCES[name]]
    nlp = spacy.load(
        name, config={"components.mrl_encoder.precision": "float32"} if "trf" in name else {}
    )
    return [" ".join(list_checksums(doc)) for doc in nlp.pipe(lines)]


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[pytest.mark.hub] * ("trf" in n)) for n in N_SENTENCES]
)
def test_at_most_a_rounding_error_changes_an_analysis(name):
    expected = (DATA / "pinned" / f"{name}.txt").read_text("utf-8").splitlines()
    pairs = enumerate(zip(analyse(name), expected, strict=True), 1)
    changed = [(line, *pair) for line, pair in pairs if pair[0] != pair[1]]
    assert len(changed) <= len(expected) // 100, changed


if __name__ == "__main__":
    for name in N_SENTENCES:
        (DATA / "pinned" / f"{name}.txt").write_text("\n".join(analyse(name)) + "\n", "utf-8")
