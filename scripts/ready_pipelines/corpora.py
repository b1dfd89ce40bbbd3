"""Bring a recipe's sentences to one set of conventions, apart from those that it is scored on."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from random import Random

from spacy.tokens import Doc

from spacy_mrl.doc.biose import spans_to_tags
from spacy_mrl.doc.building import neutral_vocab
from spacy_mrl.doc.morpheme import Morpheme
from spacy_mrl.text.normalisation import sentence_key, shared_normaliser
from spacy_mrl.training.corpora.sentences import (
    Sentence,
    Word,
    list_morphemes,
    make_doc,
    with_morphemes,
)
from spacy_mrl.training.corpora.serbian_names import mend_women

from .ekavian import to_ekavian
from .iahlt import find_titles, update_conventions
from .lexicon import BuildLexicon
from .recipe import Recipe, Sentences
from .sources import read_part
from .variation import vary

_EKAVIAN = 0.8
"""The share of Croatian sentences that are respelt. Serbs in Bosnia write as the rest."""
_PHRASE = 5
"""Words. A sentence is a near copy if others have half of its phrases."""


class Unseen:
    """Lets each sentence through once, and no near copy of one that is held out."""

    def __init__(self, held_out: Iterable[Sentence]) -> None:
        held_out = list(held_out)
        self._keys = set(map(_name, held_out))
        self._phrases = {phrase for sentence in held_out for phrase in _list_phrases(sentence)}

    def take(self, sentences: Iterable[Sentence]) -> Iterator[Sentence]:
        for sentence in sentences:
            phrases, key = _list_phrases(sentence), _name(sentence)
            n_shared = sum(phrase in self._phrases for phrase in phrases)
            if key not in self._keys and (not n_shared or 2 * n_shared < len(phrases)):
                self._keys.add(key)
                yield sentence


def read_corpus(lexicon: BuildLexicon, *_: Path | str, recipe: Recipe) -> list[list[Doc]]:
    """Train, dev and test."""
    lang, vocab = lexicon.lang, neutral_vocab(lexicon.lang)
    dev, test = (read_parts(parts, lang) for parts in (recipe.dev, recipe.test))
    unseen = Unseen([*dev, *test, *read_parts(recipe.other_genres, lang)])
    train = read_training(recipe.train, lang, unseen, lexicon.read_ekavian_lemmas())
    train = vary(train, lang, lexicon.read_names(), recipe.variation)
    return [[make_doc(vocab, sentence) for sentence in split] for split in (train, dev, test)]


def read_parts(parts: Iterable[Sentences], lang: str) -> list[Sentence]:
    return [sentence for part in parts for sentence in read_part(part, lang)]


def read_training(
    parts: Sequence[Sentences], lang: str, unseen: Unseen, ekavian: Mapping[str, str]
) -> list[Sentence]:
    groups = [[normalise(s, lang) for s in unseen.take(read_part(part, lang))] for part in parts]
    sure = [s for part, group in zip(parts, groups, strict=True) if not part.unsure for s in group]
    tags, sentences = _TagTable(sure), []
    for part, group in zip(parts, groups, strict=True):
        doubtful = _list_lemmas(sure, part.unsure) if part.unsure else set()
        for sentence in respell(group, ekavian) if part.update == "ekavian" else group:
            morphemes = list_morphemes(sentence)
            if part.update == "iahlt":
                morphemes = update_conventions(morphemes)
            if part.unsure:
                morphemes = _settle_titles(_forget_labels(morphemes, part.unsure, doubtful))
            morphemes = list(map(tags.complete, morphemes))
            if all(m.pos for m in morphemes):
                sentences.append(with_morphemes(sentence, morphemes))
    return (
        list(map(mend_women, settle_demonyms(sentences, sentences))) if lang == "sr" else sentences
    )


def respell(croatian: Iterable[Sentence], ekavian: Mapping[str, str]) -> Iterator[Sentence]:
    chance = Random(0)
    for sentence in croatian:
        morphemes, is_respelt = list_morphemes(sentence), chance.random() < _EKAVIAN
        yield with_morphemes(
            sentence, (to_ekavian(m, ekavian, forms_too=is_respelt) for m in morphemes)
        )


def normalise(sentence: Sentence, lang: str) -> Sentence:
    """As a model reads it. A network would take a mark that is common here for part of spelling."""
    plain = shared_normaliser(lang).word
    return [
        Word(
            plain(text),
            tuple(m._replace(form=plain(m.form), lemma=plain(m.lemma)) for m in own),
            space,
        )
        for text, own, space in sentence
    ]


def settle_demonyms(
    sentences: Iterable[Sentence], corpus: Sequence[Sentence]
) -> Iterator[Sentence]:
    """Universal NER labels Srbi and Amerikanci OTH, where ReLDI has them as people."""
    words = (m for sentence in corpus for m in list_morphemes(sentence) if m.pos == "PROPN")
    plurals = {m.lemma for m in words if m.ent_tag == "S-OTH" and "Number=Plur" in m.feats}
    for sentence in sentences:
        yield with_morphemes(
            sentence,
            (
                m._replace(ent_tag="S-OTH")
                if m.lemma in plurals and m.ent_tag in ("S-PER", "O")
                else m
                for m in list_morphemes(sentence)
            ),
        )


class _TagTable:
    """The POS and features that a treebank gives with each of its own tags."""

    def __init__(self, treebank: Sequence[Sentence]) -> None:
        tagged = [m for sentence in treebank for m in list_morphemes(sentence) if m.pos]
        counts = Counter(
            (form, m.tag, m.pos, m.feats) for m in tagged for form in (m.form.lower(), None)
        )
        self._commonest = {key[:2]: key[2:] for key, _ in reversed(counts.most_common())}

    def complete(self, word: Morpheme) -> Morpheme:
        known = self._commonest
        found = known.get((word.form.lower(), word.tag)) or known.get((None, word.tag))
        return word._replace(pos=found[0], feats=found[1]) if found and not word.pos else word


def _list_lemmas(sentences: Sequence[Sentence], labels: Sequence[str]) -> set[str]:
    morphemes = (m for sentence in sentences for m in list_morphemes(sentence))
    return {m.lemma for m in morphemes if m.ent_tag[2:] in labels and m.pos in ("NOUN", "PROPN")}


def _forget_labels(
    morphemes: Sequence[Morpheme], labels: Sequence[str], lemmas: set[str]
) -> list[Morpheme]:
    """Make a tag unknown if it has one of these labels, or its word has one elsewhere."""
    tags = ["" if m.ent_tag == "O" and m.lemma in lemmas else m.ent_tag for m in morphemes]
    tags = ["" if tag[2:] in labels else tag for tag in tags]
    return [m._replace(ent_tag=tag) for m, tag in zip(morphemes, tags, strict=True)]


def _settle_titles(morphemes: Sequence[Morpheme]) -> list[Morpheme]:
    """Label the listed ones, where their tags are unknown."""
    tags = [morpheme.ent_tag for morpheme in morphemes]
    for title in find_titles(morphemes):
        place = slice(title.start, title.end)
        if "" in tags[place] and set(tags[place]) <= {"", "O"}:
            tags[place] = spans_to_tags([title], len(tags))[place]
    return [m._replace(ent_tag=tag) for m, tag in zip(morphemes, tags, strict=True)]


def _name(sentence: Sentence) -> bytes:
    return sentence_key("".join(word.text for word in sentence))


def _list_phrases(sentence: Sentence) -> list[tuple[str, ...]]:
    words = [word.text.lower() for word in sentence if word.text[0].isalnum()]
    return [tuple(words[i : i + _PHRASE]) for i in range(len(words) - _PHRASE + 1)]
