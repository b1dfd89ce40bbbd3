"""One pipeline with every component, used from threads and from spawned processes."""

import multiprocessing
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
import torch

from tests.helpers import analysis, entities, save_tiny

TEXTS = ["דנה נסעה לישראל.", "Marko radi u Novom Sadu.", "Jelena je [MASK] ."]


@pytest.fixture(scope="module")
def nlp(hebrew_folder, serbian_folder, tiny_bert, tmp_path_factory):
    labels = dict(enumerate(["O", "B-X", "I-X"]))
    folder = tmp_path_factory.mktemp("tagger")
    tagger = save_tiny(folder, "AutoModelForTokenClassification", id2label=labels)
    nlp = spacy.load(hebrew_folder)
    nlp.add_pipe("mrl_ner", source=spacy.load(serbian_folder))
    nlp.add_pipe("mrl_pretrained_ner", config={"model": tagger})
    nlp.add_pipe("mrl_gender_probe", config={"model": tiny_bert, "person_labels": []})
    return nlp


def annotations(doc):
    probe = doc._.gender_probe
    return analysis(doc), entities(doc), probe and [filler.text for filler in probe.fillers]


def test_threads_get_the_same_annotations(nlp):
    expected = [annotations(nlp(text)) for text in TEXTS]
    with ThreadPoolExecutor(4) as pool:
        assert list(map(annotations, pool.map(nlp, TEXTS * 20))) == expected * 20


def test_workers_that_start_as_on_macos_and_windows_get_the_same_annotations(nlp, monkeypatch):
    expected = [annotations(nlp(text)) for text in TEXTS]
    monkeypatch.setattr(spacy.language, "mp", multiprocessing.get_context("spawn"))
    assert list(map(annotations, nlp.pipe(TEXTS, n_process=2, batch_size=1))) == expected


def report_threads(queue, nlp):
    if nlp:
        nlp(TEXTS[0])
    queue.put(torch.get_num_threads())


@pytest.mark.parametrize(("runs_ours", "expected"), [(False, 2), (True, 1)])
def test_only_a_child_that_runs_our_models_is_cut_to_one_thread(nlp, runs_ours, expected):
    context = multiprocessing.get_context("fork")
    queue = context.Queue()
    torch.set_num_threads(2)
    try:
        child = context.Process(target=report_threads, args=(queue, runs_ours and nlp))
        child.start()
        assert queue.get(timeout=60) == expected
        child.join()
    finally:
        torch.set_num_threads(1)
