"""One-off measurements that the manual cites. Run each from the root of a clone."""
