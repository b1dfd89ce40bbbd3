"""Lay real sentences out as documents, with their ends marked, in the ways that people type."""

import random
import textwrap
from collections.abc import Sequence
from pathlib import Path

import regex

from spacy_mrl.formats.yaml_files import read_yaml
from spacy_mrl.lang.sentence_words import load_sentence_words
from spacy_mrl.text.boundaries.model import normalise

END = "¶"

_SHARED = read_yaml(Path(__file__).with_name("templates.yml"))
_SLOT = regex.compile(r"\{(\w+)\}")
_HAS_END = regex.compile(r"""(?:[.?!]["')\]]*|[-–] [-–])$""")
_PLAIN = regex.compile(r"""(?:\p{L}[\w,"'-]* ){3,}\p{L}+\.""")
_SIZES = (1, 1, 2, 3, 5, 8)
_WRAP_WIDTHS = (*range(40, 60, 3), *range(60, 101))


class DocumentMaker:
    def __init__(self, lang: str, sentences: Sequence[str], seed: int = 0) -> None:
        self._random = random.Random(seed)
        self._real = [normalise(text, lang).text.replace(END, "") for text in sentences]
        self._plain = [text[:-1].split() for text in self._real if _PLAIN.fullmatch(text)]
        listed = load_sentence_words(lang)
        self._templates = listed.templates + _SHARED["templates"]
        inner = [word for words in self._plain for word in words[1:] if word.isalpha()]
        common = [word for word in inner if not word[0].isupper() and len(word) > 3]
        self._lists = {
            "name": [word for word in inner if word.istitle() and len(word) > 2],
            "common": common,
            "clipped": [w[:n] for w in common[::20] for n in (3, 4) if w[n - 1] not in "aeiou"],
            "heading": [text for text in self._real if text[-1].isalpha() and len(text) < 100],
            **listed.classes,
            **listed.others,
            **_SHARED["lists"],
        }

    def make(self) -> str:
        chance = self._random.random
        size, share = self._random.choice(_SIZES), self._random.choice([0, 0, 0.5, 1])
        parts = (
            self._from_template() if chance() < share else self._real_one() for _ in range(size)
        )
        text = regex.sub(" *\n\\s*", "\n", ("\n" if chance() < 0.1 else " ").join(parts)).strip()
        # A footnote follows the stop, and so moves the end.
        text = regex.sub(rf"{END}((?:\[\w+\])+|[²¹³*]+|7(?= ))", rf"\1{END}", text)
        if chance() < 0.08:
            text = text.lower() if chance() < 0.7 else text.upper()
        if chance() < 0.05:  # as ready tokens
            text = regex.sub(rf"(?<=\p{{L}}{{3}}|\))(?=[,:;)]|[.?!]{END})|(?<=\()", " ", text)
        width = self._random.choice(_WRAP_WIDTHS)
        # One long line alone is more often a headline than the start of a wrapped sentence.
        if chance() < (0.25 if len(text) > 2 * width else 0.02):
            lines = (
                textwrap.fill(line, width, break_on_hyphens=False) for line in text.split("\n")
            )
            text = "\n".join(lines)
        return text

    def _real_one(self) -> str:
        text = self._random.choice(self._real)
        if _HAS_END.search(text):
            return text + END
        # Corpora often join a headline to its text, where only a capital shows the place.
        is_joined = text[0].isupper() and text[-1].isalnum() and self._random.random() < 0.6
        return f"\n{text}{END}" + "\n" * (not is_joined)

    def _from_template(self) -> str:
        return _SLOT.sub(lambda slot: self._fill(slot[1]), self._random.choice(self._templates))

    def _fill(self, slot: str) -> str:
        if slot.istitle():
            return self._fill(slot.lower()).capitalize()
        if slot in self._lists:
            return self._random.choice(self._lists[slot]).replace("_", " ")
        words, pick = self._random.choice(self._plain), self._random.randint
        cut = pick(1, len(words) - 1)
        match slot:
            case "items":
                return self._make_items()
            case "marker":
                return self._random.choice(self._make_markers())
            case "number" | "year":
                return str(pick(1, pick(9, 120)) if slot == "number" else pick(1800, 2030))
            case "tail":
                rest = words[cut:]
                return " ".join([rest[0].lower(), *rest[1:]]) + "."
        sizes = {"head": cut, "short": pick(1, 4), "clause": pick(3, 3 * len(words))}
        text = " ".join(words[: sizes.get(slot)]).rstrip(",")
        return f"{text}.{END}" if slot == "sentence" else text

    def _make_markers(self) -> list[str]:
        names = self._random.choice([list("12345"), self._lists["item_letter"]])
        form = self._random.choice(["{}.", "{}.", "{})", "({})", self._fill("bullet")])
        return [form.format(name) for name in names]

    def _make_items(self) -> str:
        end, slot = self._fill("item_end"), self._random.choice(["short", "clause", "head"])
        markers = self._make_markers()[: self._random.randint(2, 5)]
        items = [f"{marker} {self._fill(slot)}" for marker in markers]
        items = list(map(str.lower, items)) if self._random.random() < 0.5 else items
        return f"{end}{END}\n".join(items) + f"{end and '.'}{END}\n"
