from itertools import islice

from simplemma.strategies import DefaultDictionaryFactory

from spacy_mrl.lang.serbian.alphabet import transliterate
from spacy_mrl.lang.serbian.lexicon import is_listed


def test_the_forms_are_those_of_the_installed_simplemma():
    entries = DefaultDictionaryFactory().get_dictionary("hbs")
    sample = [transliterate(entry, "latin") for entry in islice(entries, 0, None, 200)]
    forms = [
        f for w in sample if w.isalpha() for f in (w, w.capitalize(), w.upper(), w[:-1], w[1:])
    ]
    expected = [form in entries or transliterate(form, "cyrillic") in entries for form in forms]
    assert list(map(is_listed, forms)) == expected and 0.2 < sum(expected) / len(forms) < 0.8
