"""The architectures that read no encoder."""

import spacy
from thinc.api import Adam

from spacy_mrl.runtime.morphemes.name_table import NameTable
from tests.helpers import SMALL, analysis, blank, gold_token_example, overfit


def test_a_pipeline_without_an_encoder_learns_and_is_saved_whole(gold, tmp_path):
    nlp = blank("he")
    morphemes = {"@architectures": "spacy_mrl.SmallMorphemes.v1", **SMALL}
    nlp.add_pipe("mrl_morphemes", config={"model": morphemes})
    parser = {"@architectures": "spacy_mrl.SmallParser.v1", "width": 24, "depth": 1}
    nlp.add_pipe("mrl_parser", config={"model": parser})
    overfit(nlp, gold).to_disk(tmp_path)
    loaded = spacy.load(tmp_path)
    for doc in gold:
        found = loaded(doc.text)
        assert analysis(found) == analysis(nlp(doc.text))
        assert [[m[:7] for m in t._.morphemes] for t in found] == [
            [m[:7] for m in t._.morphemes] for t in doc
        ]


def test_what_is_cached_for_a_word_follows_the_weights(gold):
    nlp = blank("he")
    morphemes = {"@architectures": "spacy_mrl.SmallMorphemes.v2", **SMALL}
    nlp.add_pipe("mrl_morphemes", config={"model": morphemes})
    text = " ".join(doc.text for doc in gold)
    before = analysis(overfit(nlp, gold, steps=1)(text))
    optimizer = Adam(0.05, use_averages=False)
    for _ in range(4):
        nlp.update([gold_token_example(doc) for doc in gold], sgd=optimizer)
    after = analysis(nlp(text))
    assert analysis(nlp.from_bytes(nlp.to_bytes())(text)) == after != before


def test_a_name_is_known_in_any_case_and_ending_but_not_from_its_own_mention():
    table = NameTable(NameTable.pack(NameTable.learn(["u", "Beogradu"], ["O", "S-LOC"])))
    seen, inflected, own, other = table.describe(
        ["Beogradu", "BEOGRADA", "Beogradu", "u"], ["", "", "S-LOC", ""]
    )
    assert seen.sum() > inflected.sum() > 0 and not own.any() and not other.any()
