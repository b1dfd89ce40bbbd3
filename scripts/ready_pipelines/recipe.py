"""The entries of configs/pipelines.yml, one for each language."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, JsonValue, NonNegativeInt, PositiveFloat, PositiveInt

from spacy_mrl.formats.yaml_files import Section
from spacy_mrl.studies.workflow.excerpts import Excerpt

DATA = Path(__file__).parent / "data"
OWN = "own/"
"""A file whose name opens so is in DATA. It is model-written or model-labelled."""

Share = Annotated[float, Field(ge=0, le=1)]


class File(Excerpt):
    @property
    def path(self) -> Path:
        return DATA / self.file.removeprefix(OWN) if self.file.startswith(OWN) else super().path


class Sentences(File):
    format: Literal[
        "conllu", "docbin", "columns", "reldi", "comtext", "csv", "offsets", "lines", "paragraphs"
    ] = "conllu"
    sample: NonNegativeInt = 0
    """How many of that slice to take at random, and 0 is all."""
    entities: str = ""
    """Another file, of columns or offsets, with the entities of the same sentences."""
    tag_column: PositiveInt | None = None
    """Where a file of columns has its entities."""
    texts: list["Sentences"] = []
    """What a file of offsets points into."""
    unsure: tuple[str, ...] = ()
    """Entity labels that this file uses otherwise than the rest do."""
    update: Literal["iahlt", "ekavian"] | None = None
    """The conventions that its annotation is brought to."""
    genre: str = ""
    """For the model cards."""

    @property
    def files(self) -> list[str]:
        return [*filter(None, [self.file, self.entities]), *(part.file for part in self.texts)]


class WordList(File):
    format: Literal[
        "lines", "paradigms", "lookups", "docbin", "srlex", "unimorph", "babynames", "wikidata",
        "geonames", "cldr",
    ] = "lines"  # fmt: skip
    kind: Literal["", "women", "men", "given", "surnames", "places", "foreign_places"] = ""
    """Of the names in a file of lines."""
    update: Literal["ekavian"] | None = None


class Variation(Section):
    """The shares of sentences that are changed in each way, and the numbers that are added."""

    other_names: Share = 0
    copies_with_other_names: NonNegativeInt = 0
    bare_words: NonNegativeInt = 0
    """Names and nouns with no sentence around them."""
    no_diacritics: Share = 0
    lower_case: Share = 0
    upper_case: Share = 0
    no_stops: Share = 0


class Encoder(Section):
    model: str = Field(pattern="^[^@]+@[0-9a-f]{40}$")
    """Its name on the hub, then @ and a commit."""
    depths: tuple[Share, ...] = Field(min_length=1)
    licence: str


class Learner(Section):
    description: str
    config: str
    settings: dict[str, JsonValue] = {}
    """In the place of the config's, by their dotted keys."""
    epochs: PositiveFloat


class Recipe(Section):
    train: list[Sentences] = Field(min_length=1)
    """Both pipelines learn from these, which have tags at least."""
    dev: list[Sentences] = Field(min_length=1)
    test: list[Sentences] = Field(min_length=1)
    other_genres: list[Sentences] = []
    """To score for the cards. Nothing is learnt from them, so any licence will do."""
    lexicon: list[WordList]
    variation: Variation = Variation()
    encoder: Encoder
    trf: Learner
    text: list[Sentences] = []
    """What `trf` labels for `sm`. Entities that they have are kept."""
    text_variation: Variation = Variation()
    sm: Learner
    credits: dict[str, str] = {}
    """What the pipelines hold besides these files, each with its licence."""
    limits: str
    """For the model cards."""


def list_assets(parts: list[Sentences], lists: list[WordList]) -> list[str]:
    names = [name for part in parts for name in part.files] + [own.file for own in lists]
    return [name for name in names if not name.startswith(OWN)]
