"""Gather unlabelled sentences, with those of every dev and test split kept out."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wasabi import msg

from ..files import replacing, signature
from .corpora import corpus_path
from .steps import Step

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc


def text_step(
    name: str, lang: str, corpora: Sequence[Step], files: Sequence[Path], assets: Sequence[Step]
) -> Step:
    """Writes a sentence a line, from the training splits of `corpora` and from `files`."""
    output = Path("corpus", f"{name}-text.txt")

    def gather() -> dict[str, Any]:
        import spacy

        from ..formats.docbin import read_docbin
        from ..formats.seen import remembering
        from ..text.normalisation import sentence_key

        config = {"nlp": {"tokenizer": {"@tokenizers": "spacy_mrl.Tokenizer.v1"}}}
        nlp = spacy.blank(lang, config=config)

        def split(name: str) -> Iterator["Doc"]:
            for corpus in corpora:
                for doc in read_docbin(corpus_path(corpus.name, name), nlp.vocab):
                    yield nlp.make_doc(doc.text)

        # Corpora cut sentences in different places, so both a text and its parts are known.
        held_out = {
            sentence_key(text)
            for doc in (*split("dev"), *split("test"))
            for text in (doc.text, *_sentences(doc))
        }
        counts = Counter(sentences=0, words=0, duplicates=0, held_out=0)
        with (
            remembering() as is_new,
            replacing(output) as partial,
            partial.open("w", encoding="utf-8") as file,
        ):
            for source in (split("train"), _read_files(nlp, files)):
                for text in (text for doc in source for text in _sentences(doc)):
                    if (key := sentence_key(text)) in held_out or not is_new(key):
                        counts["held_out" if key in held_out else "duplicates"] += 1
                        continue
                    counts.update(sentences=1, words=len(text.split()))
                    print(text, file=file)
        msg.text(", ".join(f"{key.replace('_', ' ')} {n:,}" for key, n in counts.items()))
        return dict(counts)

    needs = [*corpora, *assets]
    return Step(f"{name}-text", "convert", gather, lambda: signature(*files), needs, [output])


def _read_files(nlp: "Language", paths: Sequence[Path]) -> Iterator["Doc"]:
    from ..errors import stop
    from ..formats.documents import TextReader, list_files
    from ..formats.kinds import InputFormat

    for name in list_files(map(str, paths), stop):
        for document in TextReader().documents(name):
            is_wrapped = document.form == InputFormat.TEXT
            texts = [document.text] if is_wrapped else document.text.splitlines()
            yield from map(nlp.make_doc, texts)


def _sentences(doc: "Doc") -> list[str]:
    from ..text.sentences import split_sentences

    return list(filter(None, (" ".join(span.text.split()) for span in split_sentences(doc))))
