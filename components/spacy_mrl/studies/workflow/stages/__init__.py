"""The steps of the workflows, a file for each kind of work."""
