"""The networks that we train, in torch, and their thinc wrapper."""
