"""Our speed beside each peer's."""
