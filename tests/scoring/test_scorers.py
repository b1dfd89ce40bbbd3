import random
import string
from itertools import cycle, islice, pairwise

import pytest
import spacy
from spacy.tokens import Doc
from spacy.training import Example
from udtools import udeval

from spacy_mrl import Morpheme, read_conllu, to_conllu
from spacy_mrl.doc.entity_layers import set_inner_tags
from spacy_mrl.formats.docbin import gold_token_example
from spacy_mrl.scoring import score_entities, score_morphemes
from spacy_mrl.scoring.categories import score_categories
from spacy_mrl.scoring.multiset import count_core_features
from spacy_mrl.studies.results.mistakes import list_errors
from tests.helpers import HEBREW, mirrored

VOCAB = spacy.blank("xx").vocab


def make_doc(*tokens):
    """Each token is its text, then morphemes as form/POS/entity tag."""
    doc = Doc(VOCAB, words=[token.split()[0] for token in tokens])
    for token, source in zip(doc, tokens, strict=True):
        parts = [part.split("/") for part in source.split()[1:]]
        token._.morphemes = [
            Morpheme(form, pos=pos, ent_tag=tag, start_char=token.idx, end_char=token.idx)
            for form, pos, tag in parts
        ]
    return doc


def score(predicted, gold):
    return score_morphemes([Example(predicted, gold)])


def test_the_papers_example():
    gold = make_doc("bbit b/IN/O h/DET/O bit/NOUN/O")
    scores = score(make_doc("bbit b/IN/O bit/NOUN/O"), gold)
    assert (scores["mset_pos_p"], scores["mset_pos_r"]) == (1, pytest.approx(2 / 3))
    assert scores["mset_pos_f"] == scores["aligned_upos_f"] == pytest.approx(0.8)


def test_multiset_ignores_order_counts_repeats_and_stays_in_the_token():
    gold = make_doc("aab a/X/O a/X/O b/Y/O", "c c/X/O")
    scores = score(make_doc("aab b/X/O a/X/O c/X/O", "c a/X/O"), gold)
    assert (scores["mset_seg_f"], scores["mset_pos_f"]) == pytest.approx((0.5, 0.25))


def test_features_need_every_feature_right(gold):
    predicted = gold[1].copy()
    (verb,) = predicted[1]._.morphemes
    predicted[1]._.morphemes = [verb._replace(feats=verb.feats.replace("Fem", "Masc"))]
    scores = score(predicted, gold[1])
    assert (scores["mset_pos_f"], scores["mset_feats_f"]) == pytest.approx((1, 0.8))


def test_features_can_be_scored_without_some(gold):
    predicted = gold[1].copy()
    (verb,) = predicted[1]._.morphemes
    feats = verb.feats.replace("Fem", "Masc") + "|Xtra=Junk"
    predicted[1]._.morphemes = [verb._replace(feats=feats)]
    for extra, expected in (["Xtra"], 0.8), (["Gender"], 0.8), (["Gender", "Xtra"], 1):
        (counts,) = count_core_features([Example(predicted, gold[1])], extra).values()
        assert counts.fscore == pytest.approx(expected)


def test_a_wrong_split_elsewhere_costs_an_entity_nothing():
    gold = make_doc("bbit b/X/O h/X/O bit/X/O", "ldn l/X/O dn/X/S-PER", "dn dn/X/S-PER")
    scores = score(make_doc("bbit bbit/X/O", "ldn ldn/X/S-PER", "dn dn/X/S-PER"), gold)
    assert scores["morpheme_ents_f"] == pytest.approx(0.5)


def test_without_gold_entities_there_is_no_entity_score():
    assert score(make_doc("a a/X/S-PER"), make_doc("a a/X/"))["morpheme_ents_f"] is None


def test_without_gold_morphemes_there_are_no_scores():
    assert set(score(make_doc("ab a/X/O b/X/O"), Doc(VOCAB, words=["ab"])).values()) == {None}


