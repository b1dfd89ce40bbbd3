"""Give Croatian words the lemmas that Serbian has for the same forms."""

import re
from collections.abc import Sequence

from ...doc.morpheme import Morpheme

# The old vowel yat is ije or je in Croatian, and e in Serbia. A final je is an ending.
_YAT = re.compile(r"(?<=[^aeiou])i?je(?=.)")


def use_ekavian_lemmas(sentence: Sequence[Morpheme]) -> list[Morpheme]:
    """Where the form doesn't show its dialect: će is of hteti, but htjeli stays with htjeti."""
    return [
        m if "je" in m.form.lower() else m._replace(lemma=_YAT.sub("e", m.lemma)) for m in sentence
    ]
