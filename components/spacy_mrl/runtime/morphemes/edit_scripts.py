"""Edit scripts: rules, learnt from a treebank, that rewrite a word as one or more forms."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...characters import fold_case
from ...doc.offsets import longest_match

Forms = tuple[str, ...]


class EditScript(NamedTuple):
    """Copy a word's stem into a stem form, change its two ends, and put fixed forms around it."""

    before: Forms = ()
    after: Forms = ()
    strip_start: str = ""
    add_start: str = ""
    strip_end: str = ""
    add_end: str = ""
    lower: bool = False

    def apply(self, word: str) -> Forms | None:
        """The forms, or None if the script doesn't fit the word."""
        folded = fold_case(word)
        fits = folded.startswith(self.strip_start) and folded.endswith(self.strip_end)
        return self.apply_fitting(word, folded) if fits else None

    def apply_fitting(self, word: str, folded: str) -> Forms | None:
        """The same, for a word that is known to have the letters that the script strips."""
        before, after, strip_start, add_start, strip_end, add_end, lower = self
        start, end = len(strip_start), len(word) - len(strip_end)
        if start >= end:
            return None
        stem = add_start + (folded if lower else word)[start:end] + add_end
        if folded == word:
            return (*before, stem, *after)
        return (*_copy_case(before, word[:start]), stem, *_copy_case(after, word[end:]))


IDENTITY = EditScript()


def learn_scripts(pairs: Iterable[tuple[str, Forms]]) -> list[EditScript]:
    """The scripts that explain at least two distinct pairs, the most widely useful first.

    Any form of a pair could be its stem. The one whose script explains most other pairs is taken.
    """
    options = [list(derive_scripts(word, forms)) for word, forms in pairs]
    support = Counter(script for scripts in options for script in scripts)
    chosen = Counter(max(scripts, key=support.__getitem__) for scripts in options if scripts)
    general = [script for script, count in chosen.most_common() if count > 1]
    return list(dict.fromkeys([IDENTITY, *general]))


def derive_scripts(word: str, forms: Forms) -> Iterator[EditScript]:
    """The script for each form that could be the stem."""
    folded = fold_case(word)
    for stem, form in enumerate(forms):
        in_word, in_form, size = longest_match(folded, fold_case(form))
        script = EditScript(
            before=tuple(map(fold_case, forms[:stem])),
            after=tuple(map(fold_case, forms[stem + 1 :])),
            strip_start=folded[:in_word],
            add_start=form[:in_form],
            strip_end=folded[in_word + size :],
            add_end=form[in_form + size :],
            lower=word[in_word : in_word + size] != form[in_form : in_form + size],
        )
        if script.apply(word) == forms:
            yield script


def _copy_case(forms: Forms, letters: str) -> Iterator[str]:
    """Forms that stand in the word letter for letter keep its capitals."""
    for form in forms:
        if fold_case(letters).startswith(form):
            form, letters = letters[: len(form)], letters[len(form) :]
        yield form
