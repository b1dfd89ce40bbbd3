"""What the tasks that train on a corpus have in common."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

from pydantic import NonNegativeInt, PositiveFloat
from spacy.tokens import Doc
from spacy.training import Example

from ....errors import MrlError
from ....formats.yaml_files import Section, read_sections
from ....scoring.corpora import score_gold_tokens
from ....training.encoder.presets import Model
from ...results.records import Scores
from ..planner import Planner
from ..project import ASSETS, CONFIGS, SPLITS, TEXTS, Budget, LocalPath, Texts, Tuning
from ..stages.assets import FetchAsset, LocalFiles
from ..stages.checkpoints import FetchCheckpoint
from ..stages.convert import ConvertCorpus
from ..stages.distil import LabelSilver
from ..stages.encoders import PruneEncoder
from ..stages.score import ScoreTrained
from ..stages.train import TrainPipeline
from ..stages.unlabelled import GatherText
from .task import Rows, Task

Files = dict[str, list[Path]]
"""By split."""


class CorpusFiles(Section):
    """A task's `corpus`. In a file's name, `{fold}` stands for each of the task's `folds`."""

    encoding: str | None = None

    def list_names(self, split: str) -> list[str]:
        return [getattr(self, split)]


class SplitFiles(CorpusFiles):
    train: str
    dev: str
    test: str


class _StudentSize(Section):
    unlabelled: NonNegativeInt
    epochs: PositiveFloat
    epochs_over_encoder: PositiveFloat | None = None
    """Where a student that has an encoder needs fewer."""


class Student(Section):
    config: str
    sizes: dict[str, _StudentSize]


