"""Prune an encoder to the attention heads and neurons that one language needs."""
