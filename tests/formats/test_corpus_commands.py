import json

import pytest
from udtools import udeval

from spacy_mrl import read_conllu
from spacy_mrl.formats.columns.reader import read_columns
from tests.helpers import HEBREW, SERBIAN, command, entities

TOUCHING = "Ana\tB-PER\nMarija\tB-PER\nfon\tI-PER\nList\tI-PER\ni\tO\nNew York\tB-LOC\n"
SPELT = {
    "iob1": "I-PER B-PER I-PER I-PER O I-LOC",
    "iob2": "B-PER B-PER I-PER I-PER O B-LOC",
    "bioes": "S-PER B-PER I-PER E-PER O S-LOC",
    "bmes": "S-PER B-PER M-PER E-PER O S-LOC",
    "biluo": "U-PER B-PER I-PER L-PER O U-LOC",
}


def score(gold, predicted):
    return json.loads(command("score", gold, predicted, "--json"))


def write(path, text):
    path.write_text(text, "utf-8")
    return path


@pytest.mark.parametrize("scheme", SPELT)
def test_every_scheme_is_written_and_read(tmp_path, scheme):
    source, output = write(tmp_path / "in.txt", TOUCHING), tmp_path / f"out.{scheme}"
    command("convert", source, "-o", output)
    tags = [line.split("\t")[1] for line in output.read_text("utf-8").splitlines() if line]
    assert tags == SPELT[scheme].split()
    assert score(source, output)["ents_f"] == 1


def test_conllu_comes_back_from_a_compressed_docbin(tmp_path):
    command("convert", HEBREW, "-o", tmp_path / "a.spacy.gz")
    command("convert", tmp_path / "a.spacy.gz", "-o", tmp_path / "b.conllu")
    assert (tmp_path / "b.conllu").read_text("utf-8").strip() == HEBREW.read_text("utf-8").strip()


def test_columns_keep_their_entities_in_conllu(tmp_path):
    command("convert", SERBIAN, "-o", tmp_path / "out.conllu")
    found = read_conllu(tmp_path / "out.conllu")
    assert list(map(entities, found)) == list(map(entities, read_columns(SERBIAN)))


def test_a_treebank_without_entities_is_not_written_as_all_outside(tmp_path):
    source = write(tmp_path / "in.conllu", "1\tDa\tda\tPART\t_\t_\t0\troot\t_\t_")
    with pytest.raises(ValueError, match=r"sentence 1: .* without entity tags"):
        command("convert", source, "--format", "iob2")


def test_scores_agree_with_udeval_when_tokens_and_sentences_differ(tmp_path):
    def sentence(*rows):
        lines = (
            f"{i}\t{form}\t{form}\t{pos}\t_\t_\t{head}\t{'dep' if head else 'root'}\t_\t_\n"
            for i, (form, pos, head) in enumerate(rows, 1)
        )
        return "".join(lines) + "\n"

    last = sentence(("g", "VERB", 0), ("h", "NOUN", 1))
    gold = sentence(("a", "NOUN", 2), ("bc", "VERB", 0)) + sentence(("d", "X", 0), ("e", "X", 1))
    found = sentence(("a", "NOUN", 2), ("b", "X", 0), ("c", "X", 2), ("d", "ADJ", 2), ("e", "X", 4))
    paths = write(tmp_path / "gold", gold + last), write(tmp_path / "found", found + last)
    expected = udeval.evaluate(*(udeval.load_conllu_file(str(path), {}) for path in paths))
    scores = score(*paths)
    keys = {
        "Tokens": "token_f",
        "Sentences": "sents_f",
        "UPOS": "aligned_upos_f",
        "LAS": "aligned_las_f",
    }
    for name, key in keys.items():
        assert 0 < scores[key] < 1 and scores[key] == pytest.approx(expected[name].f1)
    assert "ents_f" not in scores


def test_entities_are_matched_by_their_letters(tmp_path):
    gold = write(tmp_path / "gold", "SDP-a B-ORG\ni O\n\nAna B-PER\nIlić I-PER\n")
    found = write(tmp_path / "found", "SDP B-ORG\n-a I-ORG\ni O\nAna B-PER\nIlić O\n")
    assert score(gold, found)["ents_f"] == 0.5
    assert "ents ORG 100.00 100.00 100.00" in command("score", gold, found)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a O\n\nx O\n", "has 'b' in sentence 2, where the predicted one has 'x'"),
        ("a O\n", "the predicted one has ended"),
        ("a O\n\nb O\n\nc O\n", "the gold file has ended"),
        ("\n", "has no sentences"),
    ],
)
def test_files_of_different_text_are_refused(tmp_path, text, cause):
    with pytest.raises(ValueError, match=cause):
        score(write(tmp_path / "gold", "a O\n\nb O\n"), write(tmp_path / "found", text))


def test_a_gold_word_that_is_only_a_direction_mark_is_left_out(tmp_path):
    row = "{}\t{}\t_\tX\t_\t_\t{}\tdep\t_\t_\n".format
    gold = write(tmp_path / "gold", row(1, "a", 3) + row(2, "\u200f", 3) + row(3, "b", 0))
    scores = score(gold, write(tmp_path / "found", row(1, "a", 2) + row(2, "b", 0)))
    assert scores["token_f"] == scores["aligned_uas_f"] == 1


@pytest.mark.parametrize("form", ["iob2", "bioes", "conllu", "jsonl", "spacy"])
def test_words_and_labels_with_spaces_come_back(tmp_path, form):
    text = "Novi Sad\tB-Big City\nje\tO\n\n"
    command("convert", write(tmp_path / "in.txt", text), "-o", tmp_path / f"a.{form}")
    command("convert", tmp_path / f"a.{form}", "-o", tmp_path / "b.iob2")
    assert (tmp_path / "b.iob2").read_text("utf-8") == text


def test_a_label_that_columns_would_misread_is_not_written(tmp_path):
    source = write(tmp_path / "a.jsonl", json.dumps({"text": "Ana", "label": [[0, 3, "A|B"]]}))
    with pytest.raises(ValueError, match="could not be read back"):
        command("convert", source, "--format", "iob2")


@pytest.mark.parametrize(
    ("predicted", "flags"),
    [
        ("Ana\tB-PER\nSeobe\tO\n", []),
        ("Ana NNP _ B-PER\nSeobe NNP _ O\n", []),
        ("1\tAna" + "\t_" * 7 + "\tbiose=S-PER\n2\tSeobe" + "\t_" * 7 + "\tbiose=O\n", []),
        ("Ana NNP B-NP B-PER\nSeobe NNP B-NP O\n", ["--predicted-tag-column", 4]),
    ],
    ids=range(4),
)
def test_the_tag_column_is_for_the_file_that_needs_it(tmp_path, predicted, flags):
    gold = write(tmp_path / "gold", "1\tAna\tB-PER\tB-PER\t-\n2\tSeobe\tO\tB-OTH\t-\n")
    files = gold, write(tmp_path / "found", predicted)
    assert json.loads(command("score", *files, "--tag-column", 3, *flags, "--json"))["ents_f"] == 1


def test_a_tag_column_that_fits_neither_file_is_refused():
    with pytest.raises(ValueError, match="in column 9"):
        command("score", SERBIAN, SERBIAN, "--tag-column", 9)
