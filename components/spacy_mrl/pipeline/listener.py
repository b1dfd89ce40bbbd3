"""A tok2vec layer that gives spaCy's own components, such as `textcat`, an `mrl_encoder`."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Dropout, Gelu, Model, chain

from ..doc.words import is_word
from ..errors import MrlError
from ..extras import hand_over
from ..runtime.chunks import split_chunks
from ..text.normalisation import load_normaliser
from .encoder import encoders_passed
from .references import read_vectors


@registry.architectures("spacy_mrl.EncoderListener.v1")
def build_encoder_listener(width: int) -> Model:
    """Maps each word's vectors to `width` values. White space gets zeros."""
    layers: list[Model] = [Dropout(), Gelu(width, normalize=True)]
    project: Model = chain(*layers)
    return Model(
        "mrl_listener", _forward, layers=[project], dims={"nO": width}, attrs={"encoder": None}
    )


def _forward(model: Model, docs: Sequence[Doc], is_train: bool) -> tuple[list[Any], Callable]:
    ops, (project,) = model.ops, model.layers
    lengths = ops.asarray1i(list(map(len, docs)))
    output = ops.alloc2f(int(lengths.sum()), model.get_dim("nO"))
    has_vector = ops.xp.array([is_word(t) for doc in docs for t in doc], dtype=bool)
    is_new = model.attrs["encoder"] is None
    # spaCy sizes the layers above on Docs that have passed no encoder. So this layer takes its
    # encoder and its size at the first update, and gives zeros only while it is untrained.
    if not has_vector.any() or (is_new and not is_train):
        return ops.unflatten(output, lengths), lambda gradients: []
    if is_new:
        if not (encoders := encoders_passed(docs[0])):
            raise MrlError('A listener needs an encoder before it: nlp.add_pipe("mrl_encoder").')
        model.attrs["encoder"] = encoders[-1].reference()
    normaliser = load_normaliser(model.attrs["encoder"].get("folding"))
    chunks = [split_chunks(doc, normaliser) for doc in docs]
    grouped = read_vectors(None, model.attrs["encoder"], docs, chunks, learn=is_train)
    join = hand_over("spacy_mrl.join_vectors.v1", "Training a listener") if is_train else _join
    joined, backprop_vectors = join([vectors for group in grouped for vectors in group])
    rows = ops.asarray(joined)
    if is_new:
        project.initialize(X=rows)
    output[has_vector], backprop_rows = project(rows, is_train)

    def backprop(gradients: list[Any]) -> list[Any]:
        backprop_vectors(backprop_rows(ops.flatten(gradients)[has_vector]))
        return []

    return ops.unflatten(output, lengths), backprop


def _join(vectors: Sequence[numpy.ndarray]) -> tuple[Any, Callable[[Any], None]]:
    joined = numpy.concatenate(vectors, dtype=numpy.float32)
    return joined.reshape(len(joined), -1), lambda gradient: None
