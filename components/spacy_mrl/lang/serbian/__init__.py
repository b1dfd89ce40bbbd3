"""Serbian scripts, names and gender."""
