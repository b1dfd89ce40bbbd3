"""Have a tagger read sentences with listed names in them."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from ....files import shared_name
from ...results.items import MentionItem
from ...results.kinds import NerResult
from ...results.records import ProbeSentences
from ..answers import AnswerLog, Ask, Load
from ..names.probe import SentenceProbe
from ..names.sentences import Sentence
from ..statistics import Frequencies
from .analysis import Entity, analyse_ner, judge_sentence
from .taggers import Tagger


class NerProbe(SentenceProbe):
    """Without `counts`, a name's frequency is that in the real sentences."""

    answers_name = "entities"
    result_kind = NerResult

    def __init__(
        self,
        tagger: Tagger,
        files: Sequence[Path],
        *,
        decoding: str,
        script: str,
        counts: Frequencies | None,
        origin: ProbeSentences | None = None,
    ) -> None:
        super().__init__(files, script, tagger.trained_on(), origin)
        self.model = tagger.model
        self._tagger, self._decoding, self._counts = tagger, decoding, counts

    def make_loader(self) -> Load:
        return partial(_load, type(self._tagger), shared_name(self.model.name))

    def judge(self, batch: list[Sentence], suffix: str, log: AnswerLog) -> Iterator[MentionItem]:
        answers = log.get([sentence.text for sentence in batch], self._tagger.tag)
        for sentence, answer in zip(batch, answers, strict=True):
            entities = [Entity(*entity) for entity in answer[self._decoding]]
            for item in judge_sentence(sentence, entities, sentence.set + suffix):
                if self.trained_on.entities:
                    item.seen = self.trained_on.has_name(item.name, item.gender)
                yield item

    def analyse(self, items: Iterable[MentionItem]) -> NerResult:
        result = analyse_ner(items, self.real_counts if self._counts is None else self._counts)
        result.decoding = self._decoding or None
        return self.describe_run(result)


def _load(kind: type[Tagger], source: str) -> Ask:
    return kind(source).tag
