"""Gather unlabelled sentences, with those of every dev and test split kept out."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from wasabi import msg

from ....errors import stop
from ....files import list_files, replacing
from ....formats.docbin import read_docbin
from ....formats.documents import TextReader
from ....formats.kinds import InputFormat
from ....formats.seen import remembering
from ....text.normalisation import sentence_key
from ....text.sentences import split_sentences
from ....text.tokenizer import make_blank
from ...results.records import Record
from ..project import CORPORA
from ..steps import Step
from ..variables import Stage
from .assets import FetchAsset
from .convert import ConvertCorpus, describe_counts


class TextCounts(Record):
    sentences: int
    words: int
    duplicates: int
    held_out: int


@dataclass(eq=False)
class GatherText(Step[TextCounts]):
    """Writes a sentence a line, from the training splits of `corpora` and from `files`."""

    earliest_stage = Stage.CONVERT

    lang: str
    corpora: list[ConvertCorpus]
    assets: list[FetchAsset]
    files: list[Path]

    @property
    def outputs(self) -> list[Path]:
        return [CORPORA / f"{self.name}.txt"]

    def work(self) -> TextCounts:
        nlp = make_blank(self.lang)
        # Corpora cut sentences in different places, so both a text and its parts are known.
        held_out = {
            sentence_key(text)
            for doc in chain(self._read_split(nlp, "dev"), self._read_split(nlp, "test"))
            for text in (doc.text, *_sentences(doc))
        }
        docs = chain(self._read_split(nlp, "train"), self._read_files(nlp))
        counts = TextCounts(sentences=0, words=0, duplicates=0, held_out=0)
        with (
            remembering() as is_new,
            replacing(self.outputs[0]) as partial,
            partial.open("w", encoding="utf-8") as file,
        ):
            for text in chain.from_iterable(map(_sentences, docs)):
                if (key := sentence_key(text)) in held_out:
                    counts.held_out += 1
                elif not is_new(key):
                    counts.duplicates += 1
                else:
                    counts.sentences += 1
                    counts.words += len(text.split())
                    print(text, file=file)
        msg.text(describe_counts(counts))
        return counts

    def _read_split(self, nlp: Language, split: str) -> Iterator[Doc]:
        for corpus in self.corpora:
            yield from (
                nlp.make_doc(doc.text) for doc in read_docbin(corpus.path(split), nlp.vocab)
            )

    def _read_files(self, nlp: Language) -> Iterator[Doc]:
        for name in list_files(map(str, self.files), stop):
            for document in TextReader().documents(name):
                is_wrapped = document.form == InputFormat.TEXT
                texts = [document.text] if is_wrapped else document.text.splitlines()
                yield from map(nlp.make_doc, texts)


def _sentences(doc: Doc) -> list[str]:
    return list(filter(None, (" ".join(span.text.split()) for span in split_sentences(doc))))
