"""The `pipelines` workflow, and the open data that it learns from."""

import json
import shutil
import subprocess
import sys
import tarfile
import zipfile
from collections import Counter

import pytest
import spacy
import yaml

from scripts.ready_pipelines import corpora, paragraphs
from scripts.ready_pipelines.ekavian import find_ekavian_lemmas, to_ekavian
from scripts.ready_pipelines.iahlt import update_conventions
from scripts.ready_pipelines.recipe import Recipe
from scripts.ready_pipelines.sources import read_part
from spacy_mrl import Morpheme, read_conllu
from spacy_mrl.doc.morpheme import Entry
from spacy_mrl.errors import UnavailableError
from spacy_mrl.files import file_sha256
from spacy_mrl.formats.docbin import read_docbin
from spacy_mrl.formats.yaml_files import read_sections
from spacy_mrl.studies.workflow.project import MANIFEST, Asset
from spacy_mrl.training.corpora.sentences import Word, list_morphemes, read_sentence
from tests.helpers import ROOT, command, mirrored, put_on_hub, write
from tests.studies.workflow.projects import run, run_workflow

# Model-written.
PEOPLE = ["Ana", "Mira", "Jelena", "Vesna", "Sanja", "Olga"]
TREE = """# sent_id = {id}
# text = {name} peva
1	{name}	{name}	PROPN	Npfsn	Case=Nom|Gender=Fem|Number=Sing	2	nsubj	_	_
2	peva	pevati	VERB	Vmr3s	Person=3	0	root	_	_

"""
FILES = {
    "trees.conllu": "".join(TREE.format(id=i, name=name) for i, name in enumerate(PEOPLE)),
    "trees.iob2": "".join(f"{name}\tB-PER\npeva\tO\n\n" for name in PEOPLE),
    "more.iob2": "# sent_id = a\nPariz\tB-LOC\nspava\tO\n\n# sent_id = hr-1\nRim\tB-LOC\n\n"
    "# sent_id = b\nOlga\tB-PER\npeva\tO\n\n",
    "lemmas.tsv": "1\tIde\tići\tVmr3s\n",
    "names.yml": "women: [Lea]\nmen: [Luka]\nsurnames: [Ilić]\nplaces: [Niš]\n"
    "foreign_places: [Oslo]\nVERB: {raditi: radi}\n",
    "text.txt": "Сања пева!\nMarko radi.\n\nMarko  radi\n",
}


def morphemes_of(doc):
    return list_morphemes(read_sentence(doc))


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
        "train": [trees, {"file": "open/lemmas.tsv", "format": "comtext"}],
        "dev": [trees | {"start": 4, "end": 5}],
        "test": [trees | {"start": 5, "genre": "Songs"}],
        "other_genres": [],
        "lexicon": [{"file": "open/names.yml", "format": "paradigms"}],
        "variation": {"copies_with_other_names": 1},
        "text": [
            {"file": "open/more.iob2", "format": "columns", "leave_out": "hr"},
            {"file": "open/text.txt", "format": "lines"},
        ],
        "text_variation": {},
        "encoder": encoder,
    }
    write(folder / "configs/pipelines.yml", yaml.safe_dump({"sr": recipe}))
    return folder


def test_both_sizes_are_distilled_packaged_and_installed(project, tmp_path):
    assert "sr_mrl_trf-" in run_workflow(project, "pipelines")

    docs = read_docbin(project / "corpus/sr-mrl-silver/train.spacy", spacy.blank("sr").vocab)
    texts = [doc.text for doc in docs]
    assert texts.pop(5).removesuffix(" peva") in ("Lea Ilić", "Ilić Lea", "Lea", "Ilić", "Ilićeva")
    assert texts == [*(f"{name} peva" for name in PEOPLE[:4]), "Ide", "Pariz spava", "Marko radi."]
    assert all(m.pos and m.dep for doc in docs for m in morphemes_of(doc))
    assert [(e.text, e.label) for e in docs[6]._.morpheme_ents] == [("Pariz", "LOC")]
    assert morphemes_of(docs[4])[0][1:5] == ("ići", "VERB", "Vmr3s", "Person=3")

    (wheel,) = project.glob("packages/sr_mrl_trf-*")
    with zipfile.ZipFile(wheel) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    assert not any("checkpoint" in n or tmp_path.name.encode() in c for n, c in files.items())
    meta = json.loads(files["sr_mrl_trf/meta.json"])
    assert [line for line in meta["requirements"] if "mrl" in line and "<" not in line]
    assert meta["performance"]["aligned_words_f"] == 1 and "PER" in meta["labels"]["mrl_morphemes"]
    card = (project / "pipelines/sr_mrl_trf/README.md").read_text("utf-8")
    for said in (
        "Sample (CC BY 4.0)",
        "6 sentences",
        "| Songs | `sr_mrl_trf` | 100.0",
        "| Women |",
        "### Limits",
    ):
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
        "print([spacy.load(f'sr_mrl_{n}')('Ана ради')[1].lemma_.lower() for n in ('sm', 'trf')])"
    )
    assert "['raditi', 'raditi']" in run(site, sys.executable, "-c", script)


