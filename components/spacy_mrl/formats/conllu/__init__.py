"""CoNLL-U, the format of Universal Dependencies."""
