"""The aligned metric: the CoNLL 2018 script, as `udtools` ships it."""

import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import compress, count
from typing import Any

from spacy.scorer import PRFScore
from spacy.tokens import Doc, Token
from spacy.training import Example

from ..doc.morpheme import Morpheme, head_positions
from ..doc.token_view import analyses
from ..doc.words import letters, word_tokens
from ..errors import MrlError

_Analysed = Sequence[tuple[Token, Sequence[Morpheme]]]
_Speller = Callable[[Token], str]

_METRICS = ("Tokens", "Words", "UPOS", "XPOS", "UFeats", "AllTags", "Lemmas")
_TREE_METRICS = ("UAS", "LAS")


def score_aligned(examples: Sequence[Example]) -> dict[str, float | None]:
    scores, has_arcs = _evaluate(examples)
    scored = _METRICS + _TREE_METRICS if has_arcs else _METRICS
    return {
        f"aligned_{name.lower()}_f": scores[name].f1 if scores and name in scored else None
        for name in _METRICS + _TREE_METRICS
    }


def count_aligned(examples: Sequence[Example]) -> dict[str, PRFScore]:
    scores, _ = _evaluate(examples)
    return {
        f"aligned_{name.lower()}": PRFScore(
            tp=score.correct,
            fp=score.system_total - score.correct,
            fn=score.gold_total - score.correct,
        )
        for name, score in scores.items()
        if name in _METRICS + _TREE_METRICS
    }


def _evaluate(examples: Sequence[Example]) -> tuple[dict[str, Any], bool]:
    """The script's scores, and whether both sides have trees."""
    from udtools import udeval

    # A treebank may count a direction mark as a word. It is scored only if both sides have it.
    is_shared = all(_spell_out(eg.reference) == _spell_out(eg.predicted) for eg in examples)
    spell = _letters_or_marks if is_shared else letters

    def load(docs: Iterable[Doc]) -> tuple[Any, bool]:
        analysed = list(map(analyses, docs))
        lines = (line + "\n" for words in analysed for line in _lines(words, spell))
        loaded = udeval.load_conllu(io.StringIO("".join(lines)), "", {})
        return loaded, _attach(loaded.words, analysed, spell)

    try:
        gold, has_gold_arcs = load(example.reference for example in examples)
        predicted, has_arcs = load(example.predicted for example in examples)
        scores = udeval.evaluate(gold, predicted) if gold.words else {}
    except udeval.UDError as error:
        raise MrlError(f"Can't align the predictions with the gold text: {error}") from None
    return scores, has_gold_arcs and has_arcs


def _letters_or_marks(token: Token) -> str:
    return letters(token) or "".join(token.text.split())


def _spell_out(doc: Doc) -> str:
    return "".join(map(_letters_or_marks, word_tokens(doc)))


def _attach(words: Sequence[Any], analysed: Iterable[_Analysed], spell: _Speller) -> bool:
    """Give the script's words their real heads, broken trees too. Returns whether any has one."""
    first, has_arcs = 0, False
    for tokens in analysed:
        morphemes = [morpheme for _, analysis in tokens for morpheme in analysis]
        is_seen = [bool(spell(token)) for token, analysis in tokens for _ in analysis]
        seen = dict(
            zip(compress(count(), is_seen), words[first : first + sum(is_seen)], strict=True)
        )
        for i, head in compress(enumerate(head_positions(morphemes)), is_seen):
            # A word without a head is its own, which no parser's can match.
            at = i if head is None else head
            seen[i].parent = None if at == -1 else seen.get(at, seen[i])
            has_arcs |= head is not None
        first += len(seen)
    return has_arcs


def _lines(tokens: _Analysed, spell: _Speller) -> Iterator[str]:
    """A Doc as one sentence with a flat tree: the script refuses a missing or a broken tree."""
    number = 0
    for token, morphemes in tokens:
        if not (text := spell(token)):
            continue
        if len(morphemes) > 1:
            yield "\t".join([f"{number + 1}-{number + len(morphemes)}", text, *"________"])
        for m in morphemes:
            number += 1
            form = m.form if len(morphemes) > 1 else text
            values = form, m.lemma, m.pos, m.tag, m.feats, "0" if number == 1 else "1", m.dep
            yield "\t".join([str(number), *(" ".join(v.split()) or "_" for v in values), "_", "_"])
    if number:
        yield ""
