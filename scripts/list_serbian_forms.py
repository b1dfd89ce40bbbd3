"""Write the forms of simplemma's dictionary and wordfreq's common words, as `lexicon` reads them.

python scripts/list_serbian_forms.py
"""

import lzma
from collections import defaultdict

from simplemma.strategies import DefaultDictionaryFactory
from wordfreq import get_frequency_dict

from spacy_mrl.lang.serbian.alphabet import transliterate
from spacy_mrl.lang.serbian.lexicon import COMMON, FORMS, HEAD_LENGTH

CREDIT = "# From simplemma 2.0's Serbo-Croatian dictionary, and under the licences of its data."
COMMON_CREDIT = "# From wordfreq 3.1, by Robyn Speer, under CC BY-SA 4.0. See NOTICE."


def main() -> None:
    entries = set(DefaultDictionaryFactory().get_dictionary("hbs"))
    latin = {transliterate(entry, "latin") for entry in entries}
    forms = latin | {change(form) for form in latin for change in (str.capitalize, str.upper)}
    tails = defaultdict(list)
    for form in sorted(forms):
        if " " not in form and (form in entries or transliterate(form, "cyrillic") in entries):
            tails[form[:HEAD_LENGTH]].append(form[HEAD_LENGTH:])
    lines = (f"{head}\t {' '.join(own)} " for head, own in tails.items())
    FORMS.write_bytes(lzma.compress("\n".join([CREDIT, *lines]).encode()))
    common = sorted(get_frequency_dict("sh", "small"))
    COMMON.write_bytes(lzma.compress("\n".join([COMMON_CREDIT, *common]).encode()))


if __name__ == "__main__":
    main()
