"""An analysis that `annotate` saved: its JSON, its corrections, its origin and its language."""
