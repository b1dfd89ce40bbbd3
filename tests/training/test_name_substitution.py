"""The sentences are model-written."""

from random import Random

import pytest

import spacy_mrl
from spacy_mrl.doc.building import neutral_vocab
from spacy_mrl.training.corpora.hebrew_names import HebrewSubstitution
from spacy_mrl.training.corpora.names import Names
from spacy_mrl.training.corpora.sentences import list_morphemes, make_doc, read_sentence
from spacy_mrl.training.corpora.serbian_names import SerbianSubstitution, mend_women
from tests.helpers import validation_faults, write

MAN = "Case=Nom|Gender=Masc|Number=Sing"
WOMAN = "Case=Nom|Gender=Fem|Number=Sing"
SERBIAN = f"""
1 Novi nov ADJ Agpmsny {MAN} 2 amod _ _
2 ministar ministar NOUN Ncmsn {MAN} 6 nsubj _ _
3 Ivan Ivan PROPN Npmsn {MAN} 2 flat _ Entity=(PER
4 Perić Perić PROPN Npmsn {MAN} 3 flat _ Entity=PER)
5 je biti AUX Var3s Number=Sing 6 aux _ _
6 stigao stići VERB Vmp-sm Gender=Masc|Number=Sing 0 root _ _
7 iz iz ADP Sg Case=Gen 8 case _ _
8 Niša Niš PROPN Npmsg Case=Gen|Gender=Masc|Number=Sing 6 obl _ Entity=(LOC)

1 nova nov ADJ Agpfsny {WOMAN} 2 amod _ _
2 stigla stići VERB Vmp-sf Gender=Fem|Number=Sing 0 root _ _

1 Ani Ana PROPN Npfsd Case=Dat|Gender=Fem|Number=Sing 0 root _ Entity=(PER
2 Perić Perić PROPN Npmsn {MAN} 1 flat _ Entity=PER)
"""
HEBREW = """
1 טסנו טס VERB VERB _ 0 root _ _
2-3 לתל _ _ _ _ _ _ _ _
2 ל ל ADP ADP _ 3 case _ _
3 תל תל PROPN PROPN _ 1 obl _ Entity=(GPE
4 אביב אביב PROPN PROPN _ 3 compound _ Entity=GPE)
5 אתמול אתמול ADV ADV _ 1 advmod _ _
"""
NAMES = Names(["Ana"], ["Luka"], ["Ilić"], ["Donji Tovarnik"], ["Oslo"])


def read(rows, tmp_path):
    path = write(tmp_path / "a.conllu", rows.lstrip().replace(" ", "\t") + "\n")
    return list(map(read_sentence, spacy_mrl.read_conllu(path)))


def vary(substitute, sentence):
    docs = {(doc := make_doc(neutral_vocab(), substitute(sentence))).text: doc for _ in range(150)}
    assert validation_faults("".join(map(spacy_mrl.to_conllu, docs.values()))) == ""
    return docs


def test_a_woman_takes_a_mans_place_with_all_that_agrees_with_him(tmp_path):
    corpus = read(SERBIAN, tmp_path)
    docs = vary(SerbianSubstitution(NAMES, corpus, Random(0)), corpus[0])
    assert docs.keys() >= {
        "Nova ministarka Ana Ilić je stigla iz Donjeg Tovarnika",
        "Nova ministarka Ilićeva je stigla iz Donjeg Tovarnika",
        "Novi ministar Ilić Luka je stigao iz Donjeg Tovarnika",
    }
    for doc in docs.values():
        person, place = doc.ents
        assert (
            len({t.morph.get("Gender")[0] for t in [*doc[: person.end], doc[person.end + 1]]}) == 1
        )
        assert (person.label_, person.root.head.i, place.root.dep_) == ("PER", 1, "obl")


def test_he_stays_a_man_if_a_feminine_form_is_unknown(tmp_path):
    corpus = read(SERBIAN, tmp_path)[:1]
    docs = vary(SerbianSubstitution(NAMES, corpus, Random(0)), corpus[0])
    assert all(text.startswith("Novi ministar ") and " stigao " in text for text in docs)


def test_a_womans_surname_gets_her_gender_and_case(tmp_path):
    man, _, woman = read(SERBIAN, tmp_path)
    assert [m.tag for m in list_morphemes(mend_women(woman))] == ["Npfsd", "Npfsd"]
    assert mend_women(man) == man


@pytest.mark.parametrize(("place", "written"), [("ורנה", "לוורנה"), ("סן דייגו", "לסן דייגו")])
def test_a_hebrew_name_follows_the_prefix(place, written, tmp_path):
    (sentence,) = read(HEBREW, tmp_path)
    (doc,) = vary(
        HebrewSubstitution(Names([], [], [], [place], [place]), Random(0)), sentence
    ).values()
    (entity,) = doc._.morpheme_ents
    assert doc.text == f"טסנו {written} אתמול" and entity.label == "GPE"
    assert " ".join(m.lemma for m in entity.morphemes) == place and doc[-1].head.i == 0
