"""A project's folders, and the entries of its files other than tasks."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, NonNegativeInt, PositiveFloat, model_validator

from ...formats.yaml_files import Section

ASSETS = Path("assets")
CONFIGS = Path("configs")
CORPORA = Path("corpus")
TRAINING = Path("training")
METRICS = Path("metrics")
LOG = METRICS / "steps.log"
PACKAGES = Path("packages")
PIPELINES = Path("pipelines")
VECTOR_CACHE = Path("cache/vectors")
ANSWER_CACHE = Path("cache/guesses")

PROJECT = Path("project.yml")
MANIFEST = ASSETS / "manifest.yml"
RECIPES = CONFIGS / "pipelines.yml"
TASKS = CONFIGS / "tasks.yml"
TEXTS = CONFIGS / "texts.yml"
TUNINGS = CONFIGS / "tunings.yml"

SPLITS = ("train", "dev", "test")
LocalPath = Annotated[Path, AfterValidator(Path.expanduser)]


class Asset(Section):
    credit: str
    licence: str
    files: dict[str, Annotated[str, Field(pattern="^[0-9a-f]{64}$")]]
    """The SHA-256 of each."""
    url: str = ""
    folders: dict[str, str] = {}
    """For a file that is not right under `url`, the folder there that has it."""
    pip: str = ""
    extract: list[str] = []
    """Members of the one file, which is then a tar archive or a wheel."""

    @model_validator(mode="after")
    def _has_a_source(self) -> Self:
        if not self.url and not self.pip:
            raise ValueError("expected a `url` or a `pip` requirement.")
        if self.extract and len(self.files) != 1:
            raise ValueError("`extract` needs just one archive in `files`.")
        return self


class Budget(Section):
    """How many sentences to take, where 0 is all, and how many passes to make over them."""

    train: NonNegativeInt = 0
    dev: NonNegativeInt = 0
    epochs: PositiveFloat
    min_steps: NonNegativeInt = 0
    """A small corpus gets more passes, to make up this many updates."""
    tuned_epochs: dict[str, PositiveFloat] = {}
    """By the name of a tuning, in place of its own and of `epochs`."""


class _BudgetChanges(Budget):
    epochs: PositiveFloat = 1


class Tuning(Section):
    layers: NonNegativeInt | Literal["all"]
    embeddings: bool = True
    """Whether those of the wordpieces learn too, with all the layers."""
    suffix: str = ""
    learn_rate: PositiveFloat | None = None
    mixed_precision: bool = False
    cost: PositiveFloat = 1
    """Roughly how many times as long a training takes as over a frozen encoder."""
    sizes: dict[str, _BudgetChanges] = {}

    def adjust(self, budget: Budget, size: str, name: str) -> Budget:
        changes = self.sizes[size].model_dump(exclude_unset=True) if size in self.sizes else {}
        if name in budget.tuned_epochs:
            changes["epochs"] = budget.tuned_epochs[name]
        return budget.model_copy(update=changes)


class Texts(Section):
    """A language's unlabelled text."""

    corpora: list[str] = []
    files: list[str] = []
