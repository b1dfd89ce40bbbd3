"""Named entities, over tokens or over morphemes."""

from pathlib import Path

from pydantic import PositiveInt
from spacy.tokens import Doc

from ....formats.columns.reader import read_columns
from ....formats.columns.segments import read_segment_columns
from ..planner import Planner
from ..stages.score import ScoreReady
from .task import Rows
from .trained import CorpusFiles, SplitFiles, TrainedTask


class _Columns(SplitFiles):
    tag_column: PositiveInt | None = None


class EntityTask(TrainedTask):
    kind = "entities"

    corpus: _Columns

    def read(self, paths: list[Path]) -> list[Doc]:
        corpus = self.corpus
        return read_columns(paths[0], tag_column=corpus.tag_column, encoding=corpus.encoding)

    def plan_baselines(self, planner: Planner) -> Rows:
        rows = super().plan_baselines(planner)
        for model in planner.baselines:
            header = self.make_header(planner, model.label, [0])
            pipeline = planner.find_pipeline(model)
            scores = []
            for corpus in self.plan_corpora(planner):
                name = planner.name_run(self.name, model.label, fold=corpus.fold)
                scores.append(planner.add(ScoreReady(name, header, pipeline, corpus, self.score)))
            rows |= self.plan_mean(planner, model.label, [0], scores)
        return rows


class _SegmentColumns(CorpusFiles):
    """`{split}` stands for train, dev and test."""

    tokens: str
    segments: str
    layers: PositiveInt

    def list_names(self, split: str) -> list[str]:
        return [name.replace("{split}", split) for name in (self.tokens, self.segments)]


class MorphemeEntityTask(TrainedTask):
    kind = "morpheme-entities"

    corpus: _SegmentColumns

    def read(self, paths: list[Path]) -> list[Doc]:
        return read_segment_columns(*paths, n_layers=self.corpus.layers)
