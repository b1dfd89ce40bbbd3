"""What this processor can do in int8."""

import sys
from functools import cache
from pathlib import Path

from numpy._core._multiarray_umath import __cpu_features__  # type: ignore[import-not-found]


@cache
def has_int8_dot_products() -> bool:
    """VNNI on x86, or its like on Arm. Without them, int8 gains half as much, or nothing."""
    if __cpu_features__.get("AVX512VNNI") or __cpu_features__.get("ASIMDDP"):
        return True
    listing = Path("/proc/cpuinfo")  # NumPy doesn't tell of VNNI without AVX-512
    return sys.platform == "linux" and listing.exists() and "avx_vnni" in listing.read_text()


def has_exact_int8() -> bool:
    """Without VNNI, x86 adds pairs of signed products in 16 bits. Unsigned ones are slower."""
    return not __cpu_features__.get("AVX2") or has_int8_dot_products()
