"""What `spacy-mrl probe` does with models and result files, outside any project."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from wasabi import msg

from ..errors import MrlError, UnavailableError, check_format
from ..files import file_sha256, write_json
from ..formats.json_lines import write_json_lines
from ..formats.name_lists import Name
from ..formats.templates import Templates
from ..probes.comparison import compare_results
from ..probes.gender.labels import correct, count_labels, read_labels
from ..report.results import FORMAT_VERSION, Result, Run, items_path, read_probe_items
from .metrics import describe_machine
from .presets import resolve_models
from .probe_runs import analyse_fillers, probe_gender, probe_ner
from .tables import print_results

GENDER, NER = "sr-gender", "sr-names"
_TITLES = {GENDER: "Masked-gender probe", NER: "NER probe"}


class Outcomes:
    """The results of several models, of which some may not be had."""

    def __init__(self, task: str, folder: Path) -> None:
        self._task = task
        self._folder = folder
        self._results: dict[str, dict[str, Any] | None] = {}
        self._errors: list[UnavailableError] = []

    def path(self, label: str) -> Path:
        return self._folder / f"{self._task}-{label}.json"

    def add(self, label: str, content: dict[str, Any]) -> None:
        record = {"format": FORMAT_VERSION, "task": self._task, "title": _TITLES[self._task]}
        record |= content | describe_machine()
        write_json(self.path(label), record)
        self._results[label] = record

    def add_failure(self, label: str, error: UnavailableError) -> None:
        self._results[label] = None
        self._errors.append(error)

    def finish(self) -> None:
        _print_table(self._task, self._results)
        done = {label: result for label, result in self._results.items() if result}
        for label in done:
            msg.good(f"Saved {self.path(label)}")
        if len(done) > 1:
            write_comparison(self._folder / f"{self._task}.comparison.json", done)
        if self._errors:
            raise MrlError("\n".join(map(str, self._errors)))


def run_gender(
    names_of_models: Sequence[str],
    names: Sequence[Name],
    folder: Path,
    *,
    templates: Templates,
    extras: dict[str, Any],
    **options: Any,
) -> None:
    outcomes = Outcomes(GENDER, folder)
    for source, label, _ in resolve_models(names_of_models, "masked-LM"):
        try:
            content = probe_gender(
                outcomes.path(label), source, names, templates=templates, **options
            )
            outcomes.add(label, content | extras)
        except UnavailableError as error:
            outcomes.add_failure(label, error)
    outcomes.finish()


def run_ner(
    names_of_models: Sequence[str],
    files: Sequence[Path],
    folder: Path,
    *,
    decodings: Sequence[str],
    **options: Any,
) -> None:
    from ..pipeline.loading import is_pipeline
    from ..probes.ner.taggers import CheckpointTagger, PipelineTagger

    outcomes = Outcomes(NER, folder)
    data = {"data": {path.name: file_sha256(path) for path in files}}
    for source, label, _ in resolve_models(names_of_models, "token-classification"):
        try:
            tagger = PipelineTagger(source) if is_pipeline(source) else CheckpointTagger(source)
        except UnavailableError as error:
            outcomes.add_failure(label, error)
            continue
        for decoding in decodings if isinstance(tagger, CheckpointTagger) else [""]:
            column = f"{label}-{decoding}" if decoding else label
            content = probe_ner(outcomes.path(column), tagger, files, decoding=decoding, **options)
            outcomes.add(column, content | data)
    outcomes.finish()


def read_result(path: Path, task: str | None = None) -> dict[str, Any]:
    try:
        result = json.loads(path.read_bytes())
        check_format(str(path), result["format"], FORMAT_VERSION)
        found = GENDER if "commonest_fillers" in result else NER if "outcomes" in result else None
    except (json.JSONDecodeError, UnicodeError, KeyError, TypeError):
        found = None
    if found is None or task not in (None, found):
        raise MrlError(f"{path} is not the result of the {_TITLES.get(task or '', 'probe')}.")
    return result | {"task": found}


def judge_again(path: Path, table: Path, output: Path, encoding: str | None) -> None:
    """Analyse a result anew, with the verdicts of a table."""
    result = read_result(path, GENDER)
    before = {
        (filler, slot): gender for filler, slot, gender in count_labels(read_probe_items(path))
    }
    verdicts = read_labels(table, set(before), encoding)
    write_json_lines(items_path(output), correct(read_probe_items(path), verdicts))
    counts = Counter(result["counts"]) if "counts" in result else None
    changed = sum(before[key] != gender for key, gender in verdicts.items())
    corrected = result | analyse_fillers(output, counts, result.get("language", "sr") == "sr")
    corrected["verdicts"] = {"file": table.name, "sha256": file_sha256(table), "changed": changed}
    write_json(output, corrected)
    _print_table(GENDER, {"before": result, "corrected": corrected})
    msg.good(f"Changed {changed} of {len(before)} verdicts, and saved {output}")


def compare_files(paths: Sequence[Path], output: Path | None) -> None:
    results = [read_result(path) for path in paths]
    if len({result["task"] for result in results}) > 1 or len(set(paths)) < 2:
        raise MrlError("Expected two or more results of the same probe.")
    task = results[0]["task"]
    labels = [path.stem.removeprefix(f"{task}-") for path in paths]
    labels = labels if len(set(labels)) == len(labels) else list(map(str, paths))
    labelled = dict(zip(labels, results, strict=True))
    if not compare_results(labelled):
        raise MrlError("These results share no name.")
    _print_table(task, labelled)
    if output:
        write_comparison(output, labelled)


def write_comparison(path: Path, results: dict[str, dict[str, Any]]) -> None:
    write_json(path, {"format": FORMAT_VERSION, "comparison": compare_results(results)})
    msg.good(f"Saved {path}")


def _print_table(task: str, records: Mapping[str, dict[str, Any] | None]) -> None:
    results = {
        label: Result(label, record, [Run(Path(), record)]) if record else None
        for label, record in records.items()
    }
    print_results(task, _TITLES[task], results)