def test_a_stock_pipeline_is_scored_as_one_morpheme_a_token(gold):
    stock = Doc(
        gold[1].vocab,
        words=[token.text for token in gold[1]],
        pos=["PROPN", "VERB", "PROPN", "PUNCT"],
        ents=["B-PER", "O", "B-GPE", "O"],
    )
    scores = score(stock, gold[1])
    assert (scores["mset_pos_p"], scores["mset_pos_r"]) == pytest.approx((3 / 4, 3 / 5))
    assert scores["morpheme_ents_f"] == pytest.approx(0.5)
    assert score_entities([Example(stock, gold[1])])["ents_f"] == pytest.approx(1)


def test_a_wrongly_cut_token_matches_nothing():
    scores = score(make_doc("a a/X/O", "b b/X/O", "c c/X/O"), make_doc("ab a/X/O b/X/O", "c c/X/O"))
    assert scores["mset_seg_f"] == pytest.approx(1 / 3)


@pytest.mark.parametrize("corpus", [None, "ud-hebrew-iahltwiki/he_iahltwiki-ud-dev.conllu"])
def test_aligned_scores_are_those_of_udeval_on_the_files(corpus, tmp_path):
    path = mirrored(corpus) if corpus else HEBREW
    gold, predicted = read_conllu(path), read_conllu(path)
    chance = random.Random(0)
    for doc in predicted:
        number = 0
        for token in doc:
            morphemes = token._.morphemes[chance.random() < 0.4 :] or token._.morphemes
            changed = []
            for morpheme in morphemes:
                number += 1
                field = chance.choice(["pos", "tag", "lemma", "dep", "dep"])
                changed.append(
                    morpheme._replace(id=number, head=min(number - 1, 1), **{field: "X"})
                )
            token._.morphemes = changed
    (tmp_path / "predicted.conllu").write_text("".join(map(to_conllu, predicted)), "utf-8")
    files = (udeval.load_conllu_file(str(file)) for file in (path, tmp_path / "predicted.conllu"))
    expected = udeval.evaluate(*files)
    scores = score_morphemes(map(Example, predicted, gold))
    for metric in ("Words", "UPOS", "XPOS", "UFeats", "AllTags", "Lemmas"):
        assert scores[f"aligned_{metric.lower()}_f"] == expected[metric].f1 < 1


def test_attachment_scores_are_those_of_udeval_on_the_files(parser_folder, tmp_path):
    nlp = spacy.load(parser_folder)
    # Words that the pipeline has not seen in these places, so that it makes mistakes.
    lines = HEBREW.read_text("utf-8").replace("נשיא", "ספר").replace("בית", "דנה")
    (tmp_path / "gold.conllu").write_text(lines.replace("\tobl\t", "\tobl:to\t"), "utf-8")
    examples = [
        gold_token_example(d, sentences=True) for d in read_conllu(tmp_path / "gold.conllu")
    ]
    docs = [nlp(Doc(nlp.vocab).from_bytes(eg.predicted.to_bytes())) for eg in examples]
    stop = docs[0][-1]
    stop.head = next(token for token in docs[0] if token != stop.head)  # one mistake is certain
    (tmp_path / "ours.conllu").write_text("".join(map(to_conllu, docs)), "utf-8")
    files = (udeval.load_conllu_file(str(tmp_path / f"{n}.conllu")) for n in ("gold", "ours"))
    expected = udeval.evaluate(*files)
    scores = score_morphemes(Example(d, eg.reference) for d, eg in zip(docs, examples, strict=True))
    for name in ("UAS", "LAS"):
        assert 0 < scores[f"aligned_{name.lower()}_f"] == expected[name].f1 < 1


def write_random_analysis(path, sentences, rng):
    """Of sentences that are strings of letters, with tokens cut anywhere and some stray words."""
    lines = []
    for text in sentences:
        cuts = [0, *(i for i in range(1, len(text)) if rng.random() < 0.75), len(text)]
        number = 0
        for token in (text[start:end] for start, end in pairwise(cuts)):
            forms = [token]
            if rng.random() < 0.3:
                forms = [rng.choice([c, c.upper(), path.stem]) for c in token]
                forms.insert(rng.randint(0, len(forms)), path.stem)
                lines.append(f"{number + 1}-{number + len(forms)}\t{token}" + "\t_" * 8)
            for form in forms:
                head, number = rng.randint(max(number - 1, 1), number) if number else 0, number + 1
                choices = "l m _", "NOUN VERB", "N V", "_ Case=Nom Case=Nom|HebBinyan=PAAL"
                tags = [rng.choice(own.split()) for own in choices]
                relation = rng.choice(["obl", "obl:to", "obj"]) if head else "root"
                lines.append("\t".join([str(number), form, *tags, str(head), relation, "_", "_"]))
        lines.append("")
    path.write_text("\n".join(lines) + "\n")


