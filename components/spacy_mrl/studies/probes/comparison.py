"""Compare models that were probed on the same names."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from pathlib import Path

from wasabi import msg

from ...errors import MrlError
from ...files import protect_inputs
from ...formats.output import COMPARISON, check_output
from ..results.files import read_result, write_record
from ..results.folder import TaskResults
from ..results.items import items_path
from ..results.kinds import ProbeResult
from ..results.records import ChiSquare, Contrast, Record
from .statistics import chi_square, contrast


class ModelContrast(Contrast):
    first: str
    second: str


class Comparison(Record):
    unit: str = "names"
    """What the next two count."""
    names: int
    names_left_out: int
    chi_square: ChiSquare | None
    pairs: list[ModelContrast]


class _ComparisonFile(Record):
    comparison: dict[str, Comparison]


def compare_results(results: Mapping[str, ProbeResult]) -> dict[str, Comparison]:
    """For each set of names: the study's chi-square, and each pair's difference with its interval.

    A name counts only if every model was scored on as many items for it. Sentences take the
    place of names if all the results have them.
    """
    found, by_sentence = {}, all(result.by_sentence for result in results.values())
    tables = [result.by_sentence if by_sentence else result.by_name for result in results.values()]
    for subset in sorted(set.intersection(*map(set, tables))):
        scores = [{(s.name, s.total): s for s in table[subset]} for table in tables]
        if shared := sorted(set.intersection(*map(set, scores))):
            aligned = dict(zip(results, ([own[k] for k in shared] for own in scores), strict=True))
            found[subset] = Comparison(
                unit="sentences" if by_sentence else "names",
                names=len(shared),
                names_left_out=len({name for own in scores for name, _ in own}) - len(shared),
                chi_square=chi_square(list(aligned.values())),
                pairs=[
                    ModelContrast.model_validate(
                        {"first": a, "second": b} | contrast(aligned[a], aligned[b]).as_json()
                    )
                    for a, b in combinations(aligned, 2)
                ],
            )
    return found


def write_comparison(path: Path, results: Mapping[str, ProbeResult]) -> None:
    write_record(path, _ComparisonFile(comparison=compare_results(results)))
    msg.good(f"Saved {path}")


def compare_files(paths: Sequence[Path], output: Path | None) -> TaskResults:
    """Returns them by their systems' names or, if those repeat, by their paths."""
    protect_inputs([*paths, *map(items_path, paths)], output)
    check_output(output, COMPARISON)
    results = []
    for path in paths:
        if not isinstance(result := read_result(path), ProbeResult) or not result.by_name:
            raise MrlError(f"{path} has no scores by name. Is it the result of one run of a probe?")
        results.append(result)
    if len(set(map(type, results))) > 1 or not 2 <= len(set(paths)) == len(paths):
        raise MrlError("Expected two or more distinct results of the same probe.")
    labels = [p.stem.removeprefix(f"{r.task}-") for p, r in zip(paths, results, strict=True)]
    labels = labels if len(set(labels)) == len(labels) else list(map(str, paths))
    if not compare_results(labelled := dict(zip(labels, results, strict=True))):
        raise MrlError("These results share no name or sentence.")
    if output:
        write_comparison(output, labelled)
    return TaskResults.read(dict(zip(labels, paths, strict=True)))
