"""Lists of names, and their mentions in a corpus."""
