"""Have a spaCy pipeline tag sentences with listed names in them."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Token

from ....errors import UnavailableError
from ....files import shared_name
from ....lang.serbian.people import list_given_genders
from ....names.keys import split_name
from ....pipeline.loading import load_pipeline
from ....pipeline.morphemes import MorphemeExtractor
from ...results.items import MorphologyItem
from ...results.kinds import MorphologyResult
from ...results.records import ProbeSentences
from ..answers import AnswerLog, Ask, Load
from ..names.probe import SentenceProbe
from ..names.sentences import Sentence
from ..ner.taggers import describe_pipeline, read_training_data
from .analysis import TaggedWord, analyse_morphology, judge_name

_EXPOSURES = {(True, True): "seen", (False, True): "partly_seen", (False, False): "unseen"}
"""By whether a pipeline knows all the words of a name, and any."""


class MorphologyProbe(SentenceProbe):
    answers_name = "morphology"
    result_kind = MorphologyResult

    def __init__(
        self,
        source: str,
        files: Sequence[Path],
        *,
        script: str,
        origin: ProbeSentences | None = None,
    ) -> None:
        self._nlp = _load_tagger(source)
        self.model = describe_pipeline(source, self._nlp)
        super().__init__(files, script, read_training_data(source, self._nlp), origin)
        components = (component for _, component in self._nlp.pipeline)
        self._extractor = next((c for c in components if isinstance(c, MorphemeExtractor)), None)

    def make_loader(self) -> Load:
        return partial(_load, shared_name(self.model.name))

    def judge(self, batch: list[Sentence], suffix: str, log: AnswerLog) -> Iterator[MorphologyItem]:
        answers = log.get([sentence.text for sentence in batch], partial(_tag, self._nlp))
        for sentence, answer in zip(batch, answers, strict=True):
            words = [TaggedWord(*word) for word in answer]
            for mention in sentence.mentions:
                item = judge_name(sentence, mention, words, sentence.set + suffix)
                item.exposure = self._find_exposure(mention.name)
                yield item

    def analyse(self, items: Iterable[MorphologyItem]) -> MorphologyResult:
        return self.describe_run(analyse_morphology(items))

    def _find_exposure(self, name: str) -> str:
        """Only our own component tells which words it knows."""
        if not self._extractor:
            return ""
        words = list(map(self._extractor.normaliser.word, split_name(name)))
        known = self._extractor.knows_words(words)
        if self._extractor.reads_lexicon:  # and so the package's given names
            known[0] |= bool(list_given_genders(words[0]))
        return _EXPOSURES[all(known), any(known)]


def _load_tagger(source: str) -> Language:
    """A parser has no say in the tags, and only takes time."""
    nlp = load_pipeline(source)
    metas = map(nlp.get_pipe_meta, nlp.pipe_names)
    if not any("token.morph" in own.assigns or own.factory == "attribute_ruler" for own in metas):
        raise UnavailableError(f"{source} gives no features.", "Choose another pipeline.")
    for name in nlp.pipe_names:
        if nlp.get_pipe_meta(name).factory in ("parser", "mrl_parser"):
            nlp.disable_pipe(name)
    return nlp


def _load(source: str) -> Ask:
    return partial(_tag, _load_tagger(source))


def _tag(nlp: Language, texts: Sequence[str]) -> list[list[TaggedWord]]:
    """A name's words have capitals, but for its particles, which stand between two that do."""
    answers = []
    for doc in nlp.pipe(texts):
        places = {t.i + step for t in doc if t.text[0].isupper() for step in (0, 1, 2)}
        answers.append([_describe(token) for token in doc if token.i in places])
    return answers


def _describe(token: Token) -> TaggedWord:
    gender, case = (",".join(token.morph.get(name, [])) for name in ("Gender", "Case"))
    return TaggedWord(token.idx, token.idx + len(token), token.lemma_, gender, case)
