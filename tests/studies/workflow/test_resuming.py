"""A training that is killed and started again ends as an unbroken one does."""

import pytest
import spacy

from spacy_mrl import read_conllu
from spacy_mrl.formats.docbin import write_docbin
from spacy_mrl.studies.workflow.training import loop, state
from tests.helpers import HEBREW, ROOT

STEPS = 9


class Killed(BaseException):
    pass


@pytest.fixture
def train(tmp_path, tiny_bert, monkeypatch):
    docs = read_conllu(HEBREW)
    for number, doc in enumerate(docs):
        doc.cats = {"odd": number % 2, "even": 1 - number % 2}
    write_docbin(corpus := tmp_path / "all.spacy", docs)
    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", 0)

    def train(config, layers, checkpoint, killed_at=None):
        """What the best pipeline has learnt, and the steps that this run took."""
        taken = []

        overrides = {
            "paths.train": str(corpus),
            "paths.dev": str(corpus),
            "training.batcher.size": 20,
            "training.eval_frequency": 3,
            "training.max_steps": STEPS,
            "training.optimizer.use_averages": True,
        }
        if layers is not None:
            overrides["paths.cache"] = str(tmp_path / "cache")
            overrides["components.mrl_encoder.model"] = str(tiny_bert)
            overrides["components.mrl_encoder.tuned_layers"] = layers

        def update(nlp, *arguments, real=spacy.Language.update, **options):
            if len(taken) == killed_at:
                raise Killed
            taken.append(real(nlp, *arguments, **options))

        with monkeypatch.context() as patch:
            patch.setattr(spacy.Language, "update", update)
            path = ROOT / "configs" / f"{config}.cfg"
            nlp = loop.ResumableTraining(path, overrides, tmp_path / checkpoint, -1).run()
        assert nlp("דנה נסעה")
        return state.save_weights(nlp), len(taken)

    return train


@pytest.mark.parametrize(
    ("config", "layers"),
    [("morphemes", 0), ("ner", 1), ("textcat", "all"), ("baseline-morphemes", None)],
)
def test_a_resumed_training_ends_with_the_same_weights(train, config, layers):
    expected, n_steps = train(config, layers, "unbroken")
    with pytest.raises(Killed):
        train(config, layers, "broken", killed_at=5)
    found, n_more_steps = train(config, layers, "broken")
    assert n_more_steps == n_steps - 5
    assert [name for name in expected if bytes(found[name]) != bytes(expected[name])] == []
