"""Entity corpora with a word a line and its tag in a column."""