def test_data_that_companies_may_not_use_is_refused(project):
    manifest = project / "assets/manifest.yml"
    manifest.write_text(manifest.read_text().replace("CC BY 4.0", "CC BY-NC-SA 4.0"))
    assert "open has: CC BY-NC-SA 4.0" in run_workflow(project, "pipelines", status=1)


def test_the_earlier_knesset_release_is_brought_nearer_to_the_later():
    later = read_conllu(mirrored("ud-hebrew-iahltknesset/he_iahltknesset-ud-dev.conllu"))
    wanted = {doc.text: morphemes_of(doc) for doc in later}
    earlier = read_conllu(mirrored("iahlt-knesset/he_iahltknesset-ne-ud-train.conllu"))
    pairs = [(morphemes_of(d), wanted[d.text]) for d in earlier if d.text in wanted]

    def count_differences(change):
        return sum(
            a[:7] != b[:7] for old, new in pairs for a, b in zip(change(old), new, strict=True)
        )

    assert count_differences(update_conventions) < count_differences(list) / 4


@pytest.mark.parametrize(
    ("croatian", "serbian"),
    [
        (("Rješenjem", "rješenje"), ("Rešenjem", "rešenje")),
        (("vidio", "vidjeti"), ("video", "videti")),
        (("vidim", "vidjeti"), ("vidim", "videti")),
        (("klijenta", "klijent"), ("klijenta", "klijent")),
        (("nitko", "nitko"), ("niko", "niko")),
    ],
)
def test_a_croatian_word_is_respelt_where_serbian_text_has_it_so(croatian, serbian):
    listed = [Entry("rješenja", "rješenje"), Entry("vidjela", "vidjeti"), Entry(*croatian)]
    lemmas = find_ekavian_lemmas(listed, Counter(["rešenja", "videla", "klijenta"]))
    assert to_ekavian(Morpheme(*croatian), lemmas, forms_too=True)[:2] == serbian


def test_a_near_copy_of_a_scored_sentence_is_not_learnt_from():
    def make(text):
        return [Word(word, ()) for word in text.split()]

    unseen = corpora.Unseen([make("a b c d e f g h i j .")])
    others = [
        make("A b c d e f g h i x"),
        make("a b c d e s t u v w x y z"),
        make("k"),
        make("K !"),
    ]
    assert list(unseen.take(others)) == others[1:3]


def test_paragraphs_come_from_the_archive_without_the_scored_articles(tmp_path, monkeypatch):
    articles = [("חיפה", "ב"), ("שושנה דמארי", "ג"), ("עכו", "א"), ("חיפה", "ב")]
    for i, (title, text) in enumerate(articles):
        record = {"data": [{"title": title, "paragraphs": [{"context": text}]}]}
        write(tmp_path / f"repository/src/json_resources/{i}.json", json.dumps(record))
    with tarfile.open(archive := tmp_path / "archive.tar.gz", "w:gz") as tar:
        tar.add(tmp_path / "repository", "repository")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("SPACY_MRL_ASSETS", raising=False)
    monkeypatch.setattr(paragraphs, "download", lambda url, target: shutil.copy(archive, target))
    expected = write(tmp_path / "expected", '{"text": "א"}\n{"text": "ב"}\n')

    def fetch(sha256):
        asset = Asset(credit="", licence="", url="none", files={"sorted.jsonl": sha256})
        return paragraphs.FetchParagraphs("text", "text", asset).work()

    assert fetch(file_sha256(expected)).name == "text"
    with pytest.raises(UnavailableError, match="wrong SHA-256"):
        fetch("0" * 64)
    assert not list(tmp_path.glob("assets/text/*"))


def test_the_hebrew_labels_fit_the_public_text(tmp_path, monkeypatch):
    mirror, name = mirrored("heq/LICENSE").parents[1], paragraphs.NAME
    monkeypatch.chdir(tmp_path)
    paragraphs.FetchParagraphs(name, name, read_sections(ROOT / MANIFEST, Asset)[name]).work()
    for folder in ("heq", "ntrex"):
        (tmp_path / "assets" / folder).symlink_to(mirror / folder)
    recipe = read_sections(ROOT / "configs/pipelines.yml", Recipe)["he"]
    sentences = read_part(next(part for part in recipe.train if part.texts), "he")
    morphemes = [morpheme for sentence in sentences for morpheme in list_morphemes(sentence)]
    assert len(sentences) > 4000 and not any(" " in m.form for m in morphemes)
    places = Counter(m.form for m in morphemes if m.ent_tag == "S-GPE")
    assert places.most_common(1)[0][0] == "ישראל"
    assert Counter(m.form for m in morphemes if m.dep == "cc").most_common(1)[0][0] == "ו"
