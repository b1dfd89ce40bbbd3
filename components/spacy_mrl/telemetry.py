"""Importing this turns off what our dependencies would send by default.

The switches are environment variables, so child processes inherit them. A Ray worker sets its own
as it imports the package. A variable that the user has set is left alone.
"""

import os
from typing import Any

import wrapt

_OFF = {
    "ORT_DISABLE_TELEMETRY": "1",
    # Read by huggingface_hub, hf-xet, transformers and kernels.
    "HF_HUB_DISABLE_TELEMETRY": "1",
    # transformers would ask a service of the hub to convert a model that has no safetensors.
    "DISABLE_SAFETENSORS_CONVERSION": "1",
    "RAY_USAGE_STATS_ENABLED": "0",
}
_unset = {name: value for name, value in _OFF.items() if not os.environ.get(name)}
os.environ.update(_unset)

# Two libraries read their variable only as they are imported, which may have been before us.


@wrapt.when_imported("onnxruntime")
def _silence_onnxruntime(onnxruntime: Any) -> None:
    if "ORT_DISABLE_TELEMETRY" in _unset:
        onnxruntime.disable_telemetry_events()


@wrapt.when_imported("huggingface_hub.constants")
def _silence_hub(constants: Any) -> None:
    if "HF_HUB_DISABLE_TELEMETRY" in _unset:
        constants.HF_HUB_DISABLE_TELEMETRY = True
