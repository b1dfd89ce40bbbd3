"""The architectures that read a lexicon. The words are model-written."""

import json

import numpy
import pytest
import spacy
from spacy.util import fix_random_seed
from thinc.api import Adam

import spacy_mrl
from spacy_mrl.doc.morpheme import Tags
from spacy_mrl.errors import MrlError
from spacy_mrl.runtime.morphemes.name_rules.agreement import NameAgreement
from tests.helpers import SMALL, analysis, blank, gold_token_example, write

NOUNS = ["pesme", "kuće", "žene", "vode", "kose", "lete"]
VERBS = ["piše", "zove", "pere", "vode", "kose", "lete"]
LEXICON = [
    *({"form": form, "lemma": f"{form[:-1]}a", "labels": ["NOUN"]} for form in NOUNS),
    *({"form": form, "lemma": f"{form[:-1]}ati", "labels": ["VERB"]} for form in VERBS),
    {"form": "Ruže", "lemma": "ruža", "labels": ["NOUN"]},
    {"form": "иде", "lemma": "ићи", "labels": ["VERB"]},
    {"form": "gore", "lemma": "gora", "labels": ["NOUN"]},
    {"form": "gore", "lemma": "goreti", "labels": ["VERB"]},
]


def row(number, form, lemma, pos, entity="O"):
    return f"{number}\t{form}\t{lemma}\t{pos}\t_\t_\t_\t_\t_\tbiose={entity}\n"


def save(records, folder):
    return str(write(folder / "lexicon.jsonl", "".join(json.dumps(r) + "\n" for r in records)))


def initialize(folder, lexicon, architecture="SmallMorphemes.v3", encoder=None):
    fix_random_seed(0)
    nlp, text = blank("sr"), ""
    for form, lemma, (pos,) in (record.values() for record in LEXICON[:12]):
        opening = ("iz", "iz", "ADP") if pos == "NOUN" else ("on", "on", "PRON")
        text += f"{row(1, *opening)}{row(2, form, lemma, pos)}\n"
        text += (
            f"{row(1, 'Ana', 'Ana', 'PROPN', 'B-PER')}{row(2, form[::-1], '_', 'PROPN', 'E-PER')}\n"
        )
    docs = spacy_mrl.read_conllu(write(folder / "train.conllu", text), nlp.vocab)
    if encoder:
        nlp.add_pipe("mrl_encoder", config={"model": encoder})
    model = {"@architectures": f"spacy_mrl.{architecture}", **SMALL}
    nlp.add_pipe("mrl_morphemes", config={"model": model})
    nlp.config["initialize"]["components"]["mrl_morphemes"] = {"lexicon": lexicon}
    examples = list(map(gold_token_example, docs))
    nlp.initialize(lambda: examples)
    return nlp, examples


@pytest.fixture(scope="module", params=["SmallMorphemes.v3", "EditScriptMorphemes.v3"])
def nlp(request, tmp_path_factory, tiny_bert):
    folder, encoder = tmp_path_factory.mktemp("lexicon"), "Edit" in request.param and tiny_bert
    trained, examples = initialize(folder, save(LEXICON, folder), request.param, encoder)
    optimizer = Adam(0.01, use_averages=False)
    for _ in range(50):
        trained.update(examples, sgd=optimizer, drop=0.2)
    trained.to_disk(folder / "model")
    (folder / "lexicon.jsonl").unlink()
    loaded = spacy.load(folder / "model")
    assert analysis(loaded("iz gore on ide")) == analysis(trained("iz gore on ide"))
    return loaded


def test_a_new_word_gets_the_lexicons_reading_in_any_case_or_script(nlp):
    assert [(t.lemma_, t.pos_) for text in ("iz ruže", "on ide") for t in nlp(text)[1:]] == [
        ("ruža", "NOUN"),
        ("ići", "VERB"),
    ]


def test_context_chooses_between_two_readings(nlp):
    assert [nlp(text)[1].lemma_ for text in ("iz gore", "on gore")] == ["gora", "goreti"]


@pytest.mark.parametrize("after", ["😊", "ana@example.org", "https://example.org/a", "@ana"])
def test_a_name_never_takes_in_an_emoji_or_an_address(nlp, after):
    assert nlp("Ana emsep").ents[0].text == "Ana emsep"
    assert all(entity.text == "Ana" for entity in nlp(f"Ana {after}").ents)


@pytest.mark.parametrize("between", ["\t", "\n", " \r\n"])
def test_a_name_never_runs_into_the_next_cell_or_item(nlp, between):
    assert all(len(entity) == 1 for entity in nlp(f"Ana{between}emsep").ents)


def test_the_words_of_a_name_get_the_gender_that_is_likelier_for_all():
    choices = [Tags("PROPN", "", f"Case={c}|Gender={g}") for c in "AD" for g in ("Masc", "Fem")]
    agreement = NameAgreement([*choices, Tags("VERB", "", "Gender=Fem")])
    tags = ["B-PER", "E-PER", "B-PER", "E-PER", "B-ORG", "E-ORG", "B-PER", "E-PER"]
    assert agreement.find_disagreeing([0, 2, 1, 2, 1, 2, 0, 4], tags) == [[2, 3]]
    singles = ["S-PER"] * 6
    agreement.join_names([0, 1, 4, 0, 0, 0], singles, ends={4, 6})
    assert singles == ["B-PER", "E-PER", "S-PER", "S-PER", "B-PER", "E-PER"]
    chances = numpy.array([[0.01, 0.55, 0.4, 0.03, 0.01], [0.01, 0.01, 0.9, 0.07, 0.01]])
    assert agreement.choose(numpy.log(chances)).tolist() == [2, 2]


def test_it_trains_with_no_lexicon(tmp_path):
    nlp, examples = initialize(tmp_path, None)
    assert nlp.update(examples)["mrl_morphemes"] > 0 and nlp("iz kuće")[0].lemma_


@pytest.mark.parametrize(
    ("record", "said"),
    [({"lemma": "a"}, "line 2: this object has no 'form'"), ({"form": "a", "labels": "N"}, "list")],
)
def test_a_faulty_entry_is_named(record, said, tmp_path):
    with pytest.raises(MrlError, match=said):
        initialize(tmp_path, save([LEXICON[0], record], tmp_path))


def test_an_architecture_that_cannot_read_it_says_so(tmp_path):
    with pytest.raises(MrlError, match=r"SmallMorphemes\.v3"):
        initialize(tmp_path, save(LEXICON, tmp_path), "SmallMorphemes.v2")
