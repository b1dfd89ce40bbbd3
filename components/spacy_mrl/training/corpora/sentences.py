"""An annotated sentence as a plain list of words, which is easier to rewrite than a Doc."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, islice
from pathlib import Path
from typing import NamedTuple

from spacy.tokens import Doc
from spacy.vocab import Vocab

from ...doc.building import build_doc, neutral_vocab
from ...doc.morpheme import Analysis, Morpheme
from ...doc.store.showing import show_morphemes
from ...doc.token_morphemes import get_morphemes, place_morphemes
from ...doc.words import word_tokens
from ...formats.docbin import read_docbin


class Word(NamedTuple):
    text: str
    morphemes: Analysis
    space: bool = True


Sentence = list[Word]


def read_sentence(doc: Doc) -> Sentence:
    return [Word(t.text, get_morphemes(t), bool(t.whitespace_)) for t in word_tokens(doc)]


def read_parsed_docbin(path: Path) -> Iterator[Sentence]:
    """A token that has no morphemes, as `spacy convert` leaves it, counts as one."""
    for span in (span for doc in read_docbin(path, neutral_vocab()) for span in doc.sents):
        sentence = []
        for number, t in enumerate(span, 1):
            head, dep = (0, "root") if t.head == t else (t.head.i - span.start + 1, t.dep_)
            whole = Morpheme(t.text, t.lemma_, t.pos_, t.tag_, str(t.morph), head, dep, id=number)
            sentence.append(Word(t.text, get_morphemes(t) or (whole,), bool(t.whitespace_)))
        yield sentence


def make_doc(vocab: Vocab, sentence: Sentence) -> Doc:
    gaps = ["", *(" " * word.space for word in sentence[:-1]), ""]
    doc = build_doc(vocab, [word.text for word in sentence], gaps)
    for token, word in zip(doc, sentence, strict=True):
        place_morphemes(token, word.morphemes)
    show_morphemes(doc)
    return doc


def list_morphemes(sentence: Sentence) -> list[Morpheme]:
    return [morpheme for word in sentence for morpheme in word.morphemes]


def with_morphemes(sentence: Sentence, morphemes: Iterable[Morpheme]) -> Sentence:
    """As many as it had. A word is spelt anew if their forms have changed."""
    given, words = iter(morphemes), []
    for word in sentence:
        own = tuple(islice(given, len(word.morphemes)))
        is_same = _spell(own) == _spell(word.morphemes)
        words.append(Word(word.text if is_same else _spell(own), own, word.space))
    return words


def replace_morphemes(
    sentence: Sentence, start: int, end: int, new: Sequence[Morpheme], head: int = 0
) -> Sentence:
    """Put a word for each of `new` in the place of a run that ends with a word.

    What comes before the run in its first word stays as a prefix. `new[head]` takes the run's
    place in the tree, and the rest depend on it.
    """
    old = list_morphemes(sentence)
    firsts = list(accumulate((len(word.morphemes) for word in sentence), initial=0))
    first, last = max(i for i, at in enumerate(firsts) if at <= start), firsts.index(end)
    words = [Word(morpheme.form, (morpheme,)) for morpheme in new]
    if prefixes := tuple(old[firsts[first] : start]):
        words[0] = Word(_spell((*prefixes, new[0])), (*prefixes, new[0]))
    words[-1] = words[-1]._replace(space=sentence[last - 1].space)

    def move(number: int | None) -> int | None:
        if number is None or number <= start:
            return number
        return start + head + 1 if number <= end else number + len(new) - (end - start)

    top = min(old[start:end], key=lambda morpheme: _count_heads(morpheme, old))
    arcs = [(top.head, top.dep) if i == head else (start + 1, m.dep) for i, m in enumerate(new)]
    placed = [
        m._replace(head=None, dep="") if top.head is None else m._replace(head=at, dep=dep)
        for m, (at, dep) in zip(new, arcs, strict=True)
    ]
    return with_morphemes(
        [*sentence[:first], *words, *sentence[last:]],
        (
            morpheme._replace(id=number, head=move(morpheme.head))
            for number, morpheme in enumerate([*old[:start], *placed, *old[end:]], 1)
        ),
    )


def _count_heads(morpheme: Morpheme, sentence: Sequence[Morpheme]) -> int:
    depth = 0
    while morpheme.head and depth < len(sentence):
        morpheme, depth = sentence[morpheme.head - 1], depth + 1
    return depth


def _spell(morphemes: Sequence[Morpheme]) -> str:
    return "".join(morpheme.form for morpheme in morphemes)
