"""What a treebank says of words: their candidate splits, tags and lemmas."""
