"""What is recorded of a release's stored files, by the public names alone."""

import json
from pathlib import Path

from spacy_mrl import to_conllu

ARCHIVES = sorted(Path(__file__).parent.glob("*.tar.xz"))
TEXTS = [
    "הנשיא הגיע לבית הלבן.",
    "דנה נסעה לישראל. משפחתו גרה בחיפה.",
    "דָּנָה נסעה ל\u200fישראל.",
    "Marko radi u Novom Sadu.",
    "Марко ради у Новом Саду.",
    "Jelena je [MASK] .",
]


def describe(doc):
    probe = doc._.gender_probe
    found = {
        "tokens": [[t.text, t.lemma_, t.pos_, str(t.morph), t.dep_, t.head.i] for t in doc],
        "morphemes": [token._.morphemes for token in doc],
        "morpheme_ents": [entity[:4] for entity in doc._.morpheme_ents],
        "ents": [[entity.text, entity.label_] for entity in doc.ents],
        "category": max(doc.cats, key=doc.cats.get, default=None),
        "fillers": probe and [[filler.text, filler.gender] for filler in probe.fillers],
        "inner": to_conllu(doc).count("biose_inner="),
    }
    return json.loads(json.dumps(found))


def list_confidences(docs):
    return [span._.confidence for doc in docs for span in doc.ents]
