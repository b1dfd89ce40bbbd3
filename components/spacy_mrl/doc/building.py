"""Make a Doc from ready tokens."""

from collections.abc import Sequence

from spacy.lang.xx import MultiLanguage
from spacy.tokens import Doc
from spacy.vocab import Vocab, create_vocab

from .noun_chunks import offer_noun_chunks
from .words import mark_as_word


def neutral_vocab(lang: str = "xx") -> Vocab:
    """A vocabulary with lexical attributes, such as `is_punct`, but no language's own rules."""
    offer_noun_chunks(vocab := create_vocab(lang, MultiLanguage.Defaults))
    return vocab


def build_doc(vocab: Vocab, words: Sequence[str], gaps: Sequence[str]) -> Doc:
    """One sentence. `gaps` is the white space before the first word and after every word."""
    tokens, spaces = lay_out(words, gaps)
    doc = Doc(vocab, words=tokens, spaces=spaces, sent_starts=[i == 0 for i in range(len(tokens))])
    position = 1 if gaps[0] else 0
    for gap in gaps[1:]:
        mark_as_word(doc[position])
        position += 1 if gap in ("", " ") else 2
    return doc


def lay_out(words: Sequence[str], gaps: Sequence[str]) -> tuple[list[str], list[bool]]:
    """The `words` and `spaces` of a Doc. What a gap holds past one space is a token of its own."""
    tokens = [_gap_token(gaps[0])] if gaps[0] else []
    for word, gap in zip(words, gaps[1:], strict=True):
        tokens.append((word, gap.startswith(" ")))
        if rest := gap.removeprefix(" "):
            tokens.append(_gap_token(rest))
    return [text for text, _ in tokens], [space for _, space in tokens]


def _gap_token(gap: str) -> tuple[str, bool]:
    return (gap[:-1], True) if gap.endswith(" ") and not gap.isspace() else (gap, False)
