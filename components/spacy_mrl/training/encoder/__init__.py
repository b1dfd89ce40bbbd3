"""Hugging Face checkpoints: loading and running them, their windows, cache and tuning."""