class TrainedTask(Task[Budget]):
    """A new kind says how to read a split and, unless it has entities or morphemes, to score."""

    corpus: CorpusFiles
    asset: str = ""
    """The entry of the manifest that has the corpus's files."""
    folder: LocalPath = Path()
    """Where they are without one."""
    folds: list[int | str] = []
    config: str
    baseline: str | None = None
    variant_of: str = ""
    """The task whose corpus and baseline this one shares."""
    segmenter: str = ""
    """The task whose `mrl_morphemes` the trained pipeline is given."""
    student: Student | None = None
    raw_text: bool = False
    """Whether the test set is also scored as plain paragraphs."""

    @abstractmethod
    def read(self, paths: list[Path]) -> list[Doc]:
        """The gold Docs in a split's files."""

    def score(self, examples: Sequence[Example]) -> Scores:
        return score_gold_tokens(examples)

    def list_files(self, folder: Path, fold: str) -> Files:
        names = {split: self.corpus.list_names(split) for split in SPLITS}
        return {
            split: [self.find_file("corpus", folder / n.replace("{fold}", fold)) for n in listed]
            for split, listed in names.items()
        }

    def read_splits(self, files: Files) -> Iterable[list[Doc]]:
        return map(self.read, files.values())

    def plan(self, planner: Planner) -> Rows:
        return self._plan_row(planner, planner.system, self.plan_trainings(planner))

    def plan_baselines(self, planner: Planner) -> Rows:
        if self.variant_of:
            shared = planner.find_task(TrainedTask, self.variant_of, self.name, "variant_of")
            return shared._plan_row(planner, "baseline", shared.plan_stock_trainings(planner))
        return self._plan_row(planner, "baseline", self.plan_stock_trainings(planner))

    def plan_student(self, planner: Planner, over: Model | None) -> Rows:
        """The small pipeline or, `over` a frozen encoder, the task's own."""
        if not self.student or not (size := self.student.sizes.get(planner.variables.size)):
            raise self.fault("student.sizes", f"there is no size {planner.variables.size!r}")
        if over:
            config = self.find_file("config", CONFIGS / self.config)
            label, encoder = self._plan_student_encoder(replace(planner, encoder=over), config)
            system, epochs = f"{label}-taught", size.epochs_over_encoder or size.epochs
        else:
            system, epochs = "small", size.epochs
            config = self.find_file("student.config", CONFIGS / self.student.config)
        budget = Budget(dev=self.choose_size(planner).dev, epochs=epochs)
        text, students = self.plan_text(planner), []
        for teacher in self.plan_trainings(planner):
            seed, corpus = teacher.seed, teacher.corpus
            name = planner.name_run(self.name, "silver", [seed], corpus.fold)
            student = self._draft(planner, system, config, budget, corpus, seed)
            student.silver = planner.add(LabelSilver(name, teacher, text, size.unlabelled))
            if over:
                student.encoder, student.depths = encoder, over.depths
                student.tuning = Tuning(layers=0)
            students.append(planner.add(student))
        return self._plan_row(planner, system, students)

    def plan_corpora(self, planner: Planner) -> list[ConvertCorpus]:
        folds = map(str, self.folds or [""])
        return [planner.add(self.draft_corpus(planner, fold)) for fold in folds]

    def draft_corpus(self, planner: Planner, fold: str) -> ConvertCorpus:
        # The keys that a kind adds may decide how its files are read.
        own_keys = type(self).model_fields.keys() - TrainedTask.model_fields.keys()
        layout = self.model_dump(mode="json", include={"corpus", "lang", *own_keys})
        name = "-".join(filter(None, [self.variant_of or self.name, fold]))
        source: FetchAsset | LocalFiles
        if self.asset:
            source = planner.fetch_asset(self.asset, self.name, "asset")
        else:
            files = list(chain.from_iterable(self.list_files(self.folder, fold).values()))
            source = planner.add(LocalFiles(name, files, self.folder))
        return ConvertCorpus(name, source, self._convert, layout, fold)

    def plan_trainings(self, planner: Planner) -> list[TrainPipeline]:
        """Over the planner's encoder, for each fold and seed."""
        config = self.find_file("config", CONFIGS / self.config)
        variables = planner.variables
        budget = planner.tuning.adjust(self.choose_size(planner), variables.size, variables.tuning)
        segmenters = {found.seed: found for found in self.plan_segmenters(planner)}
        trainings = self._draft_all(planner, planner.system, config, budget)
        for training in trainings:
            training.encoder, training.tuning = planner.fetch_encoder(), planner.tuning
            training.depths = planner.encoder.depths
            training.segmenter = segmenters.get(training.seed)
        return list(map(planner.add, trainings))

    def plan_stock_trainings(self, planner: Planner) -> list[TrainPipeline]:
        if not self.baseline:
            return []
        config = self.find_file("baseline", CONFIGS / self.baseline)
        drafts = self._draft_all(planner, "baseline", config, self.choose_size(planner))
        return list(map(planner.add, drafts))

    def plan_score(self, planner: Planner, system: str, training: TrainPipeline) -> ScoreTrained:
        header = self.make_header(planner, system, [training.seed])
        return planner.add(ScoreTrained(training.name, header, training, self.score, self.raw_text))

    def plan_text(self, planner: Planner) -> GatherText:
        """What configs/texts.yml lists for the task's language, and the user's own."""
        listed, own = read_sections(TEXTS, Texts).get(self.lang, Texts()), planner.variables.text
        if not (listed.corpora or listed.files or own):
            raise MrlError(f"There is no unlabelled text for {self.name}. Set `text` to your own.")
        others = (
            planner.find_task(TrainedTask, n, self.lang, "corpora", TEXTS) for n in listed.corpora
        )
        corpora = dict.fromkeys(c for task in (self, *others) for c in task.plan_corpora(planner))
        assets = planner.fetch_assets(listed.files, self.lang, "files", TEXTS)
        files = [ASSETS / name for name in listed.files] + [Path(own).expanduser()] * bool(own)
        return planner.add(GatherText(f"{self.name}-text", self.lang, list(corpora), assets, files))

    def _plan_student_encoder(self, planner: Planner, config: Path) -> tuple[str, FetchCheckpoint]:
        """The planner's encoder, pruned if the variables say so, and its label."""
        model, whole = planner.encoder, planner.fetch_encoder()
        if not (percent := planner.variables.prune):
            return model.label, whole
        label, text = f"{model.label}-pruned{percent}", self.plan_text(planner)
        step = planner.add(
            PruneEncoder(f"{self.name}-{label}", whole, config, model.depths, text, percent)
        )
        pruned = Model(step.folder.as_posix(), step.name)
        return label, replace(planner, encoder=pruned, made_by=step).fetch_encoder()

    def _convert(self, folder: Path, fold: str) -> Iterator[list[Doc]]:
        files = self.list_files(folder, fold)
        for (split, paths), docs in zip(files.items(), self.read_splits(files), strict=True):
            if not docs:
                raise MrlError(f"The {split} split, in {paths[0]}, is empty.")
            yield docs

    def plan_segmenters(self, planner: Planner) -> list[TrainPipeline]:
        if not self.segmenter:
            return []
        task = planner.find_task(TrainedTask, self.segmenter, self.name, "segmenter")
        if task.segmenter or task.folds:
            raise self.fault("segmenter", f"{task.name} has folds, or a segmenter of its own")
        return task.plan_trainings(planner)

    def _plan_row(self, planner: Planner, system: str, trainings: list[TrainPipeline]) -> Rows:
        scores = [self.plan_score(planner, system, training) for training in trainings]
        return self.plan_mean(planner, system, planner.variables.seeds, scores) if scores else {}

    def _draft_all(
        self, planner: Planner, system: str, config: Path, budget: Budget
    ) -> list[TrainPipeline]:
        runs = ((c, seed) for c in self.plan_corpora(planner) for seed in planner.variables.seeds)
        return [self._draft(planner, system, config, budget, *run) for run in runs]

    def _draft(
        self,
        planner: Planner,
        system: str,
        config: Path,
        budget: Budget,
        corpus: ConvertCorpus,
        seed: int,
    ) -> TrainPipeline:
        name = planner.name_run(self.name, system, [seed], corpus.fold)
        return TrainPipeline(
            name, config, self.lang, seed, budget, corpus, planner.variables.gpu_id
        )
