"""Run a probe on one model. `RESULT.json` gets its items, and any figure, beside it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..errors import MrlError
from ..formats.json_lines import read_json_lines, write_json_lines
from ..probes.answers import AnswerLog
from ..probes.gender_analysis import analyse_gender
from ..probes.gender_items import TOP_K, ask_model
from ..probes.mining import sentence_key
from ..probes.names import Name
from ..probes.ner_analysis import Entity, analyse_ner, judge_sentence
from ..probes.scatter import draw_scatter
from ..probes.sentences import read_sentences
from ..probes.templates import Templates
from ..serbian.alphabet import lookup_form
from .encoders import describe_checkpoint

if TYPE_CHECKING:
    from .taggers import CheckpointTagger, PipelineTagger

_BATCH_SENTENCES = 64


def items_path(result: Path) -> Path:
    return result.with_suffix(".items.jsonl")


def read_items(result: Path) -> Iterator[dict[str, Any]]:
    for record in read_json_lines(items_path(result), ["name", "type"]):
        yield {"gender": "Fem"} | record  # before there were controls, items had no gender


def probe_gender(
    result: Path,
    source: str,
    names: Sequence[Name],
    *,
    templates: Templates,
    script: str,
    counts: Counter[str] | None,
    cache: Path,
) -> dict[str, Any]:
    from ..models.checkpoint import Checkpoint

    for name in names:  # a form that the list lacks shouldn't stop the run an hour in
        templates.items(name)
    checkpoint = Checkpoint(source, "masked-LM")
    facts = describe_checkpoint(source, checkpoint)
    log = AnswerLog(cache / f"{facts['weights'][:16]}-top{TOP_K}.v1.jsonl")
    write_json_lines(items_path(result), ask_model(checkpoint, names, templates, script, log))
    settings = {"language": templates.language, "script": script}
    return {"encoder": facts, **settings, **analyse_fillers(result, counts, templates.is_serbian)}


def analyse_fillers(result: Path, counts: Counter[str] | None, serbian: bool) -> dict[str, Any]:
    found = analyse_gender(read_items(result), counts, serbian=serbian)
    return _with_figure(result, found, counts, "Feminine fillers")


def probe_ner(
    result: Path,
    tagger: "PipelineTagger | CheckpointTagger",
    sentence_files: Sequence[Path],
    *,
    decoding: str,
    script: str,
    counts: Counter[str] | None,
    cache: Path,
) -> dict[str, Any]:
    """Without `counts`, a name's frequency is that in the real sentences."""
    from tqdm import tqdm

    log = AnswerLog(cache / f"{tagger.facts['weights'][:16]}-entities.v1.jsonl")
    trained_on = tagger.trained_on()
    totals = Counter(sentences=0, left_out_as_trained_on=0)
    seen: Counter[str] = Counter()

    def judged() -> Iterator[dict[str, Any]]:
        sentences = (sentence for path in sentence_files for sentence in read_sentences(path))
        for batch in _batches(tqdm(sentences, desc="Tagging", unit=" sentences")):
            seen.update(lookup_form(m.name) for s in batch if not s.source for m in s.mentions)
            kept = [s for s in batch if sentence_key(s.source or s.text) not in trained_on]
            totals.update(sentences=len(kept), left_out_as_trained_on=len(batch) - len(kept))
            kept = [sentence.in_script(script) for sentence in kept]
            answers = log.get([sentence.text for sentence in kept], tagger.tag)
            for sentence, answer in zip(kept, answers, strict=True):
                yield from judge_sentence(sentence, [Entity(*row) for row in answer[decoding]])

    write_json_lines(items_path(result), judged())
    if not totals["sentences"]:
        cause = "the model was trained on them all" if totals.total() else "they hold no name"
        raise MrlError(f"Nothing to score in {', '.join(map(str, sentence_files))}: {cause}.")
    counts = seen if counts is None else counts
    found = _with_figure(result, analyse_ner(read_items(result), counts), counts, "Found whole")
    return {
        "model": tagger.facts,
        "decoding": decoding or None,
        "script": script,
        **totals,
        **found,
    }


def _with_figure(
    result: Path, found: dict[str, Any], counts: Counter[str] | None, score_name: str
) -> dict[str, Any]:
    """Draw the scatter plot if there are frequencies, and keep them for a later analysis."""
    figure = result.with_suffix(".svg")
    figure.unlink(missing_ok=True)
    if counts is None or not found["frequency"]:
        return found
    draw_scatter(figure, found, counts, score_name)
    keys = {lookup_form(row["name"]) for rows in found["by_name"].values() for row in rows}
    return found | {"counts": {key: counts[key] for key in sorted(keys) if counts[key]}}


def _batches(values: Iterable[Any]) -> Iterator[list[Any]]:
    stream = iter(values)
    return iter(lambda: list(islice(stream, _BATCH_SENTENCES)), [])
