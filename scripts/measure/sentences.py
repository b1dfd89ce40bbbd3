"""Token and sentence F1 from raw text, in paragraphs of ten sentences, beside stock spaCy's.

python -m scripts.measure.sentences he:corpus/he-ud/test.spacy sr:sr_set-ud-test.conllu
"""

import sys

import regex
import spacy
from spacy.tokens import Doc

from spacy_mrl.formats.annotated import CorpusReader
from spacy_mrl.scoring.corpora import PARAGRAPH, score_corpora
from spacy_mrl.text.tokenizer import make_blank

from .printing import print_record

_HAS_STOP = regex.compile(r"""(?:[.?!]["'”“)\]]*|[-–] [-–])$""")


def join_paragraphs(gold: list[Doc], after_heading: str) -> list[str]:
    """A heading is a sentence with no stop."""
    texts = [doc.text + (" " if _HAS_STOP.search(doc.text) else after_heading) for doc in gold]
    return ["".join(texts[i : i + PARAGRAPH]).strip() for i in range(0, len(texts), PARAGRAPH)]


def score_corpus(lang: str, path: str) -> dict[str, dict[str, float]]:
    ours, stock = make_blank(lang), spacy.blank(lang)
    ours.add_pipe("mrl_sentencizer")
    stock.add_pipe("sentencizer")
    gold, found = list(CorpusReader(ours.vocab).docs(path)), {}
    for system, nlp in {"ours": ours, "stock": stock}.items():
        for layout, gap in {"joined": " ", "headings_on_lines": "\n"}.items():
            scores = score_corpora(gold, nlp.pipe(join_paragraphs(gold, gap)))
            found[f"{system}_{layout}"] = {key: scores[key] for key in ("token_f", "sents_f")}
    return found


if __name__ == "__main__":
    print_record(scores={a: score_corpus(*a.split(":", 1)) for a in sys.argv[1:]})
