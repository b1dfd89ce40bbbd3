"""What changes a corpus on its way to `spacy train`."""