def test_aligned_scores_are_those_of_udeval_however_tokens_and_words_differ(tmp_path):
    rng, paths = random.Random(0), [tmp_path / "gold.conllu", tmp_path / "found.conllu"]
    # No letter comes twice nearby: udeval may match equal forms from outside a multi-word range.
    alphabet = cycle(string.ascii_lowercase)
    sentences = ["".join(islice(alphabet, rng.randint(1, 10))) for _ in range(300)]
    for path in paths:
        write_random_analysis(path, sentences, rng)
    expected = udeval.evaluate(*(udeval.load_conllu_file(str(path)) for path in paths))
    gold, found = map(read_conllu, paths)
    scores = score_morphemes(map(Example, found, gold))
    for name in ("Tokens", "Words", "UPOS", "XPOS", "UFeats", "AllTags", "Lemmas", "UAS", "LAS"):
        assert 0 < scores[f"aligned_{name.lower()}_f"] == expected[name].f1 < 1, name


def test_a_broken_gold_tree_is_scored_arc_by_arc(gold):
    broken = gold[1].copy()
    (verb,) = broken[1]._.morphemes
    broken[1]._.morphemes = [verb._replace(head=1)]
    assert score(gold[1], broken)["aligned_uas_f"] == pytest.approx(0.8)
    assert score(make_doc("a a/X/O"), make_doc("a a/X/O"))["aligned_uas_f"] is None


def test_nested_entities_are_scored_apart_and_together():
    predicted, gold = (make_doc("a a/X/B-ORG", "bc b/X/I-ORG c/X/E-ORG") for _ in range(2))
    assert score(predicted, gold)["nested_ents_f"] is None
    set_inner_tags(gold[1], [["S-GPE"], ["S-PER"]])
    set_inner_tags(predicted[1], [["S-GPE"], []])
    scores = score(predicted, gold)
    found = [scores[f"{kind}_ents_r"] for kind in ("morpheme", "inner", "nested")]
    assert found == pytest.approx([1, 1 / 2, 2 / 3])


def test_always_giving_one_category_has_a_good_accuracy_but_a_poor_macro_f():
    examples = [Example(make_doc("a"), make_doc("a")) for _ in range(4)]
    for example, label in zip(examples, "xxxy", strict=True):
        example.predicted.cats = {"x": 0.4, "y": 0.3, "z": 0.3}
        example.reference.cats = {name: float(name == label) for name in "xyz"}
    scores = score_categories(examples)
    assert (scores["cats_accuracy"], scores["cats_macro_f"]) == pytest.approx((3 / 4, 6 / 7 / 3))


def test_errors_show_the_first_fault_of_a_token_and_each_wrong_entity(tmp_path):
    row = "{}\t{}\t_\t{}\t_\t{}\t_\t_\t_\tbiose={}\n".format
    gold = row(1, "Ana", "PROPN", "Case=Nom|Gender=Fem", "S-PER") + row(2, "peva", "VERB", "_", "O")
    found = row(1, "Ana", "PROPN", "Case=Gen|Gender=Fem", "O") + row(2, "peva", "X", "A=B", "S-ORG")
    for name, text in {"gold": gold, "found": found}.items():
        (tmp_path / name).write_text(text)
    errors = list_errors(*(read_conllu(tmp_path / name)[0] for name in ("gold", "found")))
    assert [(e.kind, e.start, e.gold, e.predicted) for e in errors] == [
        ("features", 0, [["Ana", "PROPN", "Case=Nom"]], [["Ana", "PROPN", "Case=Gen"]]),
        ("POS", 4, [["peva", "VERB"]], [["peva", "X"]]),
        ("missed entity", 0, [["Ana", "PER"]], []),
        ("extra entity", 4, [], [["peva", "ORG"]]),
    ]
