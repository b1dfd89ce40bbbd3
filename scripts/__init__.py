"""One-off recipes and measurements, which are no part of the package. Run them in a clone."""
