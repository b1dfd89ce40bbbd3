import pytest

from spacy_mrl import Morpheme, read_conllu
from spacy_mrl.runtime.morphemes.lemmas.caseless_table import CaselessLemmaTable
from spacy_mrl.runtime.morphemes.lemmas.table import LemmaTable
from tests.helpers import mirrored

# Model-written.
KNOWN = """Žene/žena/NOUN vode/voda/NOUN ribe/riba/NOUN gradove/grad/NOUN zidove/zid/NOUN
osnova/osnova/NOUN Ane/Ana/PROPN Mire/Mira/PROPN"""


@pytest.mark.parametrize(
    "case",
    [
        "ŽENE/žena/NOUN",
        "ane/Ana/PROPN",
        "Knjige/knjiga/NOUN",
        "mostove/most/NOUN",
        "osnove/osnova/NOUN",
        "Vesne/Vesna/PROPN",
        "VESNE/VESNA/PROPN",
        "iPad/iPad/NOUN",
    ],
)
def test_a_lemma_has_the_capitals_of_its_word_and_not_of_its_place(case):
    table = CaselessLemmaTable(
        CaselessLemmaTable.learn(Morpheme(*word.split("/")) for word in KNOWN.split())
    )
    form, lemma, pos = case.split("/")
    assert table.look_up(form, pos, "") == lemma


def test_it_errs_less_than_version_1_on_a_treebank():
    docs = read_conllu(mirrored("ud-croatian-set/hr_set-ud-dev.conllu"))
    words = [m for doc in docs for token in doc for m in token._.morphemes]

    def count_errors(kind):
        table = kind(kind.learn(words[4000:]))
        return sum(table.look_up(m.form, m.pos, m.feats) != m.lemma for m in words[:4000])

    assert count_errors(CaselessLemmaTable) < 0.75 * count_errors(LemmaTable)
