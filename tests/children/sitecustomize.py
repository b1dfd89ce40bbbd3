"""For the processes that tests start, which would spend a quarter of their time collecting garbage.

Each pass may visit the millions of objects that torch brings, and so does the last, at exit.
"""

import atexit
import gc

gc.set_threshold(100_000)
atexit.register(gc.freeze)
