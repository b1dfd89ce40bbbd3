"""Normalise text for a model, and map offsets back. The Doc's own text never changes."""

import hashlib
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

import regex
import yaml

from ..characters import INVISIBLE, Normalised
from ..errors import check_format
from ..lang.serbian.alphabet import lookup_form, to_latin
from ..lang.serbian.truecasing import restore_case
from ..word_caches import word_cache

FORMAT_VERSION = 2

EMOJI = (
    r"\p{Regional_Indicator}{2}|[0-9\#*]\ufe0f?\u20e3|\p{Extended_Pictographic}"
    r"(?:[\ufe0e\ufe0f\p{Emoji_Modifier}\U000e0020-\U000e007f]|\u200d\p{Extended_Pictographic})*"
)

_DATA = yaml.safe_load((Path(__file__).parent / "data" / "normalisation.yml").read_text("utf-8"))
_UNSEEN = rf"[[{INVISIBLE}]--[\s\p{{Cc}}]]"
_MARK = rf"[\p{{M}}{_UNSEEN}]"
_APOSTROPHES = "['׳’]{2}"
# What stays as it is; two apostrophes typed for a quotation mark; or a letter with its marks.
_CLUSTER = regex.compile(rf"(?V1)({EMOJI}|[\s\p{{Cc}}])|{_APOSTROPHES}(?!['׳’])|.{_MARK}*")
_IS_MARK, _HAS_APOSTROPHES = (
    regex.compile(f"(?V1){_MARK}").match,
    regex.compile(_APOSTROPHES).search,
)
_OPTIONAL = rf"[{_UNSEEN}{_DATA['dropped']}]"
_DROPPED = regex.compile(f"(?V1){_OPTIONAL}")
_NOT_SPELLING = regex.compile(rf"(?V1)[^\p{{L}}\p{{N}}\p{{M}}]|{_OPTIONAL}")
_STYLED = regex.compile(f"[{_DATA['styled']}]")
_TRANSLITERATORS: dict[str, Callable[[str], str]] = {"sr": to_latin}
_TRUECASERS = {"sr": restore_case}
# A treebank that has a character in one of this many words means it, as Persian does its joiners.
_COMMON = 1000


class Normaliser:
    """Drops points and invisible marks, and gives letters and punctuation their plainest form.

    The characters of `keep` stay as they are.
    """

    def __init__(self, lang: str = "", keep: str = "") -> None:
        self.lang = lang
        self._keep = frozenset(keep)
        forms = _DATA["plain"] | _DATA["languages"].get(lang, {})
        plain = {char: form for form, chars in forms.items() for char in chars if char not in keep}
        self._plain = str.maketrans(plain)
        transliterate = _TRANSLITERATORS.get(lang)
        keeps_script = transliterate and transliterate(keep) != keep
        self._transliterate = None if keeps_script else transliterate
        self._normalise_cluster = lru_cache(2**12)(self._normalise_cluster)  # type: ignore[method-assign]
        self._stays = lru_cache(2**12)(self._stays)  # type: ignore[method-assign]
        self.word = word_cache(self.word)  # type: ignore[method-assign]

    def word(self, text: str) -> str:
        """A word that would be left with nothing is read as it is."""
        return self.align(text).text or text

    def align(self, text: str) -> Normalised:
        is_plain = all(map(self._stays, set(text))) and not _HAS_APOSTROPHES(text)
        if is_plain and not (self._transliterate and self._transliterate(text) != text):
            return Normalised(text, range(len(text) + 1))
        clusters = list(_CLUSTER.finditer(text))
        parts = [found[1] or self._normalise_cluster(found[0]) for found in clusters]
        if self._transliterate:
            parts = _by_parts(self._transliterate, parts)
        starts = [found.start() for found, part in zip(clusters, parts, strict=True) for _ in part]
        return Normalised("".join(parts), [*starts, len(text)])

    def _stays(self, char: str) -> bool:
        return not _IS_MARK(char) and self._normalise_cluster(char) == char

    def _normalise_cluster(self, cluster: str) -> str:
        cluster = _STYLED.sub(lambda found: self._unless_kept(found, _unstyle(found[0])), cluster)
        cluster = _DROPPED.sub(lambda found: self._unless_kept(found, ""), cluster)
        if self._keep.isdisjoint(cluster):
            cluster = unicodedata.normalize("NFC", cluster)
        cluster = cluster.translate(self._plain)
        return '"' if cluster == "''" and "'" not in self._keep else cluster

    def _unless_kept(self, found: regex.Match[str], replacement: str) -> str:
        return found[0] if found[0] in self._keep else replacement


class _AsWritten(Normaliser):
    def align(self, text: str) -> Normalised:
        return Normalised(text, range(len(text) + 1))


def describe_normalisation(lang: str, keep: str = "") -> dict[str, Any]:
    """What a trained component saves, so that it goes on reading text as it learnt to."""
    return {"format": FORMAT_VERSION, "lang": lang, "keep": keep}


def load_normaliser(saved: dict[str, Any] | None) -> Normaliser:
    """With nothing saved, text is read as it is written."""
    if saved is None:
        return _shared(_AsWritten, "", "")
    check_format("This component's normalisation", saved["format"], FORMAT_VERSION)
    return shared_normaliser(saved["lang"], saved["keep"])


def load_truecaser(saved: dict[str, Any] | None) -> Callable[[Sequence[str]], tuple[str, ...]]:
    """Gives a sentence's words as an encoder is to read them. Format 1 has no truecasing."""
    return _TRUECASERS.get(saved["lang"], tuple) if saved and saved["format"] > 1 else tuple


def shared_normaliser(lang: str = "", keep: str = "") -> Normaliser:
    return _shared(Normaliser, lang, keep)


def common_marks(lang: str, words: Collection[str]) -> str:
    """The characters that normalisation would change, but that this corpus often has."""
    normaliser = shared_normaliser(lang)
    counts: Counter[str] = Counter()
    for word in words:
        if (normalised := normaliser.word(word)) != word:
            counts.update(set(word) - set(normalised))
    return "".join(sorted(char for char, n in counts.items() if n * _COMMON >= len(words)))


def sentence_key(text: str) -> bytes:
    """The same for sentences that differ only in script, case, points, spacing or punctuation."""
    letters = _NOT_SPELLING.sub("", lookup_form(text))
    return hashlib.blake2b(letters.encode(), digest_size=16).digest()


@cache
def _shared(kind: type[Normaliser], lang: str, keep: str) -> Normaliser:
    return kind(lang, keep)


def _unstyle(char: str) -> str:
    return unicodedata.normalize("NFKC", char).replace(" ", "")


def _by_parts(transliterate: Callable[[str], str], parts: list[str]) -> list[str]:
    """Capitals and look-alikes depend on the whole word, but no part's length does."""
    text = "".join(parts)
    if (whole := transliterate(text)) == text:
        return parts
    lengths = {part: len(transliterate(part)) for part in set(parts)}
    bounds = accumulate((lengths[part] for part in parts), initial=0)
    return [unicodedata.normalize("NFC", whole[start:end]) for start, end in pairwise(bounds)]
