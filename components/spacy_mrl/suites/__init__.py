"""The experiments. Modules here import spaCy only when they have work to do."""
