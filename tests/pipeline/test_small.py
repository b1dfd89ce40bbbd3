"""The architectures that read no encoder."""

import spacy

from tests.helpers import SMALL, analysis, blank, overfit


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
