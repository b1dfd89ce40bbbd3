"""Our speed beside each peer's, and other measurements that the manual reports."""
