"""The morphology probe: the gender, case and lemma that a pipeline gives each name."""
