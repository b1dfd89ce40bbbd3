"""Calibrate a pipeline and score it, on each genre of a recipe and on names new to it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from statistics import mean
from typing import Any, NamedTuple

import yaml
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.vocab import Vocab
from wasabi import msg

from spacy_mrl.doc.exact_chars import get_exact_chars
from spacy_mrl.doc.morpheme import Morpheme
from spacy_mrl.doc.token_morphemes import has_morphemes
from spacy_mrl.errors import MrlError
from spacy_mrl.lang.hebrew.prefixes import spell_after_prefix
from spacy_mrl.lang.serbian.inflection import inflect
from spacy_mrl.names.base_forms import find_base_form
from spacy_mrl.scoring.corpora import paragraphs, score_corpora
from spacy_mrl.text.tokenizer import make_blank
from spacy_mrl.training.corpora.sentences import Word, make_doc

from .recipe import DATA, Recipe
from .sources import read_part

COLUMNS = {
    "Words": "aligned_words_f",
    "UPOS": "aligned_upos_f",
    "Lemmas": "aligned_lemmas_f",
    "LAS": "aligned_las_f",
    "Entities": "morpheme_ents_f",
}
_GENDERS = {"women": "Fem", "men": "Masc"}
_PEER_LABELS = {"MISC": "OTH", "DERIV_PER": "PER"}

Scores = dict[str, float]
Analyse = Callable[[Iterable[str]], Iterator[Doc]]


class Mention(NamedTuple):
    text: str
    start: int
    end: int
    base_form: str


def make_analyser(nlp: Language, vocab: Vocab) -> Analyse:
    return lambda texts: (d if has_morphemes(d) else _as_ours(d, vocab) for d in nlp.pipe(texts))


def calibrate(nlp: Language, lang: str, recipe: Recipe) -> None:
    """On the dev sets of every genre."""
    parts = {
        part.model_copy(update={"genre": ""}).model_dump_json(): part
        for part in (*recipe.dev, *recipe.other_genres)
    }
    gold = [make_doc(nlp.vocab, s) for part in parts.values() for s in read_part(part, lang)]
    component: Any = nlp.get_pipe("mrl_morphemes")
    try:
        component.calibrate(nlp, gold)
    except MrlError as error:  # as in a trial on a few sentences
        msg.warn(f"{error} Its confidences stay as they are.")


def score_genres(nlp: Language, lang: str, recipe: Recipe) -> dict[str, Scores]:
    """From raw text: a test set in paragraphs, and the others a sentence at a time."""
    vocab, found = nlp.vocab if nlp.lang == lang else make_blank(lang).vocab, {}
    for part in (*recipe.test, *recipe.other_genres):
        gold = [make_doc(vocab, sentence) for sentence in read_part(part, lang)]
        texts = paragraphs(gold) if part in recipe.test else [doc.text for doc in gold]
        scores = score_corpora(gold, make_analyser(nlp, vocab)(texts))
        found[part.genre] = {name: scores[key] for name, key in COLUMNS.items() if scores.get(key)}
    return found


def score_names(nlp: Language, lang: str, split: str = "test") -> dict[str, Scores]:
    """The share with the right span, label and base form, and in Serbian a person's gender too."""
    analyse = make_analyser(nlp, make_blank(lang).vocab)
    data = yaml.safe_load((DATA / f"{split}-names.yml").read_bytes())[lang]
    found: dict[str, Scores] = {"common": {}, "rare": {}}
    for group, scores in found.items():
        for kind, names in data[group].items():
            mentions = list(list_mentions(lang, kind, names, data["frames"][kind]))
            pairs = zip(mentions, analyse(mention.text for mention in mentions), strict=True)
            scores[kind] = mean(is_right(doc, mention, kind) for mention, doc in pairs)
    return found


def list_mentions(
    lang: str, kind: str, names: Sequence[str | list[str]], frames: dict[str, list[str]]
) -> Iterator[Mention]:
    for name in names:
        for case, frame in ((key, own) for key in frames for own in frames[key]):
            start = frame.index("{}")
            if isinstance(name, list):
                base, form = name[0], name[1 if case == "Gen" else 2]
            elif lang == "sr":
                base, form = name, inflect(name, case, _GENDERS[kind])
            else:
                base, form = (
                    name,
                    spell_after_prefix(name) if frame[:start][-1:].isalpha() else name,
                )
            yield Mention(frame.format(form), start, start + len(form), base)


def is_right(doc: Doc, mention: Mention, kind: str) -> bool:
    span = next((e for e in doc.ents if get_exact_chars(e) == mention[1:3]), None)
    if span is None or span.label_ not in (("PER",) if kind in _GENDERS else ("LOC", "GPE")):
        return False
    needs_gender = doc.lang_ == "sr" and kind in _GENDERS
    has_gender = not needs_gender or all(f"Gender={_GENDERS[kind]}" in t.morph for t in span)
    return has_gender and find_base_form(span) == mention.base_form


def _as_ours(doc: Doc, vocab: Vocab) -> Doc:
    """Another pipeline's Doc, with a morpheme for each token, and our labels."""
    words = []
    for t in doc:
        head, dep = (0, "root") if t.head == t else (t.head.i - t.sent.start + 1, t.dep_)
        own = Morpheme(t.text, t.lemma_, t.pos_, t.tag_, str(t.morph), head, dep)
        words.append(Word(t.text, (own._replace(id=t.i - t.sent.start + 1),), bool(t.whitespace_)))
    ours = make_doc(vocab, words)
    ours.set_ents(
        [Span(ours, e.start, e.end, _PEER_LABELS.get(e.label_, e.label_)) for e in doc.ents]
    )
    return ours
