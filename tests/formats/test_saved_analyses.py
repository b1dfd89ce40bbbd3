"""What `annotate` saved, corrected or not, gives what `annotate` would have written."""

import json
import re
from pathlib import Path

import pytest
import spacy
from spacy.vocab import Vocab

from spacy_mrl.annotate import sharded_annotation
from spacy_mrl.doc.labelling import has_entities_only
from spacy_mrl.formats import documents
from spacy_mrl.formats.docbin import read_docbin
from tests.helpers import blank, command, read_records, write

TEXTS = {
    "he": "\u200fיוסי כהן נסע לחיפה\u200f.  הוא גר בבית הלבן. כן.\n\nבערב הוא חזר לירושלים. טוב.\n",
    "sr": "Vesna radi u Nišu. Ana Kostić živi u Novom Sadu.\n\nБила је са Марком у Београду. Da.\n",
}
SENTENCE = "יוסי כהן נסע לחיפה."
YOSSI, HAIFA = ("יוסי כהן", "PER"), ("חיפה", "GPE")


@pytest.fixture(scope="module")
def pipelines():
    return {lang: spacy.load(f"{lang}_mrl_sm") for lang in TEXTS}


@pytest.fixture
def annotate(pipelines, tmp_path, monkeypatch):
    """Reads a text in parts, with a pipeline that is loaded once."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(documents, "PART_CHARACTERS", 30)

    def run(nlp, text, form):
        nlp = pipelines.get(nlp, nlp)
        monkeypatch.setattr("spacy_mrl.annotate.run.load_pipeline", lambda name: nlp)
        names = [write(Path(name), text) for name in ("my  news.txt", "more.txt")]
        command("annotate", "model", *names, "--format", form, "-o", f"saved.{form}")
        return Path(f"saved.{form}")

    return run


def convert(path, form, *flags):
    command("convert", path, "--format", form, "-o", "converted", *flags)
    return Path("converted").read_text("utf-8")


@pytest.mark.parametrize("lang", TEXTS)
@pytest.mark.parametrize("saved", ["spacy", "jsonl", "conllu"])
def test_a_saved_analysis_converts_to_what_annotate_writes(annotate, lang, saved):
    path = annotate(lang, TEXTS[lang], saved)
    # CoNLL-U has a sentence for a Doc, and a token's own letters for its only morpheme.
    for form in ["entities", "conllu", "iob2", *["csv", "jsonl"] * (saved != "conllu")]:
        expected = annotate(lang, TEXTS[lang], form).read_text("utf-8")
        if (saved, form) == ("conllu", "entities"):  # nor has it confidences
            expected = re.sub(r"(?m),[\d.]+$", ",", expected)
        assert convert(path, form) == expected, form
    assert lang == "he" or "my  news.txt,LOC,Niš,Nišu,13,17" in convert(path, "entities")


@pytest.mark.parametrize("saved", ["spacy", "jsonl", "conllu"])
def test_a_rulers_listed_name_stays_the_base_form(annotate, saved):
    nlp = blank("sr")
    nlp.add_pipe("mrl_ruler").add_patterns([{"label": "LOC", "pattern": "Novi Sad"}])
    path = annotate(nlp, "Ide u Novi Sad.", saved)
    assert "LOC,Novi Sad,Novi Sad" in convert(path, "entities")


def test_serbian_is_told_in_a_file_that_names_no_language(annotate):
    path = annotate("sr", TEXTS["sr"], "conllu")
    expected = convert(path, "entities")
    write(path, path.read_text("utf-8").replace("# lang = sr\n", ""))
    assert convert(path, "entities") == expected != convert(path, "entities", "--lang", "sl")


def test_sentence_numbers_go_on_through_the_parts_of_a_document(annotate):
    rows = [
        line.split("\t") for line in annotate("sr", TEXTS["sr"], "tsv").read_text().splitlines()
    ]
    numbers = [row[1] for row in rows[1:] if row[2] == "1"]
    assert numbers == ["1", "2", "3", "4"] * 2
    lines = annotate("sr", TEXTS["sr"], "conllu").read_text("utf-8").splitlines()
    ids = [line.split()[-1] for line in lines if "sent_id" in line]
    assert ids == [f"{document}-{sentence}" for document in "12" for sentence in "1234"]


class InOneProcess:
    def write_shards(self, sources, load):
        for shard in (shard for shard in sources if not shard.exists()):
            load()(sources[shard], shard)


def test_a_run_that_left_something_out_sets_earlier_shards_aside(tmp_path):
    blank("sr").to_disk(model := tmp_path / "model")
    for text in ("Prvi.", "Drugi."):
        parts = documents.TextReader().documents(write(tmp_path / "a.txt", text))
        options = {"form": "conllu", "shard_size": 100, "has_failed": lambda: True}
        sharded_annotation.annotate_on_cluster(
            InOneProcess(), str(model), parts, tmp_path / "out", pytest.fail, **options
        )
    (earlier,), (latest,) = (tmp_path.glob(f"out/{at}*.conllu") for at in (".earlier/", ""))
    assert "Prvi" in earlier.read_text("utf-8") and "Drugi" in latest.read_text("utf-8")


@pytest.mark.parametrize("form", ["conllu", "csv"])
def test_sentence_numbers_go_on_through_shards(annotate, pipelines, monkeypatch, form):
    whole = annotate("sr", (TEXTS["sr"] + "= 5.\n\n") * 2, form).read_text("utf-8-sig")
    monkeypatch.setattr(sharded_annotation, "load_pipeline", lambda name: pipelines["sr"])
    reader, model = documents.TextReader(), "sr_mrl_sm"
    parts = [part for name in ("my  news.txt", "more.txt") for part in reader.documents(name)]
    for _ in range(2):  # the second run keeps the shards
        options = {"form": form, "shard_size": 120}
        sharded_annotation.annotate_on_cluster(
            InOneProcess(), model, parts, Path("out"), pytest.fail, **options
        )
        shards = [path.read_text("utf-8-sig") for path in sorted(Path("out").glob(f"*.{form}"))]
        rest = [text.partition("\n")[2] if form == "csv" else text for text in shards[1:]]
        assert len(shards) > 2 and "".join([shards[0], *rest]) == whole


@pytest.fixture(params=["this release", "0.4.0"])
def correct(annotate, request):
    """Takes edits as (list, index, new values or None to delete); an index of None adds."""
    record = read_records(annotate("he", SENTENCE, "jsonl"))[0]
    if request.param == "0.4.0":
        del record["ents_checksum"], record["lang"]

    def run(*edits):
        for name, index, values in edits:
            if index is None:
                record[name].append(values)
            elif values is None:
                del record[name][index]
            else:
                record[name][index] |= values
        command("convert", write(Path("edited.jsonl"), json.dumps(record)), "-o", "out.spacy")
        (doc,) = read_docbin(Path("out.spacy"), Vocab())
        assert has_entities_only(doc) and doc[2].lemma_ == "נסע" and doc[2].dep_ == "ROOT"
        assert [span.label_ for span in doc.ents][:1] == [e.label for e in doc._.morpheme_ents][:1]
        return [(entity.text, entity.label) for entity in doc._.morpheme_ents]

    run.record = record
    return run


@pytest.mark.parametrize("names", [["ents"], ["morpheme_ents"], ["ents", "morpheme_ents"]])
@pytest.mark.parametrize(
    ("index", "values", "expected"),
    [
        (0, None, [HAIFA]),
        (1, {"label": "LOC"}, [YOSSI, ("חיפה", "LOC")]),
        (0, {"start": 5}, [("כהן", "PER"), HAIFA]),
        (0, {"end": 12}, [("יוסי כהן נסע", "PER"), HAIFA]),
        (None, {"start": 9, "end": 12, "label": "ACT"}, [YOSSI, ("נסע", "ACT"), HAIFA]),
    ],
    ids=["delete", "relabel", "shorten", "lengthen", "add"],
)
def test_a_correction_counts_in_either_list_or_both(correct, names, index, values, expected):
    assert correct(*((name, index, values) for name in names)) == expected


def test_corrections_to_different_entities_add_up(correct):
    edits = ("ents", 0, {"label": "ORG"}), ("morpheme_ents", 1, {"start": 13})
    assert correct(*edits) == [("יוסי כהן", "ORG"), ("לחיפה", "GPE")]


def test_exact_chars_can_be_corrected(correct):
    assert correct(("ents", 1, {"exact_chars": [13, 18]})) == [YOSSI, ("לחיפה", "GPE")]


@pytest.mark.parametrize(
    "values",
    [({"label": "LOC"}, {"label": "ORG"}), ({"label": "LOC"}, None), (None, {"label": "LOC"})],
    ids=range(3),
)
def test_corrections_that_conflict_are_refused(correct, values):
    with pytest.raises(ValueError, match="line 1: `ents` and `morpheme_ents` disagree on"):
        correct(("ents", 1, values[0]), ("morpheme_ents", 1, values[1]))


def test_a_changed_text_and_a_later_format_are_refused(correct):
    correct.record["text"] = "אז " + SENTENCE
    with pytest.raises(ValueError, match="line 1: `tokens` don't fit the text"):
        correct()
    correct.record["format"] = 99
    with pytest.raises(ValueError, match="Upgrade spacy-mrl"):
        correct()


def test_a_correction_to_a_morphemes_tag_counts(annotate):
    path = annotate("he", SENTENCE, "jsonl")
    write(path, path.read_text("utf-8").replace("S-GPE", "S-LOC"))
    assert "LOC,חיפה" in convert(path, "entities")


def test_the_pipeline_that_made_an_analysis_leaves_its_trees(annotate):
    path = annotate("he", SENTENCE, "jsonl")
    assert convert(path, "conllu", "--segmenter", "he_mrl_sm") == convert(path, "conllu")
