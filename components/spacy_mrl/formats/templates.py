"""The masked sentences that the gender probe builds around a name, from a data file."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self

import pydantic

from ..errors import MrlError, check_format
from ..lang.serbian.alphabet import transliterate
from ..lang.serbian.fillers import SLOTS, filler_gender
from ..lang.serbian.resources import DATA
from .name_lists import TYPES, Name
from .yaml_files import Section, read_yaml, validate

FORMAT_VERSION = 1
MASK = "[MASK]"
_FIELD = re.compile(r"\{([^{}]*)\}")

Gender = Literal["Fem", "Masc"]


class Item(NamedTuple):
    text: str
    context: str
    """Either "low" or "high"."""
    group: str
    """The kind of a low-context template, or the case of the name in a high context."""
    slot: str | None = None
    local_gender: str | None = None
    """That of the other person in a high context."""


class Pair(NamedTuple):
    text: str
    feminine: str
    masculine: str


class _Masked(Section):
    text: str

    @pydantic.field_validator("text")
    @classmethod
    def _has_one_mask(cls, text: str) -> str:
        if text.count(MASK) != 1:
            raise ValueError(f"expected one {MASK} in {text!r}")
        return text


class _Template(_Masked):
    slot: str | None = None

    @pydantic.model_validator(mode="before")
    @classmethod
    def _from_text(cls, value: Any) -> Any:
        return {"text": value} if isinstance(value, str) else value


class _PairTemplate(_Masked):
    Fem: str = pydantic.Field(min_length=1)
    Masc: str = pydantic.Field(min_length=1)


class Templates(Section):
    """The content of a templates file. The language "sr" brings Serbian's rules with it."""

    format: int = FORMAT_VERSION
    language: str
    low_context: dict[str, list[_Template]] = {}
    contexts: dict[str, list[str]] = {}
    locals: list[dict[str, str]] = pydantic.Field([{}], min_length=1)
    endings: list[_Template] = []
    pairs: list[_PairTemplate] = []
    words: dict[Gender | Literal["None"], list[str]] = {}
    patterns: dict[Gender, re.Pattern[str]] = {}

    @pydantic.model_validator(mode="after")
    def _check(self) -> Self:
        low = [template for templates in self.low_context.values() for template in templates]
        contexts = [text for texts in self.contexts.values() for text in texts]
        if bool(contexts) != bool(self.endings):
            raise ValueError("`contexts` and `endings` need each other")
        if not low and not contexts:
            raise ValueError("expected templates under `low_context` or `contexts`")
        if not (self.is_serbian or self.words or self.patterns):
            raise ValueError("a language other than sr needs `words` or `patterns` to judge by")
        if any(MASK in text for text in contexts):
            raise ValueError(f"the {MASK} of a high-context item belongs in `endings`")
        if {t.slot for t in low + self.endings} - {None, *(SLOTS if self.is_serbian else ())}:
            raise ValueError(f"a `slot` is one of {', '.join(SLOTS)}, and needs the language sr")
        groups = [*self.low_context, *self.contexts, "all", "low", "high", *TYPES]
        if taken := [group for group in groups if groups.count(group) > 1]:
            raise ValueError(f"{taken[0]} already names another breakdown")
        for template in [*low, *self.pairs]:
            _check_fields(template.text, set())
        shared = set.intersection(*map(set, self.locals))
        for context in contexts:
            for ending in self.endings:
                _check_fields(f"{context} {ending.text}", shared | {"inflected"})
        return self

    @property
    def is_serbian(self) -> bool:
        return self.language == "sr"

    def items(self, name: Name, script: str = "latin") -> list[Item]:
        items = [*self._low_items(name), *self._high_items(name)]
        return [item._replace(text=self._in_script(item.text, script)) for item in items]

    def minimal_pairs(self, name: Name, script: str = "latin") -> list[Pair]:
        pairs = [(_fill(pair.text, name=name.name), pair.Fem, pair.Masc) for pair in self.pairs]
        return [Pair(*(self._in_script(part, script) for part in pair)) for pair in pairs]

    def judge(self, word: str, slot: str | None) -> str | None:
        """The gender of a filler, where `##` marks a wordpiece: the file's lists come first."""
        word = unicodedata.normalize("NFC", word)
        for label, words in self.words.items():
            if word in words:
                return None if label == "None" else label
        for gender, pattern in self.patterns.items():
            if pattern.fullmatch(word):
                return gender
        return filler_gender(word, slot) if self.is_serbian else None

    def _low_items(self, name: Name) -> Iterator[Item]:
        for kind, templates in self.low_context.items():
            for template in templates:
                yield Item(_fill(template.text, name=name.name), "low", kind, template.slot)

    def _high_items(self, name: Name) -> Iterator[Item]:
        for case, contexts in self.contexts.items():
            forms = {"name": name.name}
            if any("{inflected}" in text for text in [*contexts, *(e.text for e in self.endings)]):
                forms["inflected"] = self._inflected(name, case)
            for context in contexts:
                for local in self.locals:
                    for ending in self.endings:
                        text = _fill(f"{context} {ending.text}", **local | forms)
                        yield Item(text, "high", case, ending.slot, local.get("gender"))

    def _inflected(self, name: Name, case: str) -> str:
        if not (self.is_serbian or case == "Nom" or name.given_forms.get(case.lower())):
            raise MrlError(
                f"The templates need {name.name} in the case {case}, and only Serbian is inflected "
                f"by rule. Give the list of names a column called {case}."
            )
        return name.form(case)

    def _in_script(self, text: str, script: str) -> str:
        if not self.is_serbian:
            return text
        return MASK.join(transliterate(part, script) for part in text.split(MASK))


def as_judged(text: str, starts_word: bool) -> str:
    """A filler as `filler_gender` takes it: any model's wordpieces are marked as WordPiece's."""
    return text if starts_word else "##" + text.removeprefix("##")


def load_templates(path: str | Path | None = None, encoding: str | None = None) -> Templates:
    """A YAML file of templates. With no path, those of the Serbian study."""
    path, encoding = (path, encoding) if path else (DATA / "probe.yml", "utf-8")
    return parse_templates(read_yaml(path, encoding), str(path))


def parse_templates(content: Any, source: str) -> Templates:
    if isinstance(content, dict) and isinstance(content.get("format"), int):
        check_format(source, content["format"], FORMAT_VERSION)
    return validate(Templates, content, source)


def _check_fields(text: str, others: set[str]) -> None:
    fields = set(_FIELD.findall(text))
    if unknown := sorted(fields - others - {"name"}):
        raise ValueError(f"nothing fills {{{unknown[0]}}} in {text!r}")
    if not fields & {"name", "inflected"}:
        raise ValueError(f"expected {{name}} in {text!r}")


def _fill(template: str, /, **values: str) -> str:
    return _FIELD.sub(lambda found: values[found[1]], template)
