"""A long run of new words leaves the vocabulary level, and the output as it would be."""

import io
from itertools import islice, product

import spacy

from spacy_mrl.annotate import annotation
from spacy_mrl.errors import stop
from spacy_mrl.formats.doc_writers import DocWriter
from spacy_mrl.formats.documents import Document
from spacy_mrl.formats.kinds import InputFormat


def run():
    nlp, file = spacy.load("sr_mrl_sm"), io.BytesIO()
    words = map("".join, product("bdgkmp", "aeiou", "lnrstv", ["a", "om", "ima", "ao", "ili"]))
    texts = [f"Ana iz Niša je {' '.join(islice(words, 6))}." for _ in range(150)]
    documents = [Document("", i, text, InputFormat.TEXT) for i, text in enumerate(texts)]
    writer = DocWriter(file, "jsonl")
    sizes = [
        len(nlp.vocab.strings) for _ in annotation.write_annotated(nlp, documents, writer, stop)
    ]
    writer.finish()
    return file.getvalue(), max(sizes) - sizes[0]


def test_new_words_are_forgotten(monkeypatch):
    monkeypatch.setattr(annotation, "BATCH_DOCS", 5)
    expected, whole_growth = run()
    monkeypatch.setattr(annotation, "_MAX_STRINGS", 200)
    found, growth = run()
    assert found == expected and growth < whole_growth / 3
