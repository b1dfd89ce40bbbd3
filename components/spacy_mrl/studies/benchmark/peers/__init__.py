"""The systems that ours are timed beside."""
