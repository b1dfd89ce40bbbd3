"""Find the text among a record's fields, under whatever name its project gave it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

from ...errors import FormatError
from ..json_lines import take_text
from .records import Mention, Record

_USUAL_KEYS = ("content", "data", "text")
_MARGIN = 64
"""How far from its offsets a quote may lie, if they count another unit."""
_OTHER_KEYS = ("id", "answer", "annotation_approver")
_LINK = re.compile(r"(?:/data/|\w+://)\S+\.txt")


class TextFinder:
    """The field that a file's labels quote is the text of its unlabelled records too."""

    def __init__(self, path: str | Path, records: Iterable[Record]) -> None:
        self._path = path
        self._quoted: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for record in records:
            texts = _list_texts(record)
            for mention in _list_mentions(record):
                for key, text in texts.items():
                    self._quoted[mention.target][key] += _weigh_quote(mention, text)

    def find(self, record: Record, target: str | None) -> str:
        """The text of a target's labels or, for None, that of most labels."""
        texts = _list_texts(record)
        counts = self._quoted.values() if target is None else [self._quoted[target]]
        end = max((own.end for own in _list_mentions(record) if own.target == target), default=0)

        def weigh(key: str) -> tuple[int, bool, int, bool]:
            usual = _USUAL_KEYS.index(key.lower()) if key.lower() in _USUAL_KEYS else -1
            n_units = len(texts[key].encode("utf-16-le", "surrogatepass")) // 2
            return sum(own[key] for own in counts), key == target, usual, end <= n_units

        weights = {key: weigh(key) for key in texts}
        best = [key for key in texts if weights[key] == max(weights.values())]
        if len({texts[key] for key in best}) != 1:
            keys = " or ".join(map(repr, best))
            cause = f"the text may be {keys}" if best else "this object has no text"
            raise FormatError(self._path, record.line, f"{cause}. Put it under the key 'text'.")
        if _LINK.fullmatch(texts[best[0]]):
            cause = f"the export has only a link, {texts[best[0]]}. Put that file's text there."
            raise FormatError(self._path, record.line, cause)
        return take_text(str(self._path), record.line, dict(texts), best[:1])


def _list_texts(record: Record) -> dict[str, str]:
    """A usual key that holds something else is a fault, and no reason to read another."""
    if not isinstance(record.fields.get("text", ""), str):
        return {}
    return {
        key: value
        for key, value in record.fields.items()
        if isinstance(value, str) and key not in _OTHER_KEYS and not key.startswith("_")
    }


def _list_mentions(record: Record) -> list[Mention]:
    return [mention for annotation in record.annotations for mention in annotation.mentions]


def _weigh_quote(mention: Mention, text: str) -> int:
    """2 if the quote is at its offsets, and 1 if it is near them."""
    if not mention.quote:
        return 0
    around = text[max(mention.start - _MARGIN, 0) : mention.end + _MARGIN]
    return 2 if mention.is_quoted_by(text[mention.start : mention.end]) else mention.quote in around
