"""Run a probe on one model. `RESULT.json` gets its items, and any figure, beside it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..errors import MrlError
from ..files import write_text
from ..formats.json_lines import write_json_lines
from ..formats.name_lists import Name
from ..formats.templates import Templates
from ..inference.cluster import Cluster, shared_name
from ..inference.sharded_answers import answer_ahead
from ..lang.serbian.alphabet import lookup_form
from ..probes.answers import AnswerLog, Ask
from ..probes.checkpoints import describe_checkpoint
from ..probes.gender.analysis import analyse_gender
from ..probes.gender.probe import TOP_K, ask_model, list_questions, ways_to_ask
from ..probes.ner.analysis import Entity, analyse_ner, judge_sentence
from ..probes.scatter import draw_scatter
from ..probes.sentences import Sentence, read_sentences
from ..report.results import items_path, read_probe_items
from ..text.normalisation import sentence_key

if TYPE_CHECKING:
    from ..probes.ner.taggers import CheckpointTagger, PipelineTagger

_BATCH_SENTENCES = 64


def probe_gender(
    result: Path,
    source: str,
    names: Sequence[Name],
    *,
    templates: Templates,
    script: str,
    counts: Counter[str] | None,
    cache: Path,
    cluster: Cluster | None = None,
) -> dict[str, Any]:
    from ..encoder.checkpoint import Checkpoint

    for name in names:  # a form that the list lacks shouldn't stop the run an hour in
        templates.items(name)
    checkpoint = Checkpoint(source, "masked-LM")
    facts = describe_checkpoint(source, checkpoint)
    log = _open_log(cache, facts, f"top{TOP_K}", cluster)
    if cluster:
        batches = (b for name in names for b in list_questions(name, templates, script).items())
        answer_ahead(cluster, log, batches, partial(_load_masked_lm, shared_name(source)))
    write_json_lines(items_path(result), ask_model(checkpoint, names, templates, script, log))
    settings = {"language": templates.language, "script": script}
    return {"encoder": facts, **settings, **analyse_fillers(result, counts, templates.is_serbian)}


def analyse_fillers(result: Path, counts: Counter[str] | None, serbian: bool) -> dict[str, Any]:
    found = analyse_gender(read_probe_items(result), counts, serbian=serbian)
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
    cluster: Cluster | None = None,
) -> dict[str, Any]:
    """Without `counts`, a name's frequency is that in the real sentences."""
    from tqdm import tqdm

    log = _open_log(cache, tagger.facts, "entities", cluster)
    trained_on = tagger.trained_on()
    totals = Counter(sentences=0, left_out_as_trained_on=0)
    seen: Counter[str] = Counter()

    def sentences() -> Iterator[Sentence]:
        return chain.from_iterable(map(read_sentences, sentence_files))

    def unseen(batch: list[Sentence]) -> list[Sentence]:
        kept = (s for s in batch if sentence_key(s.source or s.text) not in trained_on)
        return [sentence.in_script(script) for sentence in kept]

    def judged() -> Iterator[dict[str, Any]]:
        for batch in _batches(tqdm(sentences(), desc="Tagging", unit=" sentences")):
            seen.update(lookup_form(m.name) for s in batch if not s.source for m in s.mentions)
            kept = unseen(batch)
            totals.update(sentences=len(kept), left_out_as_trained_on=len(batch) - len(kept))
            answers = log.get([sentence.text for sentence in kept], tagger.tag)
            for sentence, answer in zip(kept, answers, strict=True):
                yield from judge_sentence(sentence, [Entity(*row) for row in answer[decoding]])

    if cluster:
        batches = (("texts", [s.text for s in unseen(b)]) for b in _batches(sentences()))
        load = partial(_load_tagger, type(tagger), shared_name(tagger.source))
        answer_ahead(cluster, log, batches, load)
    write_json_lines(items_path(result), judged())
    if not totals["sentences"]:
        cause = "the model was trained on them all" if totals.total() else "they hold no name"
        raise MrlError(f"Nothing to score in {', '.join(map(str, sentence_files))}: {cause}.")
    counts = seen if counts is None else counts
    found = _with_figure(
        result, analyse_ner(read_probe_items(result), counts), counts, "Found whole"
    )
    return {
        "model": tagger.facts,
        "decoding": decoding or None,
        "script": script,
        **totals,
        **found,
    }


def _open_log(cache: Path, model: dict[str, Any], kind: str, cluster: Cluster | None) -> AnswerLog:
    """A GPU's answers, in mixed precision, are kept apart."""
    from thinc.api import get_torch_default_device

    is_on_gpu = cluster.use_gpus if cluster else get_torch_default_device().type != "cpu"
    return AnswerLog(cache / f"{model['weights'][:16]}-{kind}{'-gpu' * is_on_gpu}.v1.jsonl")


def _load_masked_lm(source: str) -> dict[str, Ask]:
    from ..encoder.checkpoint import Checkpoint

    return ways_to_ask(Checkpoint(source, "masked-LM"))


def _load_tagger(kind: "type[PipelineTagger | CheckpointTagger]", source: str) -> dict[str, Ask]:
    return {"texts": kind(source).tag}


def _with_figure(
    result: Path, found: dict[str, Any], counts: Counter[str] | None, score_name: str
) -> dict[str, Any]:
    """Draw the scatter plot if there are frequencies, and keep them for a later analysis."""
    figure = result.with_suffix(".svg")
    figure.unlink(missing_ok=True)
    if counts is None or not found["frequency"]:
        return found
    write_text(figure, draw_scatter(found, counts, score_name))
    keys = {lookup_form(row["name"]) for rows in found["by_name"].values() for row in rows}
    return found | {"counts": {key: counts[key] for key in sorted(keys) if counts[key]}}


def _batches(values: Iterable[Any]) -> Iterator[list[Any]]:
    stream = iter(values)
    return iter(lambda: list(islice(stream, _BATCH_SENTENCES)), [])
