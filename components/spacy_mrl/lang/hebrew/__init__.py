"""What is particular to Hebrew and its treebank."""
