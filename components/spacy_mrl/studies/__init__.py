"""The `evaluate` extra: the two studies, their workflows and their reports."""
