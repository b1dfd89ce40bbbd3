"""Find the text among a record's fields, under whatever name its project gave it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from ...errors import FormatError
from ..json_lines import take_text
from .records import Mention, Record

_USUAL_KEYS = ("content", "data", "text")
_OTHER_KEYS = ("id", "answer", "annotation_approver")


class TextFinder:
    """The field that a file's labels quote is the text of its unlabelled records too."""

    def __init__(self, path: str | Path, records: Iterable[Record]) -> None:
        self._path = path
        self._quoted: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for record in records:
            texts = _list_texts(record)
            for mention in _list_mentions(record):
                self._quoted[mention.target].update(
                    key for key, text in texts.items() if _is_near(mention, text)
                )

    def find(self, record: Record, target: str | None) -> str:
        """The text of a target's labels or, for None, that of most labels."""
        texts = _list_texts(record)
        counts = self._quoted.values() if target is None else [self._quoted[target]]
        mentions = [own for own in _list_mentions(record) if own.target == target]

        def weigh(key: str) -> tuple[int, bool, int, bool]:
            usual = _USUAL_KEYS.index(key.lower()) if key.lower() in _USUAL_KEYS else -1
            n_quoted = sum(own[key] for own in counts)
            return n_quoted, key == target, usual, _has_room(mentions, texts[key])

        weights = {key: weigh(key) for key in texts}
        best = [key for key in texts if weights[key] == max(weights.values())]
        if len({texts[key] for key in best}) != 1:
            keys = " or ".join(map(repr, best))
            cause = f"the text may be {keys}" if best else "this object has no text"
            raise FormatError(self._path, record.line, f"{cause}. Put it under the key 'text'.")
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


def _is_near(mention: Mention, text: str) -> bool:
    """Whether the quote is there, in whichever unit the offsets are."""
    words = (mention.quote or "").replace("\\n", " ").split()
    margin = 16 + mention.start // 8
    around = text[max(mention.start - margin, 0) : mention.end + margin]
    return bool(words) and all(word in around for word in words) and _has_room([mention], text)


def _has_room(mentions: Sequence[Mention], text: str) -> bool:
    """A text has at most two units for each of its characters."""
    longest = 2 * len(text) if max(text, default="") > "\uffff" else len(text)
    return all(mention.end <= longest + 1 for mention in mentions)
