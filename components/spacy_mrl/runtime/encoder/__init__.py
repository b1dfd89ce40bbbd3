"""A transformer of BERT's shape on ONNX Runtime, in float32 or int8, with no torch."""

from collections.abc import Sequence
from typing import Literal

Head = Literal["encoder", "token-classification", "masked-LM"]
RuntimeName = Literal["onnx", "torch"]
Sequences = Sequence[Sequence[int]]
"""Of wordpieces."""
