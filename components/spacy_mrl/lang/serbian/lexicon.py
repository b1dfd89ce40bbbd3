"""What two public word lists know of Bosnian, Croatian, Montenegrin and Serbian words."""

import lzma
from collections.abc import Mapping
from functools import cache

from ...extras import needing
from ...word_caches import word_cache
from .alphabet import lookup_form, transliterate
from .resources import DATA, load_data

FORMS = DATA / "forms.txt.xz"
"""The lexicon's forms in Latin. A line has their first letters, a tab, and the rest of each."""
HEAD_LENGTH = 4
COMMON = DATA / "common.txt.xz"
"""wordfreq's words, a line each. Base forms need no more of its 58 MB."""

# A word is another language's if it is this many powers of ten commoner there.
_FOREIGN_LEAD = 1.0
_RAREST_ZIPF = 3.0


@word_cache
def lemma(form: str) -> str:
    """The lemma of a lower-case Latin form, or "" if the lexicon lacks it."""
    if not is_listed(form):
        return ""
    return _lemmas().get(form) or listed_lemma(form).lower()


def is_listed(form: str) -> bool:
    """Whether the lexicon has a Latin form with just these capitals."""
    return f" {form[HEAD_LENGTH:]} " in _tails().get(form[:HEAD_LENGTH], "")


@word_cache
def listed_lemma(form: str) -> str:
    """The lemma of a Latin form with just these capitals, or ""."""
    if not is_listed(form):  # most guesses at a base form aren't, and this tells far sooner
        return ""
    found = _lemmas().get(form) or _lemmas().get(transliterate(form, "cyrillic"), "")
    return transliterate(found, "latin")


def is_common(form: str) -> bool:
    """Whether text has a lower-case Latin form once in a million words."""
    return form in _common_words()


def is_known(form: str) -> bool:
    """Whether the lexicon has the form, or text has it once in a million words."""
    return bool(lemma(form)) or (is_common(form) and not other_slavic_language(form))


def is_foreign(form: str) -> bool:
    """Whether a form is another language's word, and none of ours."""
    languages = load_data("fillers")["other_slavic"] + load_data("fillers")["other_languages"]
    return not is_known(form) and any(_zipf(form, code) for code in languages)


def other_slavic_language(word: str) -> str | None:
    """The code of the Slavic language that a word belongs to, if it isn't Serbian's."""
    form = lookup_form(word)
    if not word.isalpha() or not word.islower() or lemma(form):
        return None
    counts = {code: _zipf(word, code) for code in load_data("fillers")["other_slavic"]}
    likeliest = max(counts, key=counts.__getitem__)
    # Loans and abbreviations, such as web and km, are as common in English.
    elsewhere = max(_zipf(form, "sh"), _zipf(word, "en"), _RAREST_ZIPF - _FOREIGN_LEAD)
    return likeliest if counts[likeliest] >= elsewhere + _FOREIGN_LEAD else None


def _zipf(word: str, language: str) -> float:
    with needing("train", "Telling the gender of a filler"):
        from wordfreq import freq_to_zipf, get_frequency_dict

    frequency = get_frequency_dict(language, "small").get(word)
    return freq_to_zipf(frequency) if frequency else 0.0


@cache
def _common_words() -> frozenset[str]:
    return frozenset(lzma.decompress(COMMON.read_bytes()).decode().split("\n")[1:])


@cache
def _tails() -> dict[str, str]:
    """Finding sentences needs no lemmas, and simplemma would double a pipeline's start."""
    lines = lzma.decompress(FORMS.read_bytes()).decode().split("\n")[1:]
    return dict(line.split("\t") for line in lines)


@cache
def _lemmas() -> Mapping[str, str]:
    from simplemma.strategies import StreamDictionaryFactory

    return StreamDictionaryFactory().get_dictionary("hbs")
