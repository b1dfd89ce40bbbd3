"""The patterns of `data/tokens.yml`, compiled."""

from functools import cache
from pathlib import Path

import regex
import yaml

from .normalisation import EMOJI

_RULES = yaml.load((Path(__file__).parent / "data" / "tokens.yml").read_bytes(), yaml.CSafeLoader)
_PART = regex.compile(r"(?<!\\p)\{([a-z_]+)\}")
_FLAGS = regex.VERBOSE | regex.DOTALL

LANGUAGES = frozenset(_RULES["languages"])


@cache
def compile_tokens(lang: str) -> tuple[regex.Pattern[str], regex.Pattern[str]]:
    """The pattern of a token or a run of plain words, and that of a token which takes its stop."""
    own = _RULES["languages"][lang]
    parts = _RULES["parts"] | own["parts"]
    choices = [*_RULES["plain"], EMOJI, *_RULES["first"], *own["patterns"], *_RULES["last"]]
    token = rf"(?![\s\p{{Cc}}])(?:{'|'.join(choices)})"
    return _compile(token, parts), _compile(own["takes_stop"], parts)


@cache
def compile_address() -> regex.Pattern[str]:
    return _compile("{address}", _RULES["parts"])


def _compile(pattern: str, parts: dict[str, str]) -> regex.Pattern[str]:
    while _PART.search(pattern):
        pattern = _PART.sub(lambda found: parts[found[1]], pattern)
    return regex.compile(pattern, _FLAGS)
