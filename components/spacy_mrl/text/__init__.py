"""Running text: what a model reads of it, its tokens and its sentences."""
