"""Cut a Doc into the sentence-like stretches that the networks read."""

from collections.abc import Iterator

from spacy.tokens import Doc

Passage = tuple[str, ...]

MAX_WORDS = 400

_STOPS = frozenset(".!?…؟。।")
_CLOSERS = frozenset("\"'”’»)]")


def split_passages(doc: Doc) -> Iterator[Passage]:
    """The Doc's words, cut at clear sentence ends and blank lines.

    `doc.sents` is left out of it, so the analysis is the same whatever else the pipeline holds.
    A missed cut only gives a network more context, so doubtful stops are not cut at.
    """
    passage: list[str] = []
    for token in doc:
        if token.text.isspace():
            is_end = token.text.count("\n") > 1 or _ends_sentence(passage)
        else:
            passage.append(token.text)
            is_end = len(passage) == MAX_WORDS
            is_end |= bool(token.whitespace_) and _ends_sentence(passage)
        if is_end and passage:
            yield tuple(passage)
            passage = []
    if passage:
        yield tuple(passage)


def _ends_sentence(passage: list[str]) -> bool:
    last = passage[-4:]
    while last and last[-1] in _CLOSERS:
        last.pop()
    if len(last) < 2 or not _STOPS.issuperset(last[-1]):
        return False
    # A full stop also follows initials, short titles and ordinal numbers.
    word = last[-2]
    is_doubtful = len(word) < 3 or word.isdigit() or (len(word) < 5 and word.istitle())
    return last[-1] != "." or not is_doubtful
