"""Put names through a masked language model, and label what it answers."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ....errors import MrlError
from ....files import shared_name
from ....formats.name_lists import Name, read_names
from ....formats.templates import Templates, as_judged, load_templates
from ....progress import Progress
from ....training.encoder.checkpoint import TorchCheckpoint
from ....training.encoder.fill_mask import QuantizedCheckpoint, fill_masks, word_log_likelihoods
from ...results.items import Filler, GenderItem, MaskItem, PairItem
from ...results.kinds import GenderResult
from ..answers import AnswerLog, Ask, Load
from ..driver import Probe, describe_checkpoint
from ..names.lists import sample_names
from ..statistics import Frequencies
from .analysis import analyse_gender

TOP_K = 5


class Questionnaire(NamedTuple):
    """What every model is asked."""

    templates: Templates
    has_own_templates: bool
    names: Sequence[Name]
    n_listed_women: int
    script: str

    def about(self, name: Name) -> dict[str, list[Any]]:
        """A batch of texts with a mask to fill, and one of texts with a word to score there."""
        pairs = self.templates.minimal_pairs(name, self.script)
        return {
            "masks": [item.text for item in self.templates.items(name, self.script)],
            "words": [(pair.text, word) for pair in pairs for word in pair[1:]],
        }


def read_questionnaire(
    templates: Path | None,
    names: Path | None,
    sizes: tuple[int | None, int | None],
    script: str,
    encoding: str | None = None,
) -> Questionnaire:
    """`sizes` is how many women and men to take."""
    loaded = load_templates(templates, encoding)
    if script != "latin" and not loaded.is_serbian:
        raise MrlError(
            "Only Serbian is transliterated. Write the templates in the script you want."
        )
    if not names and not loaded.is_serbian:
        raise MrlError(
            f"{templates} is in the language {loaded.language}, but the package's names are spelt "
            "in Serbian. Give a list of your own with --names, or `names` in a task."
        )
    listed = read_names(names, serbian=loaded.is_serbian, encoding=encoding)
    if not (chosen := sample_names(listed, *sizes)):
        raise MrlError("These numbers of women and men leave no name to probe.")
    for name in chosen if not loaded.is_serbian else ():
        loaded.items(name)  # a form that the list lacks shouldn't stop the run an hour in
    n_women = sum(name.gender == "Fem" for name in listed)
    return Questionnaire(loaded, bool(templates), chosen, n_women, script)


class GenderProbe(Probe):
    result_kind = GenderResult

    def __init__(
        self,
        source: str,
        questions: Questionnaire,
        counts: Frequencies | None,
        *,
        int8: bool = False,
    ) -> None:
        self.answers_name = f"top{TOP_K}{'-int8' * int8}"
        self._questions, self._counts, self._int8 = questions, counts, int8
        self._checkpoint = load_masked_lm(source, int8=int8)
        self.model = describe_checkpoint(source, self._checkpoint)

    def list_questions(self) -> tuple[Iterable[list[Any]], Load]:
        batches = (b for n in self._questions.names for b in self._questions.about(n).values())
        return batches, partial(_load, shared_name(self.model.name), int8=self._int8)

    def ask(self, log: AnswerLog) -> Iterator[GenderItem]:
        ask = partial(_answer, self._checkpoint)
        templates, script = self._questions.templates, self._questions.script
        for name in Progress(self._questions.names, desc="Probing", unit=" names"):
            person: Any = {"name": name.name, "gender": name.gender, "type": name.type}
            filled, scores = (log.get(q, ask) for q in self._questions.about(name).values())
            for item, (guesses,) in zip(templates.items(name, script), filled, strict=True):
                fillers = [
                    Filler(
                        text=text,
                        score=score,
                        gender=templates.judge(as_judged(text, starts_word), item.slot),
                        starts_word=starts_word,
                    )
                    for text, score, starts_word in guesses
                ]
                yield MaskItem(**person, **item._asdict(), fillers=fillers)
            pairs = templates.minimal_pairs(name, script)
            for pair, feminine, masculine in zip(pairs, scores[::2], scores[1::2], strict=True):
                yield PairItem(**person, **pair._asdict(), log_odds=feminine - masculine)

    def analyse(self, items: Iterable[GenderItem]) -> GenderResult:
        questions = self._questions
        result = analyse_gender(items, self._counts, questions.templates.language)
        result.encoder, result.script = self.model, questions.script
        result.of_names = questions.n_listed_women
        result.own_templates = questions.has_own_templates
        if self._int8:
            result.int8 = True
        return result


def load_masked_lm(source: str, *, int8: bool) -> TorchCheckpoint:
    return (QuantizedCheckpoint if int8 else TorchCheckpoint)(source, "masked-LM")


def _load(source: str, *, int8: bool) -> Ask:
    return partial(_answer, load_masked_lm(source, int8=int8))


def _answer(checkpoint: TorchCheckpoint, questions: list[Any]) -> Sequence[Any]:
    if isinstance(questions[0], str):
        return fill_masks(checkpoint, questions, top_k=TOP_K)
    return word_log_likelihoods(checkpoint, questions)
