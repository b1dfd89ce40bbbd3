"""Typed records of scores, their files, and their statistics."""
