"""What the probes that read sentences with listed names have in common."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple, TypeVar

from spacy.util import minibatch

from ....errors import MrlError
from ....files import file_sha256
from ....lang.serbian.alphabet import lookup_form
from ....lang.serbian.inflection import CASES, inflect
from ....progress import Progress
from ....text.normalisation import sentence_key
from ...results.items import SentenceNameItem
from ...results.kinds import SentenceProbeResult
from ...results.records import ProbeSentences
from ..answers import AnswerLog, Load
from ..driver import Probe
from .sentences import Sentence, read_sentences

_BATCH_SENTENCES = 64
_BOTH_SCRIPTS = {"latin": "", "cyrillic": "_cyrillic"}

AnyResult = TypeVar("AnyResult", bound=SentenceProbeResult)


class TrainingData(NamedTuple):
    """Both are empty where it is not known."""

    sentences: frozenset[bytes] = frozenset()
    """By `sentence_key`."""
    entities: frozenset[str] = frozenset()
    """By `lookup_form`."""

    def has_name(self, name: str, gender: str) -> bool:
        return any(lookup_form(inflect(name, case, gender)) in self.entities for case in CASES)


class SentenceProbe(Probe):
    """With the script "both", each set is in Latin, and has a twin with `_cyrillic` in its name."""

    def __init__(
        self,
        files: Sequence[Path],
        script: str,
        trained_on: TrainingData,
        origin: ProbeSentences | None,
    ) -> None:
        self.trained_on = trained_on
        self.real_counts: Counter[str] = Counter()
        """How often the real sentences have each name, once they have been read."""
        self._files, self._script, self._origin = files, script, origin
        self._scripts = _BOTH_SCRIPTS if script == "both" else {script: ""}
        self._n_read = self._n_kept = 0

    @abstractmethod
    def make_loader(self) -> Load: ...

    @abstractmethod
    def judge(
        self, batch: list[Sentence], suffix: str, log: AnswerLog
    ) -> Iterator[SentenceNameItem]:
        """`suffix` follows the name of each sentence's set."""

    def list_questions(self) -> tuple[Iterable[list[str]], Load]:
        groups = map(self._unseen, minibatch(self._sentences(), _BATCH_SENTENCES))
        texts = ([s.in_script(script).text for s in g] for g in groups for script in self._scripts)
        return texts, self.make_loader()

    def ask(self, log: AnswerLog) -> Iterator[SentenceNameItem]:
        progress = Progress(self._sentences(), desc="Tagging", unit=" sentences")
        for batch in minibatch(progress, _BATCH_SENTENCES):
            real = (mention for s in batch if not s.source for mention in s.mentions)
            self.real_counts.update(lookup_form(mention.name) for mention in real)
            kept = self._unseen(batch)
            self._n_read, self._n_kept = self._n_read + len(batch), self._n_kept + len(kept)
            for script, suffix in self._scripts.items():
                yield from self.judge([s.in_script(script) for s in kept], suffix, log)
        if not self._n_kept:
            cause = "the model was trained on them all" if self._n_read else "they hold no name"
            raise MrlError(f"Nothing to score in {', '.join(map(str, self._files))}: {cause}.")

    def describe_run(self, result: AnyResult) -> AnyResult:
        result.model, result.script = self.model, self._script
        result.sentences, result.left_out_as_trained_on = self._n_kept, self._n_read - self._n_kept
        result.data = self._origin or {path.name: file_sha256(path) for path in self._files}
        return result

    def _sentences(self) -> Iterator[Sentence]:
        return chain.from_iterable(map(read_sentences, self._files))

    def _unseen(self, batch: list[Sentence]) -> list[Sentence]:
        trained = self.trained_on.sentences
        return [s for s in batch if sentence_key(s.source or s.text) not in trained]
