"""Sentences, vocabulary and batches."""

import gzip
import json
import random
from collections import Counter

import pytest
import torch

from spacy_mrl.errors import MrlError
from spacy_mrl.studies.pretrain import shards
from spacy_mrl.studies.pretrain.sentences import Sources, read_split, write_sentences
from spacy_mrl.studies.pretrain.vocabulary import learn_vocabulary

FILLER = "".join(f"Sentence number {i}.\n" for i in range(20))


def prepare(folder, **contents):
    files = {}
    for name, content in (contents | {"filler": FILLER}).items():
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        files[name] = [str(folder / name)]
    counts = write_sentences(Sources(files), folder / "out")
    return (folder / "out").read_text("utf-8").splitlines()[:-20], counts


def test_each_format_is_told_and_duplicates_go_across_them(tmp_path):
    records = [{"content": "שלום לכם. מה נשמע?\nשורה שנייה"}, {"id": 1, "text": "מה  נשמע?"}]
    found, counts = prepare(
        tmp_path,
        oscar=gzip.compress("\n".join(map(json.dumps, records)).encode()),
        wiki_00='<doc id="1" url="u" title="Title">\nTitle\n\nTom &amp; Jerry. It ran.\n</doc>\n',
        wiki_01=json.dumps({"id": "2", "revid": "3", "title": "T", "text": "A &lt; B"}),
        plain="It ran.\r\nBy J. Smith, e.g. here.".encode("utf-16"),
    )
    assert found == [
        *("שלום לכם.", "מה נשמע?", "שורה שנייה"),
        *("Tom & Jerry.", "It ran.", "A < B", "By J. Smith, e.g. here."),
    ]
    assert dict(counts["plain"]) == {"bytes": 24, "sentences": 1, "words": 5, "duplicates": 1}


def test_tweets_lose_their_markers_mentions_and_links(tmp_path):
    tweets = "RT @dana_1: בוקר טוב https://t.co/x1\nשלום ל@dan RT @x www.a.org\n@only\nART, a@b.org"
    assert prepare(tmp_path, tweets=tweets)[0] == ["בוקר טוב", "שלום ל", "ART, a@b.org"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("\n \n", "bad has no text"),
        (b"fine\n\xff\xfe\x81\x98\n", "bad, line 2: this is not UTF-8"),
        ('{"body": "text"}', "bad, line 1: .* --column"),
        ('{"text": "fine"}\n{"text', "bad, line 2: expected a JSON object"),
    ],
)
def test_bad_input_is_named(tmp_path, content, message):
    with pytest.raises(MrlError, match=message):
        prepare(tmp_path, bad=content)
    assert not (tmp_path / "out").exists()


def test_held_out_sentences_are_not_trained_on(tmp_path):
    prepare(tmp_path)
    held_out, train = (list(read_split(tmp_path / "out", 20, held_out=x)) for x in (True, False))
    assert len(held_out) == 2 and sorted(held_out + train) == sorted(FILLER.splitlines())


@pytest.fixture(scope="module")
def text():
    rng = random.Random(0)
    words = ["".join(rng.choices("אבגדהAaéć", k=rng.randint(2, 6))) for _ in range(300)]
    return [" ".join(rng.choices(words, k=k)) + "." for k in [5, 20, 40, 100] * 40 + [900]]


def test_the_vocabulary_is_cased_and_the_same_every_time(text):
    first, second = (learn_vocabulary(lambda: text, 400) for _ in range(2))
    assert first.get_vocab() == second.get_vocab() and len(first) == 400
    assert first.decode(first("Aé aćב")["input_ids"]) == "[CLS] Aé aćב [SEP]"
    with pytest.raises(MrlError, match="52,000 is too large for this text"):
        learn_vocabulary(lambda: text, 52_000)


def test_an_epoch_has_every_wordpiece_once_masked_by_the_recipe(text, tmp_path, monkeypatch):
    monkeypatch.setattr(shards, "_SENTENCES_A_CALL", 50)
    tokenizer = learn_vocabulary(lambda: text, 400)
    shards.write_shards(text, tokenizer, 512, tmp_path / "shards")
    batches = shards.Batches(tmp_path / "shards", tokenizer, batch_pieces=1024, epochs=2)
    assert [rows.shape[1] for rows in batches.shards] == [32, 64, 128, 512]
    wordpieces, fates, sizes = Counter(), Counter(), set()
    for batch in batches:
        inputs, labels = batch["input_ids"], batch["labels"]
        original = torch.where(labels < 0, inputs, labels)[batch["attention_mask"].bool()]
        wordpieces.update(i for i in original.tolist() if i not in tokenizer.all_special_ids)
        for given, label in zip(inputs[labels >= 0], labels[labels >= 0], strict=True):
            fates["mask" if given == tokenizer.mask_token_id else bool(given == label)] += 1
        sizes.add(len(inputs))
        assert inputs.numel() <= 1024
    expected = tokenizer(text * 2, add_special_tokens=False, verbose=False)["input_ids"]
    assert wordpieces == Counter(wordpiece for sentence in expected for wordpiece in sentence)
    assert {32, 16, 8, 2} <= sizes
    assert fates.total() / wordpieces.total() == pytest.approx(0.15, abs=0.01)
    shares = [fates[fate] / fates.total() for fate in ("mask", False, True)]
    assert shares == pytest.approx([0.8, 0.1, 0.1], abs=0.025)
