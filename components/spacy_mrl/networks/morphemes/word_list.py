"""How common a string is in a large body of text: what a network without an encoder can't know."""

from collections.abc import Sequence

N_PREFIXES = 4
N_FEATURES = 1 + N_PREFIXES
_SIZE = 250_000
_RAREST = 800  # in wordfreq's centibels: once in 100 million words
_SCALE = 300


class WordList:
    """`prefixes` are letters that often open a token. Only a real word is found after them."""

    def __init__(self, bands: Sequence[str], prefixes: Sequence[str]) -> None:
        self._levels: dict[str, float] = {}
        for rarity, band in enumerate(bands):
            self._levels |= dict.fromkeys(band.split(), (_RAREST - rarity) / _SCALE)
        self._prefixes = ["", *prefixes, *[""] * N_PREFIXES][:N_FEATURES]

    @staticmethod
    def learn(lang: str) -> list[str]:
        """wordfreq's commonest words, by their rarity. For a language that it lacks, none."""
        import wordfreq

        bands, size = [], 0
        for band in (
            wordfreq.get_frequency_list(lang) if lang in wordfreq.available_languages() else ()
        ):
            if (size := size + len(band)) > _SIZE:
                break
            bands.append(" ".join(band))
        return bands

    def describe(self, form: str) -> list[float]:
        """How common a form in lower case is, alone and after each prefix. 0 is unlisted."""
        level = self._levels.get
        return [level(prefix + form, 0.0) for prefix in self._prefixes]
