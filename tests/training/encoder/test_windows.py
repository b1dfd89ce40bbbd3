from hypothesis import given
from hypothesis import strategies as st

from spacy_mrl.runtime.windows import batch_by_length, split_windows


@given(st.integers(0, 500), st.integers(1, 70))
def test_windows_fit_and_keep_every_wordpiece_once(n_wordpieces, size):
    windows = list(split_windows(n_wordpieces, size))
    assert [i for w in windows for i in range(w.keep_start, w.keep_end)] == list(
        range(n_wordpieces)
    )
    assert all(w.start <= w.keep_start and w.keep_end <= w.end <= w.start + size for w in windows)


@given(st.lists(st.integers(1, 50)), st.integers(1, 200))
def test_batches_hold_every_item_within_the_budget(lengths, budget):
    batches = list(batch_by_length(lengths, budget))
    assert sorted(i for batch in batches for i in batch) == list(range(len(lengths)))
    assert all(len(b) == 1 or len(b) * max(lengths[i] for i in b) <= budget for b in batches)
