"""The `pipelines` workflow, and the open data that it learns from."""

import json
import shutil
import subprocess
import sys
import zipfile

import pytest
import spacy
import yaml
from spacy_mrl.lang.hebrew.iahlt import update_conventions
from spacy_mrl.lang.serbian.ekavian import use_ekavian_lemmas

from scripts.ready_pipelines import corpora
from scripts.ready_pipelines.recipe import Recipe
from scripts.ready_pipelines.silver import settle_titles
from spacy_mrl import Morpheme, read_conllu
from spacy_mrl.doc.token_morphemes import place_morphemes
from spacy_mrl.files import file_sha256
from spacy_mrl.formats.docbin import read_docbin
from spacy_mrl.formats.yaml_files import read_sections
from tests.helpers import ROOT, command, mirrored, put_on_hub, write
from tests.studies.workflow.projects import run, run_workflow

# Model-written.
PEOPLE = ["Ana", "Mira", "Jelena", "Vesna", "Sanja", "Olga"]
TREE = """# sent_id = {id}
# text = {name} peva
1	{name}	{name}	PROPN	Npfsn	Case=Nom	2	nsubj	_	_
2	peva	pevati	VERB	Vmr3s	Person=3	0	root	_	_

"""
FILES = {
    "trees.conllu": "".join(TREE.format(id=i, name=name) for i, name in enumerate(PEOPLE)),
    "trees.iob2": "".join(f"{name}\tB-PER\npeva\tO\n\n" for name in PEOPLE),
    "more.iob2": "# sent_id = a\nPariz\tB-LOC\nspava\tO\n\n# sent_id = hr-1\nRim\tB-LOC\n\n"
    "# sent_id = b\nOlga\tB-PER\npeva\tO\n\n",
    "lemmas.tsv": "1\tIde\tići\tVmr3s\n2\tbr.\tbroj\tY\n",
    "text.txt": "Сања пева!\nMarko radi.\n\nMarko  radi\n",
}


@pytest.fixture
def project(tmp_path, tiny_bert, monkeypatch):
    command("init", folder := tmp_path / "project")
    hashes = {n: file_sha256(write(folder / "assets/open" / n, t)) for n, t in FILES.items()}
    asset = {"url": "none", "files": hashes, "credit": "Sample", "licence": "CC BY 4.0"}
    write(folder / "assets/manifest.yml", yaml.safe_dump({"open": asset}))
    name = put_on_hub(tiny_bert, tmp_path / "hub", monkeypatch)
    encoder = {"model": name, "depths": [0.5], "licence": "MIT"}
    trees = {"file": "open/trees.conllu", "entities": "open/trees.iob2"}
    recipe = yaml.safe_load((folder / "configs/pipelines.yml").read_text("utf-8"))["sr"] | {
        "train": [trees],
        "dev": [trees | {"start": 4, "end": 5}],
        "test": [trees | {"start": 5}],
        "entities": [{"file": "open/more.iob2", "leave_out": "hr"}],
        "lemmas": [{"file": "open/lemmas.tsv", "unsure": ["Y"]}],
        "text": [{"file": "open/text.txt"}],
        "typing": {},
        "encoder": encoder,
    }
    recipe["students"]["trf"]["encoder"] = encoder
    write(folder / "configs/pipelines.yml", yaml.safe_dump({"sr": recipe}))
    return folder


