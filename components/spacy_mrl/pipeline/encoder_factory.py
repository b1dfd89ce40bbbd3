"""The factory of `mrl_encoder`, with a model of its own or over a stock `transformer`."""

from typing import Any, Literal

from spacy.language import Language

from ..extras import hand_over
from ..runtime.encoder import RuntimeName
from ..text.normalisation import describe_normalisation
from .encoder import Encoder, Precision
from .resuming import skip_warmup


@Language.factory(
    "mrl_encoder",
    default_config={
        "model": "google-bert/bert-base-multilingual-cased",
        "depths": [0.33, 0.5, 0.67, 1.0],
        "window": 256,
        "tuned_layers": 0,
        "tuned_embeddings": True,
        "learn_rate_scale": 0.025,
        "mixed_precision": False,
        "normalize": True,
        "runtime": "onnx",
        "precision": "auto",
        "transformer": None,
    },
)
def make_encoder(
    nlp: Language,
    name: str,
    model: str,
    depths: list[float],
    window: int,
    tuned_layers: int | Literal["all"],
    tuned_embeddings: bool,
    learn_rate_scale: float,
    mixed_precision: bool,
    normalize: bool,
    runtime: RuntimeName,
    precision: Precision,
    transformer: str | None,
) -> Encoder:
    skip_warmup(nlp)
    settings: dict[str, Any] = {
        "model": model,
        "depths": depths,
        "window": window,
        "tuned_layers": tuned_layers,
        "tuned_embeddings": tuned_embeddings,
        "learn_rate_scale": learn_rate_scale,
        "mixed_precision": mixed_precision,
        "normalisation": describe_normalisation(nlp.lang or "") if normalize else None,
        "runtime": "torch" if transformer else runtime,
        "precision": precision,
    }
    if not transformer:
        return Encoder(name, **settings)
    share = hand_over("spacy_mrl.SharedEncoder.v1", "Sharing a transformer")
    return share(nlp, transformer, name, **settings)
