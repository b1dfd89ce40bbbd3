"""List the Serbian words and pairs whose usual capitals the lexicon would get wrong."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise

import regex

from spacy_mrl.files import write_text
from spacy_mrl.lang.serbian.truecasing import USUAL_CASE, guess_case

_MIN_COUNT = 3
_WORD = regex.compile(r"\w+(?:-\w+)*|\S")
_HEADER = "# Written by scripts/sentence_model/capitals.py, from its openly licensed corpora.\n"


def write_usual_case(sentences: Iterable[str]) -> None:
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for words in (_WORD.findall(text)[1:] for text in sentences if not text.isupper()):
        for text in (*words, *map(" ".join, pairwise(words))):
            spellings[text.lower()][text] += all(word[0].isalpha() for word in text.split())
    usual: dict[str, str] = {}
    for key in sorted(spellings, key=lambda key: (" " in key, key)):
        text, count = spellings[key].most_common(1)[0]
        if count >= _MIN_COUNT and text.split() != [
            usual.get(w) or guess_case(w) for w in key.split()
        ]:
            usual[key] = text
    write_text(USUAL_CASE, _HEADER + "".join(f"{text}\n" for text in usual.values()))
