from itertools import product

import numpy
import pytest

from spacy_mrl.doc.trees import is_tree
from spacy_mrl.runtime.spanning_tree import best_tree


@pytest.mark.parametrize("n_words", [1, 2, 3, 4, 5, 6])
def test_it_is_the_best_of_all_trees_with_one_root(n_words):
    every = product(range(n_words + 1), repeat=n_words)
    trees = numpy.array([heads for heads in every if is_tree([head - 1 for head in heads])])
    random = numpy.random.default_rng(0)
    for _ in range(40):
        scores = random.normal(size=(n_words, n_words + 1))
        scores[:, 0] += random.normal(scale=2)
        best = trees[scores[numpy.arange(n_words), trees].sum(axis=1).argmax()]
        assert best_tree(scores) == best.tolist()


def test_a_long_sentence_is_one_tree():
    scores = numpy.random.default_rng(0).normal(size=(400, 401))
    scores[:, 0] += 3
    heads = best_tree(scores)
    assert is_tree([head - 1 for head in heads])
