"""Read the sentences of each format that a recipe lists, with whatever labels they have."""

import csv
import hashlib
import json
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, pairwise

from spacy_mrl.doc.biose import TagSpan, spans_to_tags, tags_to_spans, to_biose
from spacy_mrl.doc.building import neutral_vocab
from spacy_mrl.doc.morpheme import Morpheme
from spacy_mrl.doc.words import word_tokens
from spacy_mrl.errors import FormatError, MrlError
from spacy_mrl.formats.columns.reader import read_columns
from spacy_mrl.formats.conllu.fields import comment_value
from spacy_mrl.formats.conllu.reader import read_conllu
from spacy_mrl.formats.docbin import take_sample
from spacy_mrl.formats.json_lines import read_json_lines
from spacy_mrl.formats.lines import read_blocks, read_lines
from spacy_mrl.formats.offsets.reader import read_offsets
from spacy_mrl.text.sentences import split_sentences
from spacy_mrl.text.tokenizer import make_blank
from spacy_mrl.training.corpora.sentences import (
    Sentence,
    Word,
    list_morphemes,
    make_doc,
    read_parsed_docbin,
    read_sentence,
    with_morphemes,
)

from .recipe import DATA, Sentences

_LABELS = {"per": "PER", "deriv-per": "PER", "loc": "LOC", "org": "ORG", "misc": "OTH"}
"""ReLDI's, as Universal NER labels the same sentences."""
_RELDI_FEATURES = re.compile(r"-?(.*?)(O|[BI]-[a-z-]+)")
_UNSURE_LEMMAS = ("A", "P", "Y")
"""COMtext.SR has definite adjectives, abbreviations spelt out, and sav for sve."""
_SET_HR_ROWS = (range(3757), range(8591, 8691))
"""Where hr500k's CSV has translations of the Serbian treebank."""


def read_part(part: Sentences, lang: str) -> list[Sentence]:
    is_text = part.format in ("lines", "paragraphs")
    sentences = _read_text(part, lang) if is_text else list(_READERS[part.format](part))
    sentences = list(map(_without_handles, sentences))
    if part.entities:
        sentences = list(_join_entities(sentences, part))
    return take_sample(part.select(sentences, _read_ids(part)), part.sample)


def read_paragraphs(part: Sentences) -> list[str]:
    """Those of a corpus of questions and answers, of JSONL, or of a file of lines."""
    if part.path.suffix == ".json":
        articles = json.loads(part.path.read_bytes())["data"]
        return [paragraph["context"] for article in articles for paragraph in article["paragraphs"]]
    if part.path.suffix == ".jsonl":
        return [record["text"] for record in read_json_lines(part.path, ["text"])]
    return [line.text.strip() for line in read_lines(part.path)]


