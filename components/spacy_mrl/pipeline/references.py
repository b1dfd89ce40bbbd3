"""How a trained component finds the encoder that it was trained with."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from spacy.tokens import Doc

from ..errors import MrlError
from ..text.normalisation import load_truecaser
from .encoder import Encoder, EncoderReference, Grouped, encoders_passed, find_frozen_encoder


def read_vectors(
    name: str | None,
    reference: EncoderReference,
    docs: Sequence[Doc],
    chunks: Grouped,
    *,
    learn: bool,
) -> list[list[Any]]:
    """The vectors of each Doc's chunks, as (word, layer, width): arrays, or tensors to `learn`.

    `name` is the component's, if known, for an error.
    """
    if not docs:
        return []
    if learn and (frozen := find_frozen_encoder(reference)):
        frozen.set_annotations([doc for doc in docs if not encoders_passed(doc)], None)
    encoder = _find_encoder(name, reference, docs)
    restore_case = load_truecaser(reference.get("folding"))
    restored = [list(map(restore_case, group)) for group in chunks]
    vectors = iter(encoder.read(docs, restored, reference if learn else None))
    return [list(islice(vectors, len(group))) for group in chunks]


def _find_encoder(name: str | None, reference: EncoderReference, docs: Sequence[Doc]) -> Encoder:
    shared = set.intersection(*(set(encoders_passed(doc)) for doc in docs))
    fitting = [e for e in encoders_passed(docs[0]) if e in shared and e.id == reference["id"]]
    if not fitting:
        for encoder in shared:
            encoder.explain_misfit(name or "a listener")
        reader, place = (f"'{name}'", f'before="{name}"') if name else ("A listener", "first=True")
        raise MrlError(
            f"{reader} needs the encoder that it was trained with, and that has not run. Add it "
            f'from the same pipeline: nlp.add_pipe("{reference["name"]}", source=trained_nlp, '
            f"{place}). If it is there, enable it. If it has tuned_layers and is among "
            "frozen_components, put it in annotating_components too."
        )
    return next((e for e in fitting if e.window == reference.get("window")), fitting[-1])
