"""The formats that commands can be asked for. The command line reads this without spaCy."""

from enum import StrEnum


class InputFormat(StrEnum):
    TEXT = "text"
    LINES = "lines"
    TOKENS = "tokens"
    JSON = "json"
    JSONL = "jsonl"
    CSV = "csv"
    CONLLU = "conllu"
    COLUMNS = "columns"
    VERTICAL = "vertical"
    WIKI = "wiki"


class OutputFormat(StrEnum):
    CONLLU = "conllu"
    JSONL = "jsonl"
    CSV = "csv"
    TSV = "tsv"
    ENTITIES = "entities"
    SPACY = "spacy"
    IOB1 = "iob1"
    IOB2 = "iob2"
    BIOES = "bioes"
    BMES = "bmes"
    BILUO = "biluo"
