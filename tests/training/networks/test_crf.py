from itertools import product

import pytest
import torch

from spacy_mrl.doc.biose import ill_formed
from spacy_mrl.runtime.entity_chances import find_chances
from spacy_mrl.runtime.entity_tags import EntityTags
from spacy_mrl.training.networks.crf import EntityCrf


def make_crf(seed, scale=1):
    torch.manual_seed(seed)
    crf = EntityCrf(4, ["A", "B"])
    torch.nn.init.normal_(crf.transitions)
    return crf, scale * torch.randn(4, 4)


def every_path(crf, states):
    """The score of each well-formed sequence, by brute force."""
    emissions = crf.emit(states)
    scores = {}
    for path in product(range(len(crf.tags)), repeat=len(states)):
        tags = tuple(crf.tags[i] for i in path)
        if not ill_formed(tags):
            moves = crf.transitions[[0, *path], [*path, 0]]
            scores[tags] = emissions[range(len(path)), path].sum() + moves.sum()
    return scores


@pytest.mark.parametrize("seed", range(8))
def test_decoding_finds_the_best_well_formed_tags(seed):
    crf, states = make_crf(seed, scale=5)
    parts = [every_path(crf, part) for part in states.split([1, 3])]
    scores = crf.emit(states).detach().numpy(), crf.transitions.detach().numpy()
    best = [tag for paths in parts for tag in max(paths, key=paths.get)]
    assert EntityTags(["A", "B"]).decode(*scores, [1, 3]) == best


@pytest.mark.parametrize("scale", [1, 40])
@pytest.mark.parametrize("gold", [("B-A", "E-A", "O"), ("S-B", "", "")])
def test_the_loss_is_the_negative_log_probability_of_the_known_tags(gold, scale):
    crf, states = make_crf(0, scale)
    expected = 0
    for part, tags in zip(states.split([3, 1]), [gold, ("O",)], strict=True):
        paths = every_path(crf, part)
        fitting = [
            score
            for path, score in paths.items()
            if all(known in ("", tag) for known, tag in zip(tags, path, strict=True))
        ]
        expected += torch.stack(list(paths.values())).logsumexp(0) - torch.stack(fitting).logsumexp(
            0
        )
    loss = crf.loss(crf.emit(states), [gold, ("O",)])
    assert loss.item() == pytest.approx(expected.item(), rel=1e-4)
    gradients = [torch.autograd.grad(value, crf.emit.weight)[0] for value in (loss, expected)]
    torch.testing.assert_close(*gradients, atol=1e-3, rtol=1e-3)


def test_ill_formed_gold_tags_count_as_unknown():
    crf, states = make_crf(0)
    assert crf.loss(crf.emit(states), [["B-A", "I-A", "O", "O"]]) == crf.loss(
        crf.emit(states), [["", "", "O", "O"]]
    )


def test_gold_without_a_label_allows_it_where_it_has_no_entity():
    crf, states = make_crf(0)
    paths = every_path(crf, states[:3])
    fitting = [s for (a, *rest), s in paths.items() if a == "S-A" and "A" not in "".join(rest)]
    expected = torch.stack(list(paths.values())).logsumexp(0) - torch.stack(fitting).logsumexp(0)
    loss = crf.loss(crf.emit(states[:3]), [["S-A", "O", "O"]], used={"A"})
    assert loss.item() == pytest.approx(expected.item(), rel=1e-4)


@pytest.mark.parametrize("seed", range(6))
def test_confidences_and_near_misses_are_sums_over_every_path(seed):
    crf, states = make_crf(seed, scale=2)
    tags, chosen = EntityTags(["A", "B"]), ["S-B", "B-A", "I-A", "E-A"]
    scores = crf.emit(states).detach().numpy(), crf.transitions.detach().numpy()
    found = find_chances(tags, *scores, [1, 3], chosen)
    first, rest = (every_path(crf, part) for part in states.split([1, 3]))

    def chance(paths, holds):
        weights = torch.stack(list(paths.values())).softmax(0).tolist()
        return sum(weight for path, weight in zip(paths, weights, strict=True) if holds(path))

    whole = chance(first, ("S-B",).__eq__), chance(rest, tuple(chosen[1:]).__eq__), 0, 0
    assert found.confidences == pytest.approx(whole, abs=1e-5)
    other = chance(rest, lambda path: path[1].endswith("B"))
    assert dict(found.near_misses[2]) == (
        {"B": pytest.approx(other, abs=1e-5)} if other > 0.01 else {}
    )
