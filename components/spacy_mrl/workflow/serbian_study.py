"""The two probes of the Serbian study, as steps of a workflow."""

from collections import Counter
from itertools import chain
from pathlib import Path
from typing import Any

from wasabi import msg

from ..files import signature
from ..lang.serbian.resources import DATA
from ..report.results import items_path
from .assets import ASSETS
from .metrics import metrics_path, write_metrics
from .project_files import ANSWER_CACHE
from .settings import Settings
from .steps import Step

_OWN_FILES = ("names", "templates", "frequencies")


def gender_step(settings: Settings, task: str, checkpoint: Step) -> Step:
    spec = settings.known_tasks[task]
    run_name = settings.run_name(task, settings.encoder.label, settings.seeds[:1])

    def probe() -> dict[str, Any]:
        from ..formats.templates import load_templates
        from .probe_runs import probe_gender

        templates = load_templates(spec.get("templates"))
        listed, names = _names(settings, task, serbian=templates.is_serbian)
        content = probe_gender(
            metrics_path(run_name),
            checkpoint.facts["name"],
            names,
            templates=templates,
            **_options(spec),
        )
        content["of_names"] = sum(name.gender == "Fem" for name in listed)
        content["own_templates"] = bool(spec.get("templates"))
        write_metrics(run_name, settings, task, settings.seeds[:1], content)
        return {}

    return _probe_step(run_name, probe, settings, task, [checkpoint])


def sentences_step(settings: Settings, task: str, assets: dict[str, Step]) -> Step:
    """Mine the real sentences, and make the substituted ones."""
    spec = settings.known_tasks[task]["sentences"]
    name = spec["name"] + ("" if settings.size == "full" else f"-{settings.size}")
    real, substituted = (Path("corpus", name, f"{part}.jsonl") for part in ("real", "substituted"))
    own_text = [Path(path).expanduser() for path in spec.get("own_text", ())]

    def convert() -> dict[str, Any]:
        from ..formats.documents import TextReader
        from ..probes.names.mining import mine
        from ..probes.ner.gold_people import read_gold_people
        from ..probes.ner.substitution import sound_frames, substitute
        from ..probes.sentences import write_sentences

        listed, names = _names(settings, task, serbian=True)
        files = [*(ASSETS / path for path in spec["text"]), *own_text]
        mined = mine(chain.from_iterable(map(TextReader().paragraphs, files)), listed, real)
        people = (read_gold_people(ASSETS / tags, ASSETS / tree) for tags, tree in spec["gold"])
        frames = sound_frames(chain.from_iterable(people))
        write_sentences(substituted, substitute(frames, names, settings.budget(task)["per_name"]))
        msg.text(f"{mined['sentences']:,} real sentences, and {len(frames):,} names to replace")
        sources = [step.facts for step in assets.values()]
        return {"mined": mined, "frames": Counter(f.gender for f in frames), "sources": sources}

    def inputs() -> Any:
        return _inputs(settings, task, ["names"]), spec, signature(*own_text)

    return Step(name, "convert", convert, inputs, list(assets.values()), [real, substituted])


def names_step(
    settings: Settings, task: str, system: str, sentences: Step, model: Step, decoding: str = ""
) -> Step:
    """The NER probe of a pipeline or, with a `decoding`, of a ready checkpoint."""
    run_name = settings.run_name(task, system, settings.seeds[:1])

    def probe() -> dict[str, Any]:
        from ..probes.ner.taggers import CheckpointTagger, PipelineTagger
        from .probe_runs import probe_ner

        source = model.outputs[0].as_posix() if model.outputs else model.facts["name"]
        content = probe_ner(
            metrics_path(run_name),
            CheckpointTagger(source) if decoding else PipelineTagger(source),
            sentences.outputs,
            decoding=decoding,
            **_options(settings.known_tasks[task]),
        )
        content["data"] = sentences.facts
        content["baseline"] = settings.is_baseline(system)
        write_metrics(run_name, settings, task, settings.seeds[:1], content)
        return {}

    return _probe_step(run_name, probe, settings, task, [sentences, model])


def _probe_step(name: str, probe: Any, settings: Settings, task: str, needs: list[Step]) -> Step:
    outputs = [metrics_path(name), items_path(metrics_path(name))]
    return Step(name, "probe", probe, lambda: _inputs(settings, task, _OWN_FILES), needs, outputs)


def _inputs(settings: Settings, task: str, own_files: Any) -> Any:
    spec = settings.known_tasks[task]
    own = [Path(spec[key]) for key in own_files if spec.get(key)]
    return settings.budget(task), spec.get("script"), signature(DATA, *own)


def _names(settings: Settings, task: str, *, serbian: bool) -> tuple[list[Any], list[Any]]:
    """The whole list, and this size's sample of it."""
    from ..formats.name_lists import read_names
    from ..probes.names.sampling import sample_names

    listed = read_names(settings.known_tasks[task].get("names"), serbian=serbian)
    budget = settings.budget(task)
    men = budget["men"] or None if "men" in budget else 0
    return listed, sample_names(listed, budget["names"] or None, men)


def _options(spec: dict[str, Any]) -> dict[str, Any]:
    from ..probes.names.frequencies import read_frequencies

    counts = read_frequencies(Path(spec["frequencies"])) if spec.get("frequencies") else None
    return {"script": spec.get("script", "latin"), "counts": counts, "cache": ANSWER_CACHE}
