"""The annotated sentences that the ready pipelines have not learnt from, by genre."""

from spacy.tokens import Doc

from scripts.ready_pipelines.recipe import Recipe
from scripts.ready_pipelines.sources import read_part
from spacy_mrl.formats.yaml_files import read_sections
from spacy_mrl.studies.workflow.project import RECIPES
from spacy_mrl.text.tokenizer import make_blank
from spacy_mrl.training.corpora.sentences import make_doc


def read_genres(lang: str) -> dict[str, list[Doc]]:
    """The test sets first."""
    recipe, vocab = read_sections(RECIPES, Recipe)[lang], make_blank(lang).vocab
    parts = (*recipe.test, *recipe.other_genres)
    return {own.genre: [make_doc(vocab, s) for s in read_part(own, lang)] for own in parts}
