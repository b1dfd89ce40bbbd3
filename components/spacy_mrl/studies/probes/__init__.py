"""The two probes of names, and the one driver that runs either on a model."""
