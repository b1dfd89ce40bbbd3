"""One pre-training, into a folder. Its `work/` holds the finished stages and the checkpoints."""

import json
import shutil
from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

import numpy
import transformers
from pydantic import JsonValue, TypeAdapter
from wasabi import msg

from ...errors import MrlError, check_format, stop
from ...files import file_sha256, json_sha256, list_files, write_json
from ...training.encoder.checkpoint import TorchCheckpoint
from ...training.encoder.loading import load_tokenizer, quiet
from ..results.records import Record
from .recipe import Recipe
from .sentences import SourceCounts, Sources, read_split, write_sentences
from .shards import GROUPS, Batches, write_shards
from .trainer import IGNORED, MaskedTrainer, make_arguments
from .vocabulary import MAX_WORDPIECES, Vocabulary, describe_vocabulary, learn_vocabulary

FORMAT_VERSION = 2
RECORD = "pretraining.json"
_REMEDY = "Choose another folder, or remove it."


class Preparation(Record):
    sources: dict[str, SourceCounts]
    vocabulary: Vocabulary


class Pretraining(Preparation):
    format: int
    key: str
    """A hash of the text and the settings."""
    recipe: dict[str, JsonValue]
    parameters: int
    processes: int
    steps: int
    first_held_out_loss: float
    held_out_loss: float
    masked_accuracy: float
    unigram_loss: float
    log: list[dict[str, int | float]]
    """The figures that were logged at each step."""


def find_files(inputs: Sequence[Path], output: Path) -> dict[str, list[str]]:
    files = {}
    for source in inputs:
        if source.resolve().is_relative_to(output.resolve()):
            raise MrlError(f"{output} holds an input. Choose another folder for the output.")
        found = list_files([str(source)], stop)
        files[str(source)] = [f for f in found if output.resolve() not in Path(f).resolve().parents]
    return files


def pretrain(
    sources: Sources,
    recipe: Recipe,
    output: Path,
    *,
    save_steps: int = 500,
    prepare_only: bool = False,
    gpu_id: int | None = None,
) -> Pretraining | None:
    """Returns the record of the finished model, in the first process."""
    work = output / "work"
    arguments = make_arguments(recipe, work / "checkpoints", save_steps=save_steps, gpu_id=gpu_id)
    is_first = arguments.process_index == 0
    earlier = _find_earlier_run(output)
    version = earlier.get("format", FORMAT_VERSION) if earlier else FORMAT_VERSION
    text_key = _identify_text(sources, version)
    key = json_sha256([text_key, asdict(recipe), arguments.world_size])
    if earlier is not None and earlier.get("key") != key:
        cause = "other text, other settings or another number of processes"
        raise MrlError(f"{output} holds a run with {cause}. {_REMEDY}")
    if earlier and (output / RECORD).is_file():
        msg.good(f"{output} is finished already", show=is_first)
        return Pretraining(**earlier) if is_first else None
    transformers.set_seed(recipe.seed)
    start = TorchCheckpoint(recipe.start, "masked-LM", "torch") if recipe.start else None
    with arguments.main_process_first(local=False):
        facts = _prepare(sources, recipe, start, work, text_key)
    if is_first:
        _print_preparation(facts)
    if prepare_only:
        return None
    tokenizer = load_tokenizer(str(work / "vocabulary"))
    network = start.network if start else _make_network(recipe, tokenizer)
    batches = partial(Batches, tokenizer=tokenizer, batch_pieces=recipe.batch_pieces)
    train = batches(work / "shards" / "train", epochs=recipe.epochs, seed=recipe.seed)
    held_out = batches(work / "shards" / "held-out", always_mask=True)
    unigram_loss = _unigram_loss(held_out, numpy.load(work / "shards" / "counts.npy"))
    with quiet():
        trainer = MaskedTrainer(network, arguments, train, held_out)
        if is_first:
            write_json(work / "training.json", {"format": version, "key": key})
        before = trainer.evaluate(metric_key_prefix="first")
        if recipe.epochs:
            trainer.resume()
        log = trainer.state.log_history[:]
        scores = trainer.evaluate(metric_key_prefix="last")
        if not is_first:
            return None
        tokenizer.save_pretrained(output)
        network.save_pretrained(output)
    record = Pretraining(
        format=version,
        key=key,
        recipe=asdict(recipe),
        sources=facts.sources,
        vocabulary=facts.vocabulary,
        parameters=network.num_parameters(),
        processes=arguments.world_size,
        steps=trainer.state.global_step,
        first_held_out_loss=before["first_loss"],
        held_out_loss=scores["last_loss"],
        masked_accuracy=scores["last_accuracy"],
        unigram_loss=unigram_loss,
        log=_tidy(log),
    )
    write_json(output / RECORD, record.as_json())
    shutil.rmtree(work)
    msg.good(
        f"Saved {output}",
        f"Held-out loss {record.held_out_loss:.3f}, from {before['first_loss']:.3f}; a unigram "
        f"model's is {unigram_loss:.3f}. Masked accuracy {record.masked_accuracy:.1%}.",
    )
    return record


