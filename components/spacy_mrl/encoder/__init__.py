"""Torch networks, their thinc wrappers, and the running of Hugging Face checkpoints."""

import os
import sys
import threading

import torch

PREDICTING = threading.RLock()
"""Held for each prediction. thinc puts a torch module back in training mode after every batch,
which would turn dropout on under another thread's."""

# A forked worker of `nlp.pipe(n_process=...)` hangs if it uses the parent's OpenMP pool. One
# thread needs no pool, and keeps the workers from competing for cores.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=lambda: torch.set_num_threads(1))
# A worker that starts afresh, as on macOS and Windows, would take a thread for every core too.
if "OMP_NUM_THREADS" not in os.environ and any("from multiprocessing." in a for a in sys.orig_argv):
    torch.set_num_threads(1)
