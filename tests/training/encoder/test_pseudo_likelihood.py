import pytest
from minicons.scorer import MaskedLMScorer

from spacy_mrl.training.encoder.checkpoint import TorchCheckpoint
from spacy_mrl.training.encoder.fill_mask import word_log_likelihoods
from tests.helpers import MBERT, save_tiny

WORDS = ["srećna", "srećan", "poznata"]


@pytest.mark.parametrize(
    "family", ["bert", "xlm-roberta", pytest.param(MBERT, marks=pytest.mark.hub)]
)
def test_a_words_score_is_that_of_minicons(family, tmp_path):
    model = family if "/" in family else save_tiny(tmp_path, family=family)
    checkpoint, reference = TorchCheckpoint(model, "masked-LM"), MaskedLMScorer(model, "cpu")
    reference.tokenizer.batch_encode_plus = reference.tokenizer  # its name before transformers 5
    before, after = (len(checkpoint.tokenizer.tokenize(text)) for text in ("Ana je", "u gradu"))
    expected = []
    for word in WORDS:
        (wordpieces,) = reference.token_score(
            [f"Ana je {word} u gradu"], PLL_metric="within_word_l2r"
        )
        expected.append(sum(score for _, score in wordpieces[before:-after]))
    found = word_log_likelihoods(checkpoint, [("Ana je [MASK] u gradu", word) for word in WORDS])
    assert found == pytest.approx(expected, abs=1e-3)


def test_a_word_that_the_vocabulary_cant_spell_is_refused(tiny_bert):
    with pytest.raises(ValueError, match="can't spell срећна"):
        word_log_likelihoods(TorchCheckpoint(tiny_bert, "masked-LM"), [("Ana je [MASK]", "срећна")])
