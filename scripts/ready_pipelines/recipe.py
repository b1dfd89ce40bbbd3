"""The entries of configs/pipelines.yml, one for each language."""

from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt

from spacy_mrl.formats.yaml_files import Section
from spacy_mrl.studies.workflow.excerpts import Excerpt

Share = Annotated[float, Field(ge=0, le=1)]


class Sentences(Excerpt):
    sample: NonNegativeInt = 0
    """How many of that slice to take at random, and 0 is all."""
    tag_column: PositiveInt | None = None
    """Where a file of columns has its entities."""


class Trees(Sentences):
    entities: str = ""
    """Another file, of columns or offsets, with the entities of the same sentences."""
    unsure: list[str] = []
    """Entity labels that this file uses otherwise than the rest do."""
    update: Literal["iahlt", "ekavian"] | None = None
    """The conventions that its annotation is brought to."""


class Lemmas(Sentences):
    """Columns of number, form, lemma and the treebank's own tag."""

    unsure: tuple[str, ...] = ()
    """What the tags start with whose lemmas follow other conventions than the treebank's."""


class Encoder(Section):
    model: str = Field(pattern="^[^@]+@[0-9a-f]{40}$")
    """Its name on the hub, then @ and a commit."""
    depths: tuple[Share, ...] = Field(min_length=1)
    licence: str


class Learner(Section):
    config: str
    epochs: PositiveFloat


class Student(Learner):
    description: str
    encoder: Encoder | None = None
    credits: dict[str, str] = {}
    """What it holds besides its training data, each with its licence."""


class Typing(Section):
    """The shares of the students' sentences that are retyped, as by `hurried_typing`."""

    no_diacritics: Share = 0
    lower_case: Share = 0
    upper_case: Share = 0


class Recipe(Section):
    train: list[Trees] = Field(min_length=1)
    dev: list[Trees] = Field(min_length=1)
    test: list[Trees] = Field(min_length=1)
    entities: list[Sentences] = []
    """Columns, with entities alone."""
    lemmas: list[Lemmas] = []
    text: list[Sentences] = []
    """A sentence a line, or paragraphs in SQuAD's JSON."""
    typing: Typing = Typing()
    hebrew_titles: bool = False
    """Whether the students learn the listed titles, where the gold leaves them unknown."""
    encoder: Encoder
    """The teachers'."""
    teacher: Learner
    entity_teacher: Learner | None = None
    students: dict[Annotated[str, Field(pattern="^[a-z0-9]+$")], Student] = Field(min_length=1)
    """By the ends of their names."""
    limits: str
    """For the model cards."""

    @property
    def files(self) -> list[str]:
        trees = [*self.train, *self.dev, *self.test]
        names = [part.file for part in (*trees, *self.entities, *self.lemmas, *self.text)]
        return names + [part.entities for part in trees if part.entities]
