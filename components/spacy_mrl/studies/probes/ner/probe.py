"""Have a tagger read sentences with listed names in them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path

from spacy.util import minibatch

from ....errors import MrlError
from ....files import file_sha256, shared_name
from ....lang.serbian.alphabet import lookup_form
from ....progress import Progress
from ....text.normalisation import sentence_key
from ...results.items import MentionItem
from ...results.kinds import NerResult
from ...results.records import ProbeSentences
from ..answers import AnswerLog, Ask, Load
from ..driver import Probe
from ..names.sentences import Sentence, read_sentences
from ..statistics import Frequencies
from .analysis import Entity, analyse_ner, judge_sentence
from .taggers import Tagger

_BATCH_SENTENCES = 64
_BOTH_SCRIPTS = {"latin": "", "cyrillic": "_cyrillic"}


class NerProbe(Probe):
    """Without `counts`, a name's frequency is that in the real sentences.

    With the script "both", the sets are in Latin, and each has a twin with `_cyrillic` in its name.
    """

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
        self.model = tagger.model
        self._tagger, self._files, self._origin = tagger, files, origin
        self._decoding, self._script, self._counts = decoding, script, counts
        self._scripts = _BOTH_SCRIPTS if script == "both" else {script: ""}
        self._trained_on = tagger.trained_on()
        self._mentions: Counter[str] = Counter()
        self._n_read = self._n_kept = 0

    def list_questions(self) -> tuple[Iterable[list[str]], Load]:
        groups = map(self._unseen, minibatch(self._sentences(), _BATCH_SENTENCES))
        load = partial(_load, type(self._tagger), shared_name(self.model.name))
        texts = ([s.in_script(script).text for s in g] for g in groups for script in self._scripts)
        return texts, load

    def ask(self, log: AnswerLog) -> Iterator[MentionItem]:
        progress = Progress(self._sentences(), desc="Tagging", unit=" sentences")
        for batch in minibatch(progress, _BATCH_SENTENCES):
            self._mentions.update(
                lookup_form(m.name) for s in batch if not s.source for m in s.mentions
            )
            kept = self._unseen(batch)
            self._n_read, self._n_kept = self._n_read + len(batch), self._n_kept + len(kept)
            for script, suffix in self._scripts.items():
                yield from self._judge([s.in_script(script) for s in kept], suffix, log)
        if not self._n_kept:
            cause = "the model was trained on them all" if self._n_read else "they hold no name"
            raise MrlError(f"Nothing to score in {', '.join(map(str, self._files))}: {cause}.")

    def analyse(self, items: Iterable[MentionItem]) -> NerResult:
        result = analyse_ner(items, self._mentions if self._counts is None else self._counts)
        result.model, result.script = self.model, self._script
        result.decoding = self._decoding or None
        result.sentences, result.left_out_as_trained_on = self._n_kept, self._n_read - self._n_kept
        result.data = self._origin or {path.name: file_sha256(path) for path in self._files}
        return result

    def _sentences(self) -> Iterator[Sentence]:
        return chain.from_iterable(map(read_sentences, self._files))

    def _unseen(self, batch: list[Sentence]) -> list[Sentence]:
        trained = self._trained_on.sentences
        return [s for s in batch if sentence_key(s.source or s.text) not in trained]

    def _judge(self, batch: list[Sentence], suffix: str, log: AnswerLog) -> Iterator[MentionItem]:
        answers = log.get([sentence.text for sentence in batch], self._tagger.tag)
        for sentence, answer in zip(batch, answers, strict=True):
            entities = [Entity(*entity) for entity in answer[self._decoding]]
            for item in judge_sentence(sentence, entities, sentence.set + suffix):
                if self._trained_on.entities:
                    item.seen = self._trained_on.has_name(item.name, item.gender)
                yield item


def _load(kind: type[Tagger], source: str) -> Ask:
    return kind(source).tag