def name_paragraph(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def with_entities(sentence: Sentence, spans: Sequence[TagSpan]) -> Sentence:
    morphemes = list_morphemes(sentence)
    pairs = zip(morphemes, spans_to_tags(spans, len(morphemes)), strict=True)
    return with_morphemes(sentence, (morpheme._replace(ent_tag=tag) for morpheme, tag in pairs))


def _without_handles(sentence: Sentence) -> Sentence:
    """ReLDI labels them as people. They are addresses, and no names to list in an index."""
    morphemes = list_morphemes(sentence)
    is_handle = [m.form.startswith("@") and m.ent_tag.startswith("S") for m in morphemes]
    pairs = zip(morphemes, is_handle, strict=True)
    return with_morphemes(sentence, (m._replace(ent_tag="O") if own else m for m, own in pairs))


def _read_text(part: Sentences, lang: str) -> list[Sentence]:
    docs = make_blank(lang).pipe(" ".join(text.split()) for text in read_paragraphs(part))
    spans = (span for doc in docs for span in split_sentences(doc))
    groups = filter(None, map(word_tokens, spans))
    return [[Word(t.text, (), bool(t.whitespace_)) for t in tokens] for tokens in groups]


def _read_conllu(part: Sentences) -> Iterator[Sentence]:
    for sentence in map(read_sentence, read_conllu(part.path)):
        morphemes = list_morphemes(sentence)
        yield with_morphemes(sentence, (m._replace(ent_tag=_rename(m.ent_tag)) for m in morphemes))


def _read_columns(part: Sentences) -> Iterator[Sentence]:
    for doc in read_columns(part.path, tag_column=part.tag_column):
        spans = [TagSpan(span.start, span.end, span.label_) for span in doc.ents]
        words = [Word(t.text, (Morpheme(t.text),), bool(t.whitespace_)) for t in doc]
        yield with_entities(words, spans)


def _read_reldi(part: Sentences) -> Iterator[Sentence]:
    """Its header runs into the first row, and each row's features into its entity tag.

    A sentence is left out if one token is two words, as nemogu is.
    """
    for rows in _read_rows(part, 7):
        if any(" " in column for row in rows for column in row[1:]):
            continue
        morphemes = []
        for *_, form, _, lemma, pos, tag, last in rows:
            feats, entity = (
                found.groups() if (found := _RELDI_FEATURES.fullmatch(last)) else ("", "O")
            )
            morphemes.append(Morpheme(form, lemma, pos, tag, feats, ent_tag=entity))
        yield _from_iob(morphemes)


def _read_comtext(part: Sentences) -> Iterator[Sentence]:
    """Its entities are of other kinds, and so ours are unknown."""
    for rows in _read_rows(part, 4):
        words = (
            (form, "" if tag.startswith(_UNSURE_LEMMAS) else lemma, tag)
            for _, form, lemma, tag, *_ in rows
        )
        yield [Word(form, (Morpheme(form, lemma, tag=tag),)) for form, lemma, tag in words]


def _read_csv(part: Sentences) -> Iterator[Sentence]:
    with part.path.open(encoding="utf-8", newline="") as file:
        for number, row in enumerate(csv.DictReader(file)):
            forms, tags = row["sentence"].split(), row["ner"].split()
            if len(forms) == len(tags) and not any(number in rows for rows in _SET_HR_ROWS):
                pairs = zip(forms, tags, strict=True)
                yield _from_iob(
                    [Morpheme(form, ent_tag=tag[:2] + tag[2:].lower()) for form, tag in pairs]
                )


def _read_offsets(part: Sentences) -> Iterator[Sentence]:
    """data/README.md has the format."""
    texts = {name_paragraph(text): text for own in part.texts for text in read_paragraphs(own)}
    choices = [line.text.split("\t") for line in read_lines(DATA / "he-tags.tsv")]
    for record in read_json_lines(part.path):
        if record["paragraph"] not in texts:
            raise MrlError(f"{part.path} points into a paragraph that none of its texts has.")
        text, at, sentence, number = texts[record["paragraph"]], record["start"], [], 0
        columns = zip(*(record[key].split() for key in ("tags", "heads", "relations")), strict=True)
        for lengths, gap in re.findall(r"([\d+]+)([ ,]?)", record["segments"]):
            ends, morphemes = list(accumulate(map(int, lengths.split("+")), initial=at)), []
            for (start, end), (choice, head, dep) in zip(pairwise(ends), columns, strict=False):
                (pos, feats), number = choices[int(choice)], number + 1
                tags = pos, pos, feats.strip("_")
                morphemes.append(Morpheme(text[start:end], "", *tags, int(head), dep, id=number))
            sentence.append(Word(text[at : ends[-1]], tuple(morphemes), gap == " "))
            at = ends[-1] + (gap == " ")
        yield with_entities(sentence, list(map(TagSpan._make, record["entities"])))


def _read_rows(part: Sentences, n_columns: int) -> Iterator[list[list[str]]]:
    for block in read_blocks(part.path):
        rows = [line.text.split("\t") for line in block if "\t" in line.text]
        if min(map(len, rows), default=0) < n_columns:
            raise FormatError(part.path, block[0].number, f"expected {n_columns} columns.")
        yield rows


def _from_iob(morphemes: Sequence[Morpheme]) -> Sentence:
    tags = [_rename(to_biose(morpheme.ent_tag) or "O") for morpheme in morphemes]
    return with_entities([Word(m.form, (m,)) for m in morphemes], tags_to_spans(tags))


def _rename(tag: str) -> str:
    """In IAHLT's treebanks, MISC is a label of its own. ReLDI writes it in lower case."""
    return tag[:2] + _LABELS.get(tag[2:], tag[2:])


def _join_entities(sentences: Sequence[Sentence], part: Sentences) -> Iterator[Sentence]:
    other = Sentences(file=part.entities, format="columns", tag_column=part.tag_column)
    if other.path.suffix == ".jsonl":
        labels, vocab = {r.text: r.labels for r in read_offsets(other.path)}, neutral_vocab()
        for doc in (make_doc(vocab, sentence) for sentence in sentences):
            doc._.morpheme_ents = labels[doc.text]
            yield read_sentence(doc)
        return
    for sentence, labelled in zip(sentences, _read_columns(other), strict=True):
        if [word.text for word in sentence] != [word.text for word in labelled]:
            raise MrlError(f"{other.path} has other words than {part.path} at {sentence[0].text}.")
        yield with_entities(sentence, tags_to_spans([m.ent_tag for m in list_morphemes(labelled)]))


def _read_ids(part: Sentences) -> Iterator[str]:
    for block in read_blocks(part.path):
        comments = (comment_value(line.text, "sent_id") for line in block)
        if (name := next(filter(None, comments), None)) is None:
            raise FormatError(part.path, block[0].number, "`leave_out` needs a sent_id.")
        yield name


_READERS: dict[str, Callable[[Sentences], Iterator[Sentence]]] = {
    "conllu": _read_conllu,
    "docbin": lambda part: read_parsed_docbin(part.path),
    "columns": _read_columns,
    "reldi": _read_reldi,
    "comtext": _read_comtext,
    "csv": _read_csv,
    "offsets": _read_offsets,
}
