"""Measure what teaching does to a ready pipeline."""
