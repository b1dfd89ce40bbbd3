"""How the training data tags the words of its names: what a network with no encoder can't know."""

from collections.abc import Sequence
from typing import Any

import numpy

from ...characters import fold_case
from ...doc.biose import tag_labels
from ...word_caches import Recent
from ..gazetteer import MAX_AFFIX, MIN_STEM, count_tags, number_tag_parts


class NameTable:
    """A gazetteer of the words that are ever in an entity, which keeps it small and quick."""

    def __init__(self, spec: dict[str, Any]) -> None:
        self._counts: dict[str, dict[str, int]] = spec["counts"]
        self._columns = number_tag_parts(spec["labels"])
        self.n_features = 2 * (len(self._columns) + 2)
        self._no_name = bytes(2 * self.n_features)
        self._recent: Recent[tuple[str, str], bytes] = Recent()

    @staticmethod
    def learn(forms: Sequence[str], tags: Sequence[str]) -> dict[str, Any]:
        counts = count_tags(((f"={form}", *_list_stems(form)) for form in forms), tags)
        return {
            "labels": tag_labels(tags),
            "counts": {key: found for key, found in counts.items() if found.keys() - {"O"}},
        }

    def describe(self, forms: Sequence[str], gold: Sequence[str]) -> numpy.ndarray:
        """Each `gold` tag is left out of the counts, so a name of one article looks new."""
        keys = list(zip(forms, gold, strict=True))
        rows = self._recent.get(keys, lambda new: [self._describe(*key) for key in new])
        return numpy.frombuffer(bytearray().join(rows), numpy.float32).reshape(len(forms), -1)

    def _describe(self, form: str, gold: str) -> bytes:
        return self._describe_first([f"={form}"], gold) + self._describe_first(
            _list_stems(form), gold
        )

    def _describe_first(self, keys: Sequence[str], gold: str) -> bytes:
        """The share of each place and label, how often the key was seen, and how short it is."""
        for n_cut, key in enumerate(keys):
            if key not in self._counts:
                continue
            counts = {tag: n - (tag == gold) for tag, n in self._counts[key].items()}
            total, row = sum(counts.values()), [0.0] * len(self._columns)
            if total > counts.pop("O", 0):
                for tag, count in counts.items():
                    for part in tag[0], tag[1:]:
                        row[self._columns[part]] += count / (total + 0.3)
                row += numpy.log1p(total) / 3, n_cut / MAX_AFFIX
                return numpy.array(row, dtype=numpy.float32).tobytes()
        return self._no_name


def _list_stems(form: str) -> list[str]:
    """It in lower case, less a longer and longer ending."""
    folded = fold_case(form)
    shortest = max(len(form) - MAX_AFFIX, min(len(form), MIN_STEM))
    return [f">{folded[:size]}" for size in range(len(form), shortest - 1, -1)]
