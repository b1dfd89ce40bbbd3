"""Our speed beside each peer's. Every system runs in a process of its own, which alone imports
spaCy or torch: a child's peak memory is never less than its parent's.
"""
