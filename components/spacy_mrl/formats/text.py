"""Make a Doc from ready tokens."""

from collections.abc import Sequence

from spacy.lang.xx import MultiLanguage
from spacy.tokens import Doc
from spacy.vocab import Vocab, create_vocab


def neutral_vocab() -> Vocab:
    """A vocabulary with lexical attributes, such as `is_punct`, but no particular language."""
    return create_vocab(MultiLanguage.lang, MultiLanguage.Defaults)


def build_doc(vocab: Vocab, words: Sequence[str], gaps: Sequence[str]) -> Doc:
    """One sentence. `gaps` is the white space before the first word and after every word."""
    tokens = [(gaps[0], False)] if gaps[0] else []
    for word, gap in zip(words, gaps[1:], strict=True):
        tokens.append((word, gap.startswith(" ")))
        if rest := gap.removeprefix(" "):
            tokens.append((rest, False))
    return Doc(
        vocab,
        words=[text for text, _ in tokens],
        spaces=[space for _, space in tokens],
        sent_starts=[i == 0 for i in range(len(tokens))],
    )
