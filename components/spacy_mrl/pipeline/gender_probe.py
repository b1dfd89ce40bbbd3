"""The factory of `mrl_gender_probe`: which gender a masked language model gives a person."""

from spacy.language import Language
from spacy.pipeline import Pipe

from ..extras import hand_over
from ..runtime.encoder import RuntimeName


@Language.factory(
    "mrl_gender_probe",
    assigns=["doc._.gender_probe", "span._.gender_probe"],
    default_config={
        "model": "google-bert/bert-base-multilingual-cased",
        "top_k": 5,
        "person_labels": ["PER", "PERSON"],
        "script": "latin",
        "templates": None,
        "runtime": "onnx",
    },
)
def make_gender_probe(
    nlp: Language,
    name: str,
    model: str,
    top_k: int,
    person_labels: list[str],
    script: str,
    templates: str | None,
    runtime: RuntimeName,
) -> Pipe:
    make = hand_over("spacy_mrl.GenderProber.v1", "The gender probe")
    return make(name, model, top_k, person_labels, script, templates, runtime)
