"""Ways to find a lemma without a network."""
