"""The parts of the two probes of names: lists, items, mining, verdicts and analysis."""
