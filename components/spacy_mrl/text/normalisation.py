"""Normalise text for a model, and map offsets back. The Doc's own text never changes."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

import regex
import yaml

from ..characters import INVISIBLE, Normalised
from ..errors import check_format
from ..lang.hebrew.full_spelling import spell_in_full
from ..lang.serbian.alphabet import find_digraphs, lookup_form, to_latin
from ..lang.serbian.truecasing import restore_case
from ..word_caches import word_cache

FORMAT_VERSION = 3

EMOJI = (
    r"\p{Regional_Indicator}{2}|[0-9\#*]\ufe0f?\u20e3|\p{Extended_Pictographic}"
    r"(?:[\ufe0e\ufe0f\p{Emoji_Modifier}\U000e0020-\U000e007f]|\u200d\p{Extended_Pictographic})*"
)

_SOURCE = Path(__file__).parent / "data" / "normalisation.yml"
_DATA = yaml.load(_SOURCE.read_bytes(), yaml.CSafeLoader)
_PLAIN = "A-Za-zčćđšžČĆĐŠŽа-ик-шђјљњћџА-ИК-ШЂЈЉЊЋЏא-ת0-9 ,."
is_plain = re.compile(f"[{_PLAIN}]+").fullmatch
"""A quick test that most words pass, and none that normalisation changes but for its script."""
_UNSEEN = rf"[[{INVISIBLE}]--[\s\p{{Cc}}]]"
_MARK = rf"[\p{{M}}{_UNSEEN}]"
# Passing over what stays as it is: two apostrophes for a quotation mark, or a letter and its marks.
_CLUSTER = regex.compile(
    rf"(?V1)(?:[{_PLAIN}]+(?!{_MARK})|{EMOJI}|[\s\p{{Cc}}])(*SKIP)(*FAIL)"
    rf"|['׳’]{{2}}(?!['׳’])|.{_MARK}*"
)
_OPTIONAL = rf"[{_UNSEEN}{_DATA['dropped']}]"
_DROPPED = regex.compile(f"(?V1){_OPTIONAL}")
_NOT_SPELLING = regex.compile(rf"(?V1)[^\p{{L}}\p{{N}}\p{{M}}]|{_OPTIONAL}")
_STYLED = regex.compile(f"[{_DATA['styled']}]")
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
        self._transliterates = lang == "sr" and to_latin(keep) == keep
        self._normalise_cluster = lru_cache(2**12)(self._normalise_cluster)  # type: ignore[method-assign]
        self.word = word_cache(self.word)  # type: ignore[method-assign]

    def word(self, text: str) -> str:
        """A word that would be left with nothing is read as it is."""
        if is_plain(text):
            return to_latin(text) if self._transliterates else text
        return self.align(text).text or text

    def align(self, text: str) -> Normalised:
        plain = _change_clusters(Normalised(text, range(len(text) + 1)), self._normalise_cluster)
        return _transliterate(plain) if self._transliterates else plain

    def _normalise_cluster(self, cluster: str) -> str:
        cluster = _STYLED.sub(lambda found: self._unless_kept(found, _unstyle(found[0])), cluster)
        cluster = _DROPPED.sub(lambda found: self._unless_kept(found, ""), cluster)
        if self._keep.isdisjoint(cluster):
            cluster = unicodedata.normalize("NFC", cluster)
        cluster = cluster.translate(self._plain)
        return '"' if cluster == "''" and "'" not in self._keep else cluster

    def _unless_kept(self, found: regex.Match[str], replacement: str) -> str:
        return found[0] if found[0] in self._keep else replacement


class _InFullSpelling(Normaliser):
    def align(self, text: str) -> Normalised:
        return _change_clusters(spell_in_full(text), self._normalise_cluster)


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
    # A corpus that is itself pointed keeps its points, and its spelling with them.
    has_points = any(map(unicodedata.combining, saved["keep"]))
    if saved["lang"] == "he" and saved["format"] > 2 and not has_points:
        return _shared(_InFullSpelling, "he", saved["keep"])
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


def _change_clusters(source: Normalised, change: Callable[[str], str]) -> Normalised:
    """All that comes of a cluster has the offset of its start."""
    (text, old), parts, offsets, done = source, list[str](), list[int](), 0
    for found in _CLUSTER.finditer(text):
        part = change(cluster := found[0])
        if part != cluster or len(part) > 1:
            start = found.start()
            parts += text[done:start], part
            offsets += old[done:start]
            offsets += [old[start]] * len(part)
            done = found.end()
    return Normalised("".join(parts) + text[done:], [*offsets, *old[done:]]) if parts else source


def _transliterate(source: Normalised) -> Normalised:
    (text, old), offsets, done = source, list[int](), 0
    if (latin := to_latin(text)) == text:
        return source
    for place in find_digraphs(text):
        offsets += old[done : place + 1]
        done = place
    found = Normalised(latin, [*offsets, *old[done:]])
    if unicodedata.is_normalized("NFC", latin):
        return found
    return _change_clusters(found, partial(unicodedata.normalize, "NFC"))
