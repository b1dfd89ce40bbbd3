"""Tell a file's encoding, or admit that it can't be told."""

import codecs
import re

from ..errors import MrlError

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# What a word with letters past ASCII looks like, in the language that used each code page. Hebrew
# has letters that end words only, and Serbian no word of three letters without a vowel or r.
_WORD_SHAPES = {
    "windows-1255": re.compile("(?:[^\\Wךםןףץ\0-\x7f][\u05b0-\u05c7]*)*[א-ת][\u05b0-\u05c7]*"),
    "windows-1251": re.compile("(?=.{1,2}$|.*[аеиоурАЕИОУР])(?:[А-ИК-ШЂЈЉЊЋЏ]+|.?[а-ик-шђјљњћџ]+)"),
    "windows-1250": re.compile("(?=.*[a-zA-Z])(?=.*[čćđšžČĆĐŠŽ])[a-zA-ZčćđšžČĆĐŠŽ]+"),
}
_WORD = re.compile(r"(?:[^\W\d_]|[\u05b0-\u05bd\u05c1\u05c2\u05c7\ufffd])+")
_MIN_SHARE = 0.75
_MIN_LEAD = 0.1
# Western European text has only these of Serbian's code points: è, æ and ð.
_WESTERN_TOO = frozenset("čČćĆđĐ")


def check_encoding(name: str) -> str:
    try:
        "".encode(name)
    except LookupError:
        raise MrlError(f"Unknown encoding {name!r}: expected one such as windows-1250.") from None
    return name


def marked_encoding(start: bytes) -> str | None:
    """The Unicode encoding that a byte order mark shows, or the zero bytes of unmarked UTF-16."""
    for mark, encoding in _MARKS.items():
        if start.startswith(mark):
            return encoding
    for encoding, high_bytes in (("utf-16-le", start[1::2]), ("utf-16-be", start[::2])):
        # The blocks up to Arabic are numbered below any printed character or line break.
        if high_bytes and sum(byte < 7 for byte in high_bytes) > 0.8 * len(high_bytes):
            return encoding
    return None


def guess_code_page(sample: bytes) -> str | None:
    """The one Windows code page in which these bytes are Hebrew or Serbian words, if any."""
    shares = {}
    for encoding, shape in _WORD_SHAPES.items():
        words = {w for w in _WORD.findall(sample.decode(encoding, "replace")) if not w.isascii()}
        shares[encoding] = sum(bool(shape.fullmatch(word)) for word in words) / max(len(words), 1)
        letters = {letter for word in words for letter in word if not letter.isascii()}
        if len(letters) < 2 and letters <= _WESTERN_TOO:
            shares[encoding] = 0
    second, best = sorted(shares.values())[-2:]
    is_clear = best >= _MIN_SHARE and best - second >= _MIN_LEAD
    return max(shares, key=shares.__getitem__) if is_clear else None
