"""Torch networks, their thinc wrappers, and the running of Hugging Face checkpoints."""

import os
import threading

import torch

PREDICTING = threading.RLock()
"""Held for each prediction. thinc puts a torch module back in training mode after every batch,
which would turn dropout on under another thread's."""

# A forked worker of `nlp.pipe(n_process=...)` hangs if it uses the parent's OpenMP pool. One
# thread needs no pool, and keeps the workers from competing for cores.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=lambda: torch.set_num_threads(1))
