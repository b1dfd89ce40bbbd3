from collections import defaultdict

import srsly
from hypothesis import given
from hypothesis import strategies as st

from spacy_mrl.runtime.word_table import WordTable

WORDS = st.text("abאב\t", max_size=3)
NUMBERS = st.integers(0, 2**40)


@given(st.lists(st.tuples(WORDS, NUMBERS, st.integers(0, 3))), st.lists(WORDS))
def test_a_saved_table_answers_as_a_dict_of_lists_does(rows, asked):
    expected = defaultdict(list)
    for word, *numbers in rows:
        expected[word].append(tuple(numbers))
    table = WordTable(srsly.msgpack_loads(srsly.msgpack_dumps(WordTable.pack(rows, 2))))
    assert table.group(asked) == [tuple(expected[word]) for word in asked]


def test_an_absent_word_has_zeros():
    table = WordTable(WordTable.pack([("a", 300)]))
    assert table.get(["b", "a", ""]).tolist() == [[0], [300], [0]]
