"""Choose the device that models are loaded on."""

import torch
from thinc.api import require_gpu, set_gpu_allocator
from thinc.compat import has_cupy

from ...errors import MrlError


def check_gpu(gpu_id: int) -> None:
    if gpu_id >= (n_devices := torch.cuda.device_count()):
        raise MrlError(
            f"There is no GPU {gpu_id}: torch {torch.__version__} finds {n_devices or 'none'}. "
            "Check the driver and that torch is a CUDA build, or use the CPU with --gpu-id -1."
        )


def use_gpu(gpu_id: int) -> None:
    """Put every model that is loaded from now on on this CUDA device."""
    check_gpu(gpu_id)
    if not has_cupy:
        package = f"cupy-cuda{str(torch.version.cuda).partition('.')[0]}x"
        raise MrlError(f"spaCy needs the CuPy for torch's CUDA. Install it: pip install {package}")
    require_gpu(gpu_id)
    set_gpu_allocator("pytorch")  # two pools would keep memory from each other