def test_both_sizes_are_distilled_packaged_and_installed(project, tmp_path):
    assert "sr_mrl_trf-" in run_workflow(project, "pipelines")

    taught = read_docbin(project / "corpus/sr-mrl-silver/train.spacy", spacy.blank("sr").vocab)
    assert [doc.text.strip() for doc in taught] == [
        *(f"{name} peva" for name in PEOPLE[:4]),
        *("Pariz spava", "Ide br.", "Marko radi."),
    ]
    assert all(m.pos and m.dep and m.ent_tag for d in taught for m in corpora.list_morphemes(d))
    assert [(e.text, e.label) for e in taught[4]._.morpheme_ents] == [("Pariz", "LOC")]
    verb, abbreviation = corpora.list_morphemes(taught[5])
    assert verb[1:5] == ("ići", "VERB", "Vmr3s", "Person=3") and abbreviation.lemma != "broj"

    (wheel,) = project.glob("packages/sr_mrl_trf-*")
    with zipfile.ZipFile(wheel) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    assert not any("checkpoint" in n or tmp_path.name.encode() in c for n, c in files.items())
    meta = json.loads(files["sr_mrl_trf/meta.json"])
    assert [line for line in meta["requirements"] if "mrl" in line and "<" not in line]
    assert meta["performance"]["aligned_words_f"] == 1 and "LOC" in meta["labels"]["mrl_morphemes"]
    card = (project / "pipelines/sr_mrl_trf/README.md").read_text("utf-8")
    for said in ("Sample (CC BY 4.0)", "4 sentences of gold", "tokens a second", "### Limits"):
        assert said in card

    clone, site = tmp_path / "clone", tmp_path / "site"
    shutil.copytree(project / "pipelines", clone / "pipelines")
    write(clone / "components/spacy_mrl/__init__.py", "")
    git = ["git", "-C", clone, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for step in (["init"], ["add", "."], ["commit", "-m", "Test"]):
        subprocess.run([*git, *step], check=True, capture_output=True)
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--target", site]
    address = f"git+{clone.as_uri()}"
    run(
        tmp_path, *pip, "--no-build-isolation", f"{address}#subdirectory=pipelines/sr_mrl_sm", wheel
    )
    from_git, from_wheel = (path.read_text("utf-8") for path in sorted(site.glob("sr_*/METADATA")))
    assert f"spacy-mrl@git+file://localhost{clone}\n" in from_git.replace(" ", "")
    assert "Requires-Dist" not in from_wheel  # or pip would ask an index for spacy-mrl
    shutil.rmtree(project)
    script = (
        f"import os; os.environ['HF_HUB_CACHE'] = {str(tmp_path / 'hub')!r}; import spacy;"
        "print([spacy.load(f'sr_mrl_{n}')('Ана пева')[1].pos_ for n in ('sm', 'trf')])"
    )
    assert "['VERB', 'VERB']" in run(site, sys.executable, "-c", script)


def test_data_that_companies_may_not_use_is_refused(project):
    manifest = project / "assets/manifest.yml"
    manifest.write_text(manifest.read_text().replace("CC BY 4.0", "CC BY-NC-SA 4.0"))
    assert "open has: CC BY-NC-SA 4.0" in run_workflow(project, "pipelines", status=1)


def test_the_earlier_knesset_release_is_brought_nearer_to_the_later():
    later = read_conllu(mirrored("ud-hebrew-iahltknesset/he_iahltknesset-ud-dev.conllu"))
    wanted = {doc.text: corpora.list_morphemes(doc) for doc in later}
    earlier = read_conllu(mirrored("iahlt-knesset/he_iahltknesset-ne-ud-train.conllu"))
    pairs = [(corpora.list_morphemes(d), wanted[d.text]) for d in earlier if d.text in wanted]

    def count_differences(change):
        return sum(
            a[:7] != b[:7] for old, new in pairs for a, b in zip(change(old), new, strict=True)
        )

    assert count_differences(update_conventions) < count_differences(list) / 4


def test_croatian_lemmas_become_those_that_the_serbian_treebank_has():
    serbian, croatian = (
        [m for doc in read_conllu(mirrored(name)) for m in corpora.list_morphemes(doc)]
        for name in ("ud-serbian-set/sr_set-ud-dev.conllu", "ud-croatian-set/hr_set-ud-dev.conllu")
    )
    assert use_ekavian_lemmas(serbian) == serbian
    wanted = {m.form: m.lemma for m in serbian}
    changed = [m for m in set(use_ekavian_lemmas(croatian)) - set(croatian) if m.form in wanted]
    assert len(changed) > 50 and all(m.lemma == wanted[m.form] for m in changed)


@pytest.mark.filterwarnings("ignore:.*is not closed")
def test_hebrew_training_has_no_dev_or_test_sentence_and_no_title_of_2023(monkeypatch):
    mirror = mirrored("svlm/LICENSE").parents[1]
    monkeypatch.setattr("spacy_mrl.studies.workflow.excerpts.ASSETS", mirror)
    monkeypatch.setattr(corpora, "ASSETS", mirror)
    recipe = read_sections(ROOT / "configs/pipelines.yml", Recipe)["he"]
    train, dev, test = corpora.read_corpus(mirror, "", recipe=recipe, with_entities=False)
    assert len(train) > 1500 and {d.text for d in train}.isdisjoint(d.text for d in dev + test)
    earlier = {e.label for doc in train[-1000:] for e in doc._.morpheme_ents}
    assert "ORG" in earlier and "TTL" not in earlier


@pytest.mark.parametrize(
    ("is_gold", "before", "after"),
    [(True, "", "S-TTL"), (True, "O", "O"), (False, "O", ""), (False, "S-PER", "S-PER")],
)
def test_a_title_is_labelled_where_the_gold_is_unknown_and_never_denied_by_a_teacher(
    is_gold, before, after
):
    doc = spacy.blank("he")("חבר הכנסת חבר")
    for token, forms in zip(doc, [["חבר"], ["ה", "כנסת"], ["חבר"]], strict=True):
        tag = before if token.text == "חבר" else "O"
        place_morphemes(token, [Morpheme(form, pos="NOUN", ent_tag=tag) for form in forms])
    settle_titles([doc] * is_gold, [doc] * (not is_gold))
    assert [m.ent_tag for m in corpora.list_morphemes(doc)] == [after, "O", "O", before]
