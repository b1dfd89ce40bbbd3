"""Read the sentences that a recipe lists, each with the labels that it has."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from spacy_mrl.doc.biose import tags_to_spans
from spacy_mrl.doc.building import build_doc, neutral_vocab
from spacy_mrl.doc.entity_layers import set_entity_layers
from spacy_mrl.doc.labelling import Label
from spacy_mrl.doc.morpheme import Morpheme
from spacy_mrl.doc.token_morphemes import get_morphemes, place_morphemes, set_morphemes
from spacy_mrl.errors import FormatError, MrlError
from spacy_mrl.formats.columns.reader import read_columns
from spacy_mrl.formats.conllu.fields import comment_value
from spacy_mrl.formats.conllu.reader import read_conllu
from spacy_mrl.formats.docbin import take_sample
from spacy_mrl.formats.json_lines import read_squad_paragraphs
from spacy_mrl.formats.lines import read_blocks, read_lines
from spacy_mrl.formats.offsets.reader import read_offsets
from spacy_mrl.lang.hebrew.iahlt import update_conventions
from spacy_mrl.lang.serbian.ekavian import use_ekavian_lemmas
from spacy_mrl.studies.workflow.excerpts import Sentence
from spacy_mrl.studies.workflow.project import ASSETS
from spacy_mrl.text.sentences import split_sentences
from spacy_mrl.training.distillation import list_keys, take_unseen

from .recipe import Lemmas, Recipe, Sentences, Trees

_UPDATES = {"iahlt": update_conventions, "ekavian": use_ekavian_lemmas}


def read_corpus(folder: Path, fold: str, *, recipe: Recipe, with_entities: bool) -> list[list[Doc]]:
    """Train, dev and test. Training has no sentence twice, and none of the other two.

    `with_entities` adds to it the sentences that have entities alone.
    """
    dev, test = ([d for part in s for d in _read_trees(part)] for s in (recipe.dev, recipe.test))
    seen = list_keys([*dev, *test])
    parts = [(part, take_unseen(_read_trees(part), seen)) for part in recipe.train]
    sure = [doc for part, docs in parts if not part.unsure for doc in docs]
    for part, docs in parts:
        _forget_labels(docs, part.unsure, sure)
    train = [doc for _, docs in parts for doc in docs]
    for others in recipe.entities if with_entities else ():
        train += take_unseen(read_entities(others), seen)
    return [train, dev, test]


def read_entities(part: Sentences) -> list[Doc]:
    return _select(part, read_columns(part.path, tag_column=part.tag_column))


def read_lemmas(part: Lemmas) -> list[Doc]:
    """Each word is one morpheme, with its lemma and its tag. No network reads the spacing."""
    docs, vocab = [], neutral_vocab()
    for block in read_blocks(part.path):
        rows = [line.text.split("\t") for line in block if not line.text.startswith("#")]
        if min(map(len, rows), default=0) < 4:
            raise FormatError(part.path, block[0].number, "expected number, form, lemma and tag.")
        doc = build_doc(vocab, [row[1] for row in rows], ["", *" " * len(rows)])
        for word, (_, form, lemma, tag, *_) in zip(doc, rows, strict=True):
            sure = "" if tag.startswith(part.unsure) else lemma
            place_morphemes(word, [Morpheme(form, sure, tag=tag)])
        docs.append(doc)
    return _select(part, docs)


def read_text(part: Sentences, nlp: Language) -> list[Doc]:
    """A Doc a sentence, with its tokens alone."""
    if part.path.suffix == ".json":
        paragraphs = map(nlp.make_doc, read_squad_paragraphs(part.path))
        texts = [span.text for doc in paragraphs for span in split_sentences(doc)]
    else:
        texts = [line.text for line in read_lines(part.path)]
    tidy = [" ".join(words) for text in texts if (words := text.split())]
    return list(map(nlp.make_doc, _select(part, tidy)))


def list_morphemes(doc: Doc) -> list[Morpheme]:
    return [morpheme for token in doc for morpheme in get_morphemes(token)]


def list_labels(doc: Doc) -> list[Label]:
    """`doc.ents`, as offsets."""
    return [Label(span.start_char, span.end_char, span.label_) for span in doc.ents]


def _select(part: Sentences, sentences: list[Sentence]) -> list[Sentence]:
    return take_sample(part.select(sentences, _read_ids(part.path)), part.sample)


def _read_ids(path: Path) -> Iterator[str]:
    for block in read_blocks(path):
        comments = (comment_value(line.text, "sent_id") for line in block)
        if (name := next(filter(None, comments), None)) is None:
            raise FormatError(path, block[0].number, "`leave_out` needs a sent_id.")
        yield name


def _read_trees(part: Trees) -> list[Doc]:
    docs = _select(part, read_conllu(part.path))
    if part.update:
        for doc in docs:
            updated = iter(_UPDATES[part.update](list_morphemes(doc)))
            for token in doc:
                set_morphemes(token, list(islice(updated, len(get_morphemes(token)))))
    if part.entities:
        _join_entities(docs, ASSETS / part.entities, part.tag_column)
    return docs


def _join_entities(docs: Sequence[Doc], path: Path, tag_column: int | None) -> None:
    if path.suffix == ".jsonl":
        labels = {record.text: record.labels for record in read_offsets(path)}
    else:
        labels = {doc.text: list_labels(doc) for doc in read_columns(path, tag_column=tag_column)}
    for doc in docs:
        if doc.text not in labels:
            raise MrlError(f"{path} lacks a sentence of its treebank: {doc.text[:60]}")
        doc._.morpheme_ents = labels[doc.text]


def _forget_labels(docs: Sequence[Doc], labels: Sequence[str], sure: Sequence[Doc]) -> None:
    """Make a tag unknown if it has one of these labels, or its word has one in the sure Docs."""
    found = (entity for doc in sure for entity in doc._.morpheme_ents if entity.label in labels)
    lemmas = {m.lemma for entity in found for m in entity.morphemes if m.pos in ("NOUN", "PROPN")}
    for doc in docs if labels else ():
        morphemes = list_morphemes(doc)
        tags = ["" if m.ent_tag == "O" and m.lemma in lemmas else m.ent_tag for m in morphemes]
        for start, end, label in tags_to_spans(tags):
            if label in labels:
                tags[start:end] = [""] * (end - start)
        set_entity_layers(doc, [tags])
