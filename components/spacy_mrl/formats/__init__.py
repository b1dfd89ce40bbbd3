"""Readers and writers. Every corpus becomes the same kind of Doc."""
