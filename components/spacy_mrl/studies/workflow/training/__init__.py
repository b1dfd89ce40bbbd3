"""spaCy's training loop, made to go on after it was killed."""
