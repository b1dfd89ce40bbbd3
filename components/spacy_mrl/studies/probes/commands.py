"""Run a probe on several models, and print what it found."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path

from wasabi import msg

from ...annotate.cluster import Cluster
from ...errors import MrlError, UnavailableError
from ...files import protect_inputs
from ...pipeline.loading import is_pipeline
from ...runtime.encoder import Head
from ...training.encoder.presets import Model, resolve_models
from ..report.terminal import print_results
from ..results.folder import NotRun, SystemResult, TaskResults
from ..results.kinds import Header
from .comparison import write_comparison
from .driver import Probe, run_probe
from .gender.probe import GenderProbe, read_questionnaire
from .morphology.probe import MorphologyProbe
from .names.lists import read_frequencies
from .ner.probe import NerProbe
from .ner.taggers import CheckpointTagger, PipelineTagger


@dataclass
class Run:
    models: Sequence[str]
    folder: Path
    script: str
    frequencies: Path | None
    encoding: str | None
    cluster: Cluster | None

    def probe_gender(
        self,
        names: Path | None,
        templates: Path | None,
        women: int | None,
        men: int | None,
        *,
        int8: bool,
    ) -> None:
        # A sample of one gender shouldn't bring hours of the other with it.
        sizes = (None, None) if women is None and men is None else (women or 0, men or 0)
        questions = read_questionnaire(templates, names, sizes, self.script, self.encoding)
        counts = read_frequencies(self.frequencies, self.encoding)

        def make_probes(model: Model) -> dict[str, Probe]:
            probe = GenderProbe(model.source, questions, counts, int8=int8)
            return {model.label + "-int8" * int8: probe}

        header = Header(task=f"{questions.templates.language}-gender", title="Masked-gender probe")
        self._run(header, "masked-LM", make_probes, [names, templates])

    def probe_names(self, sentences: Sequence[Path], decoding: str) -> None:
        counts = read_frequencies(self.frequencies, self.encoding)
        files = list(dict.fromkeys(sentences))
        make = partial(NerProbe, files=files, script=self.script, counts=counts)
        ways = ["first", "every"] if decoding == "both" else [decoding]

        def make_probes(model: Model) -> dict[str, Probe]:
            if is_pipeline(model.source):
                return {model.label: make(PipelineTagger(model.source), decoding="")}
            tagger = CheckpointTagger(model.source)
            return {f"{model.label}-{way}": make(tagger, decoding=way) for way in ways}

        header = Header(task="sr-names", title="NER probe")
        self._run(header, "token-classification", make_probes, files)

    def probe_morphology(self, sentences: Sequence[Path]) -> None:
        files = list(dict.fromkeys(sentences))

        def make_probes(model: Model) -> dict[str, Probe]:
            return {model.label: MorphologyProbe(model.source, files, script=self.script)}

        header = Header(task="sr-morphology", title="Morphology probe")
        self._run(header, "token-classification", make_probes, files)

    def _run(
        self,
        header: Header,
        head: Head,
        make_probes: Callable[[Model], dict[str, Probe]],
        inputs: Sequence[Path | None],
    ) -> None:
        """A model that can't be had stops no other."""
        task, done, answers = TaskResults(header.task, header.title), {}, self.folder / "answers"
        earlier = (self.folder.glob(f"{task.name}[-.]*{end}") for end in (".json", ".items.jsonl"))
        protect_inputs([*inputs, self.frequencies], *chain.from_iterable(earlier))
        for model in resolve_models(self.models, head):
            try:
                probes = make_probes(model)
            except UnavailableError as error:
                task.systems.append(NotRun.of(task.name, model.label, error))
                continue
            for label in list(probes):  # each is let go of before the next model is loaded
                path = self.folder / f"{task.name}-{label}.json"
                done[label] = run_probe(probes.pop(label), path, header, answers, self.cluster)
                task.systems.append(SystemResult.read(label, path))
                msg.good(f"Saved {path}")
        if len(done) > 1:
            write_comparison(self.folder / f"{task.name}.comparison.json", done)
        print_results(task)
        if task.not_run:
            raise MrlError("\n".join(f"{row.cause} {row.remedy}" for row in task.not_run))
