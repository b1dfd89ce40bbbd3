"""The NER probe: whether a tagger finds each name whole."""
