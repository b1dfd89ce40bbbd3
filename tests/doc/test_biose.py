import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_mrl.doc.biose import ill_formed, spans_to_tags, tag_set, tags_to_spans


@pytest.mark.parametrize(
    ("tags", "spans", "faults"),
    [
        ("B-A I-A E-A S-A O", [(0, 3, "A"), (3, 4, "A")], []),
        ("B-A I-A O", [(0, 2, "A")], [0, 1]),
        ("B-A E-B", [(0, 1, "A"), (1, 2, "B")], [0, 1]),
        ("S-A E-A", [(0, 1, "A"), (1, 2, "A")], [1]),
        ("B-A ? E-A S-B ?", [(3, 4, "B")], [0, 2]),
    ],
)
def test_spans_and_faults(tags, spans, faults):
    tags = [tag.strip("?") for tag in tags.split()]
    assert (tags_to_spans(tags), ill_formed(tags)) == (spans, faults)


@given(st.lists(st.sampled_from(tag_set("AB"))))
def test_rewriting_any_tags_keeps_their_spans_and_mends_them(tags):
    rewritten = spans_to_tags(tags_to_spans(tags), len(tags))
    assert tags_to_spans(rewritten) == tags_to_spans(tags) and not ill_formed(rewritten)
