import pytest

from spacy_mrl.doc.biose import tags_to_spans
from spacy_mrl.formats.columns.segments import read_segment_columns
from tests.helpers import entities, mirrored

TOKENS = "לבנק O^B-ORG\nישראל E-ORG\n\n"
SEGMENTS = "ל O O\nבנק B-ORG O\nישראל E-ORG S-GPE\n\n"


@pytest.fixture
def read(tmp_path):
    def read(tokens, segments):
        (tmp_path / "tokens").write_text(tokens, "utf-8")
        (tmp_path / "segments").write_text(segments, "utf-8")
        return read_segment_columns(tmp_path / "tokens", tmp_path / "segments", n_layers=2)

    return read


def test_tokens_get_their_segments_and_every_layer(read):
    (doc,) = read(TOKENS, SEGMENTS)
    assert entities(doc) == [("לבנק ישראל", "ORG")]
    assert [entity[:2] for entity in doc._.morpheme_ents] == [
        ("ORG", "בנק ישראל"),
        ("GPE", "ישראל"),
    ]


@pytest.mark.parametrize(
    ("tokens", "segments", "message"),
    [
        (TOKENS * 2, SEGMENTS, "tokens, line 4: .*segments ends before this"),
        (TOKENS, SEGMENTS * 2, "segments, line 5: .*tokens ends before this"),
        (TOKENS.replace("O^", ""), SEGMENTS, "line 1: expected 2 segments"),
        (TOKENS, SEGMENTS.replace("S-GPE", "GPE"), "line 3: expected a tag such as O or B-PER"),
        (TOKENS, SEGMENTS.replace(" O O", " O"), "line 1: expected a word and 2 columns"),
    ],
)
def test_files_that_dont_fit_are_refused(read, tokens, segments, message):
    with pytest.raises(ValueError, match=message):
        read(tokens, segments)


def test_nemos_test_set_has_its_published_mentions_and_all_those_inside_them():
    segments = mirrored("nemo/nested/morph_gold_test.bmes")
    docs = read_segment_columns(mirrored("nemo/token-multi_gold_test.bmes"), segments, n_layers=4)
    tags = [[m.ent_tag for token in doc for m in token._.morphemes] for doc in docs]
    assert (len(docs), sum(len(tags_to_spans(sentence)) for sentence in tags)) == (706, 932)
    n_opened = sum(cell[:2] in ("B-", "S-") for cell in segments.read_text("utf-8").split())
    assert sum(len(doc._.morpheme_ents) for doc in docs) == n_opened