def _find_earlier_run(output: Path) -> dict[str, Any] | None:
    """The record of the model or checkpoints in the folder, which another run must not replace."""
    if (output / RECORD).is_file():
        return _read_record(output / RECORD)
    if any(output.glob("work/checkpoints/checkpoint-*")):
        return _read_record(output / "work" / "training.json")
    if any(output.glob("*")) and not (output / "work" / "sentences").is_dir():
        raise MrlError(f"{output} has files that are not a pre-training's. {_REMEDY}")
    return None


def _identify_text(sources: Sources, version: int) -> list[Any]:
    """By its bytes, so that a run can go on from a copy. Format 1 went by sizes and times."""
    names = [name for files in sources.files.values() for name in files]
    if version == 1:
        stats = [(name, Path(name).stat()) for name in names]
        return [[(name, s.st_size, s.st_mtime_ns) for name, s in stats], asdict(sources)]
    return [[file_sha256(Path(name)) for name in names], asdict(sources)]


def _read_record(path: Path) -> dict[str, Any]:
    try:
        record = json.loads(path.read_bytes())
    except (FileNotFoundError, ValueError):
        return {}
    check_format(str(path), record["format"], FORMAT_VERSION)
    return record


def _prepare(
    sources: Sources, recipe: Recipe, start: TorchCheckpoint | None, work: Path, text_key: Any
) -> Preparation:
    def stage(name: str, inputs: Any, make: Callable[[Path], Any]) -> Any:
        key, folder = json_sha256(inputs), work / name
        if (record := _read_record(folder / "done.json")).get("key") != key:
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(parents=True)
            facts = TypeAdapter(Any).dump_python(make(folder), exclude_unset=True)
            record = {"format": FORMAT_VERSION, "key": key, "facts": facts}
            write_json(folder / "done.json", record)
        return record["facts"]

    text = work / "sentences" / "sentences.txt"
    counts = stage("sentences", text_key, lambda _: write_sentences(sources, text))
    read = partial(read_split, text, sum(own["sentences"] for own in counts.values()))

    def make_vocabulary(folder: Path) -> Vocabulary:
        learn = partial(learn_vocabulary, partial(read, held_out=False), recipe.vocab_size)
        tokenizer = start.tokenizer if start else learn()
        tokenizer.save_pretrained(folder)
        return describe_vocabulary(tokenizer, list(read(held_out=True)))

    def make_shards(folder: Path) -> None:
        tokenizer = load_tokenizer(str(work / "vocabulary"))
        limit = start.max_wordpieces if start else MAX_WORDPIECES
        write_shards(read(held_out=True), tokenizer, limit, folder / "held-out")
        counts = write_shards(read(held_out=False), tokenizer, limit, folder / "train")
        numpy.save(folder / "counts.npy", counts)

    vocabulary_key = [text_key, start.fingerprint() if start else recipe.vocab_size]
    vocabulary = stage("vocabulary", vocabulary_key, make_vocabulary)
    stage("shards", [vocabulary_key, GROUPS], make_shards)
    return Preparation(sources=counts, vocabulary=vocabulary)


def _print_preparation(facts: Preparation) -> None:
    rows = [
        (source, f"{n.bytes / 1e6:,.2f}", f"{n.sentences:,}", f"{n.words:,}", f"{n.duplicates:,}")
        for source, n in facts.sources.items()
    ]
    header = ("Source", "MB", "Sentences", "Words", "Duplicates")
    msg.table(rows, header=header, divider=True, aligns=["l", *"rrrr"], max_col=80)
    found, mbert = facts.vocabulary, facts.vocabulary.mbert_pieces_a_word
    beside = f"mBERT takes {mbert:.2f}" if mbert else "mBERT's vocabulary can't be had to compare"
    msg.text(f"{found.size:,} wordpieces, and {found.pieces_a_word:.2f} of them a word; {beside}.")


def _make_network(recipe: Recipe, tokenizer: Any) -> Any:
    config = transformers.BertConfig(vocab_size=len(tokenizer), **recipe.network)
    return transformers.BertForMaskedLM(config)


def _unigram_loss(held_out: Batches, counts: numpy.ndarray) -> float:
    """At the same wordpieces, from their counts in the training text plus one."""
    labels = numpy.concatenate([held_out[i]["labels"].flatten() for i in range(len(held_out))])
    if not (labels := labels[labels != IGNORED]).size:
        raise MrlError("The held-out sentences are too few to have a masked wordpiece. Add text.")
    return float(-numpy.log((counts[labels] + 1) / (counts + 1).sum()).mean())


def _tidy(history: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    names = {
        "loss": "loss",
        "learning_rate": "learn_rate",
        "eval_loss": "held_out_loss",
        "eval_accuracy": "masked_accuracy",
    }
    rows: dict[int, dict[str, Any]] = {}
    for entry in history:
        if found := {name: entry[key] for key, name in names.items() if key in entry}:
            rows.setdefault(entry["step"], {"step": entry["step"]}).update(found)
    return list(rows.values())
