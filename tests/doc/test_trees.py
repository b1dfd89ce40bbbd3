from hypothesis import given
from hypothesis import strategies as st

from spacy_mrl.doc.trees import is_tree, mend_tree


@given(
    st.integers(1, 8).flatmap(lambda n: st.lists(st.integers(-1, n - 1), min_size=n, max_size=n))
)
def test_any_heads_become_one_tree(heads):
    mended = mend_tree(heads)
    assert mended.count(-1) == 1
    for node in range(len(heads)):
        for _ in heads:
            node = node if node == -1 else mended[node]
        assert node == -1


def test_only_a_single_tree_is_a_tree():
    assert is_tree([1, -1, 1])
    assert not any(map(is_tree, [[-1, -1], [1, 0, -1], [0, -1], [None, -1]]))
