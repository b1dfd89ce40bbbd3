"""Sample data, tiny checkpoints and short training runs."""

import csv
import io
import json
import os
import shutil
import string
from pathlib import Path

import pytest
import safetensors.torch
import spacy
import torch
import transformers
from hypothesis import strategies as st
from thinc.api import Adam, fix_random_seed
from typer.testing import CliRunner
from udtools.validator import Validator

from spacy_mrl import read_conllu
from spacy_mrl.cli import app
from spacy_mrl.formats.docbin import gold_token_example

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
FILES = DATA / "files"
HEBREW = DATA / "hebrew.conllu"
SERBIAN = DATA / "serbian.iob2"
MBERT = "google-bert/bert-base-multilingual-cased"
COMMIT = "0123456789" * 4

LETTERS = string.ascii_letters + string.digits + "čćđšžČĆĐŠŽאבגדהוזחטיכךלמםנןסעפףצץקרשת.,!?"
WORDS = ["je", "poznata", "poznat", "glumica", "bila", "bio", "ulica"]
MARKUP = '</script><img src=x onerror="alert(1)"><b>$\\x{1}&lt;|'
MAX_WORDPIECES = 48
SMALL = {"width": 24, "spelling_width": 32}
TEXTCAT = {
    "@architectures": "spacy.TextCatParametricAttention.v1",
    "exclusive_classes": True,
    "tok2vec": {"@architectures": "spacy_mrl.EncoderListener.v1", "width": 16},
}

_TRICKY = [*"לבהתו _.\"'-=|#\n\r\t\0\u200f\u200d\ufe0f\u05b7\u030c\ufb2a…љЏa1❤", "''", ". ", "\n\n"]
any_text = st.lists(
    st.characters(exclude_categories=["Cs"]) | st.sampled_from(_TRICKY), max_size=40
).map("".join)


def read_table(name):
    with (DATA / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def typed_cases(*checks):
    """Texts as people type them, with what each of these checks should find."""
    return [case for case in read_records(DATA / "typed-text.jsonl") if case["check"] in checks]


def validation_faults(conllu):
    """What UD's own validator has against a file at level 2."""
    output = io.StringIO()
    state = Validator(lang="ud", level=2, output=output).validate_file_handle(io.StringIO(conllu))
    return "" if state.passed() else output.getvalue()


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def mirrored(name):
    """A public corpus from the mirror folder, or a skip."""
    path = Path(os.environ.get("SPACY_MRL_ASSETS", "no-mirror"), name)
    if not path.is_file():
        pytest.skip(f"needs the corpus {name} in the folder that SPACY_MRL_ASSETS names")
    return path


def _tokenizer(family):
    if family == "xlm-roberta":
        wordpieces = ["<s>", "<pad>", "</s>", "<unk>", "<mask>", "▁", "la", *LETTERS]
        wordpieces += ["▁" + word for word in [*LETTERS, *WORDS, "la"]]
        return transformers.XLMRobertaTokenizer(
            vocab=[(wordpiece, -1.0) for wordpiece in wordpieces]
        )
    wordpieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *LETTERS, *WORDS, "##la"]
    wordpieces += ["##" + letter for letter in LETTERS]
    vocab = {wordpiece: i for i, wordpiece in enumerate(wordpieces)}
    return transformers.BertTokenizer(vocab=vocab, do_lower_case=False)


def save_tiny(folder, auto_class="AutoModelForMaskedLM", family="bert", seed=0, **settings):
    """A checkpoint with random weights. Its tokenizer states no length limit, as many don't."""
    tokenizer = _tokenizer(family)
    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2}
    sizes |= {"hidden_dim" if family == "distilbert" else "intermediate_size": 64}
    config = transformers.AutoConfig.for_model(
        family,
        vocab_size=len(tokenizer),
        pad_token_id=tokenizer.pad_token_id,
        max_position_embeddings=MAX_WORDPIECES + (2 if family == "xlm-roberta" else 0),
        initializer_range=0.3,
        **sizes,
        **settings,
    )
    torch.manual_seed(seed)
    getattr(transformers, auto_class).from_config(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


def save_old_layout(folder):
    """Leave a checkpoint with `pytorch_model.bin` and `vocab.txt` alone, as BERTić's have."""
    folder = Path(folder)
    vocab = transformers.AutoTokenizer.from_pretrained(folder).get_vocab()
    weights = safetensors.torch.load_file(folder / "model.safetensors")
    torch.save({name: tensor.clone() for name, tensor in weights.items()}, folder / "weights")
    for file in [*folder.glob("token*"), folder / "model.safetensors"]:
        file.unlink()
    (folder / "weights").rename(folder / "pytorch_model.bin")
    (folder / "vocab.txt").write_text("\n".join(sorted(vocab, key=vocab.get)) + "\n", "utf-8")
    return str(folder)


def command(*arguments):
    """Run `spacy-mrl` in this process. Returns what it printed, with single spaces."""
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return " ".join(result.output.split())


def read_json(path):
    return json.loads(Path(path).read_bytes())


def read_records(path):
    return [json.loads(line) for line in Path(path).read_bytes().splitlines()]


def blank(lang):
    """A pipeline with our tokenizer, as the configs make."""
    return spacy.blank(
        lang, config={"nlp": {"tokenizer": {"@tokenizers": "spacy_mrl.Tokenizer.v1"}}}
    )


def untrained(lang, factory, encoder, **config):
    nlp = blank(lang)
    nlp.add_pipe("mrl_encoder", config={"model": encoder})
    nlp.add_pipe(factory, config={"model": SMALL} | config)
    return nlp


def overfit(nlp, docs, steps=90):
    fix_random_seed(0)
    examples = [gold_token_example(doc) for doc in docs]
    nlp.initialize(lambda: examples)
    optimizer = Adam(0.01, use_averages=False)
    for _ in range(steps):
        nlp.update(examples, sgd=optimizer)
    return nlp


def save_parser(folder, encoder, segmenter, treebank):
    nlp = untrained("he", "mrl_parser", encoder, model={"width": 24})
    overfit(nlp, read_conllu(treebank, nlp.vocab), steps=60)
    nlp.add_pipe("mrl_morphemes", source=spacy.load(segmenter), before="mrl_parser")
    nlp.to_disk(folder)
    return folder


def analysis(doc):
    """All that the components write on a Doc's morphemes."""
    return [token._.morphemes for token in doc], doc._.morpheme_ents


def entities(doc):
    return [(entity.text, entity.label_) for entity in doc.ents]


def put_on_hub(checkpoint, cache, monkeypatch):
    """Lay a checkpoint out as the hub's cache does, and go offline. Returns its name."""
    shutil.copytree(checkpoint, cache / "models--tests--tiny" / "snapshots" / COMMIT)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(cache))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    return f"tests/tiny@{COMMIT}"
