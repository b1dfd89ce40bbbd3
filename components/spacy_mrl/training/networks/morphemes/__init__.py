"""The networks that split tokens into morphemes, and label those."""
