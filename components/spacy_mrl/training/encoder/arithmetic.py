"""Faster matrix products on a CPU."""

from contextlib import AbstractContextManager, nullcontext

import torch
from thinc.api import get_current_ops, use_ops
from torch import Tensor, nn


class _OneDnnLinear(nn.Linear):
    """The same product by oneDNN. torch's default, MKL, leaves out AVX-512 on AMD's processors."""

    def forward(self, rows: Tensor) -> Tensor:
        is_plain = rows.is_cpu and rows.dtype == torch.float32 and rows.numel() > 0
        if not is_plain or torch.is_grad_enabled() or torch.is_autocast_enabled("cpu"):
            return super().forward(rows)
        return super().forward(rows.contiguous().to_mkldnn()).to_dense()


def use_onednn(network: nn.Module) -> None:
    """Speed up prediction. The weights, and their names, stay as they are."""
    if torch.backends.mkldnn.is_available() and torch.backends.cpu.get_cpu_capability() == "AVX512":
        for module in network.modules():
            if type(module) is nn.Linear:
                module.__class__ = _OneDnnLinear


def bfloat16_products(device: torch.device) -> AbstractContextManager[None]:
    """Multiply in bfloat16 on a device with instructions for it. On another it would be slower."""
    if device.type == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False):
        return torch.autocast("cuda", torch.bfloat16)
    if device.type == "cpu" and torch.cpu.get_capabilities().get("avx512_bf16"):
        return torch.autocast("cpu", torch.bfloat16)
    return nullcontext()


def numpy_products() -> AbstractContextManager[None]:
    """spaCy's own networks that are made meanwhile multiply by NumPy's BLAS.

    Thinc's default, BLIS, takes generic kernels on AMD's Zen 3, at a third of that speed.
    """
    return use_ops("numpy", use_blis=False) if get_current_ops().name == "numpy" else nullcontext()
