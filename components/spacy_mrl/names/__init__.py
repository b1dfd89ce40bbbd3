"""The names that entities stand for."""
