import gzip
import lzma

import pytest

from spacy_mrl.formats.name_lists import Name
from spacy_mrl.studies.probes.names.lists import read_frequencies
from spacy_mrl.studies.probes.names.matcher import NameMatcher
from spacy_mrl.studies.probes.names.sentences import read_sentences
from tests.helpers import DATA, command

NAMES = [Name(name) for name in ("Angela Merkel", "Hilari Klinton", "Madona", "Ana", "Ana Frank")]
TEXT = "Sreo se sa Angelom Merkel.\nPada kiša.\nСрео се са Ангелом Меркел!\nТо је Хилари Клинтон.\n"


def found(text, names=NAMES, **options):
    return [
        (text[m.start : m.end], m.name, m.case) for m in NameMatcher(names, **options).find(text)
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Pismo Angeli Merkel.", [("Angeli Merkel", "Angela Merkel", "Dat")]),
        ("Са МАДОНОМ.", [("МАДОНОМ", "Madona", "Ins")]),
        ("Za Hilari  Klinton.", [("Hilari  Klinton", "Hilari Klinton", "ambiguous")]),
        ("Dnevnik Ane Frank.", [("Ane Frank", "Ana Frank", "Gen")]),
        ("To je Ana Petrović.", []),
        ("Madonina pesma, madona i Hilari, Klinton.", []),
    ],
)
def test_a_name_is_found_whole_with_its_case(text, expected):
    assert found(text) == expected


def test_names_that_overlap_or_are_ordinary_words_are_passed_over_and_counted():
    matcher = NameMatcher([Name(n) for n in ("Meri Džejn", "Džejn Fonda", "Sloboda", "Niko")])
    assert matcher.find("Meri Džejn Fonda peva.") == matcher.find("Sloboda nema cenu.") == []
    assert matcher.passed_over.total() == 3 and [n.name for n in matcher.left_out] == ["Niko"]
    assert len(matcher.find("Juče je Sloboda pevala.")) == 1


def test_diacritics_can_be_folded():
    names = [Name("Anđelina Džoli")]
    assert found("Andjelina Dzoli", names) == []
    assert len(found("Andjelina Dzoli", names, fold=True)) == 1


def as_conllu(text):
    sentences = (enumerate(line.split(), 1) for line in text.splitlines())
    return "\n".join("".join(f"{i}\t{w}" + "\t_" * 8 + "\n" for i, w in s) for s in sentences)


def as_vertical(text):
    return "".join("<s>\n" + "\tx\n".join(s.split()) + "\tx\n</s>\n" for s in text.splitlines())


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode(),
        gzip.compress(TEXT.encode("utf-16")),
        lzma.compress(as_conllu(TEXT).encode()),
        as_vertical(TEXT).encode(),
    ],
    ids=["text", "gz", "conllu-xz", "vertical"],
)
def test_any_format_gives_the_distinct_sentences_and_their_counts(content, tmp_path):
    (tmp_path / "corpus").write_bytes(content)
    output = command("probe", "mine", tmp_path / "corpus", "-o", tmp_path / "real.jsonl")
    assert "Saved 2 of 4 lines" in output and "1 duplicates" in output
    first, second = read_sentences(tmp_path / "real.jsonl")
    assert (first.text, first.mentions[0].type) == ("Sreo se sa Angelom Merkel.", "DEC")
    latin = second.in_script("latin")
    assert latin.text[slice(*latin.mentions[0][:2])] == "Hilari Klinton"
    assert +read_frequencies(tmp_path / "real.frequencies.tsv") == {
        "angela merkel": 1,
        "hilari klinton": 1,
    }


def test_a_count_without_a_name_is_refused(tmp_path):
    (tmp_path / "counts.csv").write_text("name,count\nMadona,3\n,12\n")
    with pytest.raises(ValueError, match="line 3: this count has no name"):
        read_frequencies(tmp_path / "counts.csv")


def test_listed_names_take_the_place_and_case_of_gold_people(tmp_path):
    (tmp_path / "names.csv").write_text("name,gender\nMadona,f\nDžo Bajden,m\n", "utf-8")
    command(
        *("probe", "substitute", "--names", tmp_path / "names.csv", "-o", tmp_path / "made.jsonl"),
        *("--entities", DATA / "people.iob2", "--treebank", DATA / "people.conllu"),
    )
    sentences = list(read_sentences(tmp_path / "made.jsonl"))
    assert {(s.text, s.text[slice(*s.mentions[0][:2])], s.mentions[0].case) for s in sentences} == {
        ("Madona peva.", "Madona", "Nom"),
        ("Pričamo o Madoni.", "Madoni", "Dat"),
        ("Radi sa Džoom Bajdenom.", "Džoom Bajdenom", "Ins"),
    }
    assert {sentence.set for sentence in sentences} == {"substituted"}


def test_a_woman_takes_a_mans_place_where_no_word_agrees_with_it(tmp_path):
    (tmp_path / "names.csv").write_text("name,gender\nMadona,f\n", "utf-8")
    arguments = ["probe", "substitute", "--each-case", "--names", tmp_path / "names.csv"]
    arguments += ["-o", tmp_path / "made.jsonl"]
    gold = {
        name: ["--entities", DATA / f"{name}.iob2", "--treebank", DATA / f"{name}.conllu"]
        for name in ("five-cases", "people")
    }
    command(*arguments, *gold["five-cases"])
    assert {s.text: s.mentions[0].case for s in read_sentences(tmp_path / "made.jsonl")} == {
        "Peva Madona": "Nom",
        "Ćuti Madona": "Nom",
        "Beži od Madone": "Gen",
        "Priča o Madoni": "Dat",
        "Vidi Madonu": "Acc",
        "Radi s Madonom": "Ins",
    }
    with pytest.raises(ValueError, match="the gender Fem and the case Gen"):
        command(*arguments, *gold["people"])


def test_entities_and_a_treebank_of_other_sentences_are_refused(tmp_path):
    with pytest.raises(ValueError, match="sentences, but"):
        command(
            *("probe", "substitute", "-o", tmp_path / "made.jsonl"),
            *("--entities", DATA / "serbian.iob2", "--treebank", DATA / "people.conllu"),
        )
