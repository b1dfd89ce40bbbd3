"""The package as a whole: its entry points and the direction of its imports."""

import ast
import subprocess
import sys
from collections import Counter

import pytest

from tests.helpers import ROOT

PACKAGE = ROOT / "components" / "spacy_mrl"
LAYERS = [
    {"about", "errors", "extras", "files", "pages", "characters", "word_caches", "progress"},
    {"doc"},
    {"lang", "serbian"},
    {"text"},
    {"names"},
    {"formats", "scoring", "rendering"},
    {"runtime"},
    {"pipeline"},
    {"annotate"},
    {"presidio"},
    {"training"},
    {"studies"},
    {"cli"},
    {"__init__", "__main__", "telemetry"},
]


def run_python(*arguments):
    result = subprocess.run([sys.executable, *arguments], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result


def test_imports_point_down_the_layers():
    rank = {name: i for i, layer in enumerate(LAYERS) for name in layer}
    upward, n_imports = [], 0
    for file in PACKAGE.rglob("*.py"):
        parts = file.relative_to(PACKAGE).with_suffix("").parts
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.level == len(parts):
                n_imports += 1
                if rank[node.module.split(".")[0]] > rank[parts[0]]:
                    upward.append((file.name, node.module))
    assert n_imports and not upward


def test_no_folder_has_more_than_twenty_files_and_the_tests_mirror_them():
    assert max(Counter(file.parent for file in PACKAGE.rglob("*.py")).values()) <= 20
    tested = {file.parent.name for file in (ROOT / "tests").glob("*/test_*.py")}
    assert tested - {"released"} <= {folder.name for folder in PACKAGE.iterdir()}


def test_spacy_finds_the_factories_and_extensions_without_an_import():
    run_python(
        "-c",
        "import spacy; nlp = spacy.blank('he'); doc = nlp('שלום');"
        "assert doc[0]._.morphemes == doc._.morpheme_ents == () and doc._.gender_probe is None;"
        "[nlp.add_pipe(f'mrl_{n}') for n in ('encoder', 'morphemes', 'parser', 'ner')];"
        "nlp.add_pipe('mrl_gender_probe');"
        "nlp.add_pipe('mrl_pretrained_ner', config={'model': 'loaded-on-first-use'})",
    )


def test_the_command_line_starts_without_importing_spacy():
    result = run_python("-X", "importtime", "-m", "spacy_mrl", "--help")
    imported = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "typer" in imported and not imported & {"spacy", "torch", "transformers"}


@pytest.mark.parametrize("order", ["spacy_mrl, spacy", "spacy, spacy_mrl"])
def test_importing_the_package_registers_the_extensions(order):
    run_python("-c", f"import {order}; assert spacy.tokens.Token.has_extension('morphemes')")


@pytest.mark.parametrize("module", ["serbian", "presidio", "text.tokenizer", "names.keys"])
def test_any_module_can_be_the_first_to_import_spacy(module):
    check = "assert all(map(spacy.tokens.Span.has_extension, ['confidence', 'full_name']))"
    run_python("-c", f"import spacy_mrl.{module}, spacy; {check}")


def test_a_program_named_like_the_command_gets_the_public_names():
    code = "import sys; sys.argv = ['spacy-mrl']; from spacy_mrl import *; import spacy_mrl;"
    run_python("-c", f"{code} Morpheme, read_conllu, to_conllu, render, spacy_mrl.serbian.inflect")
