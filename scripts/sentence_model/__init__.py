"""Train the package's model of sentence boundaries, on openly licensed text alone.

In a clone: python -m scripts.sentence_model
"""
