"""The `train` extra: all that imports torch or transformers."""
