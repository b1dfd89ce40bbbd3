import os
import secrets
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

_START = """
import sys, ray
cluster = ray.init(
    "local", num_cpus=2, num_gpus=0, include_dashboard=False, object_store_memory=10**8,
    _node_ip_address="127.0.0.1", _temp_dir=sys.argv[1], log_to_driver=False,
)
print(cluster.address_info["gcs_address"], flush=True)
sys.stdin.read()
"""


@pytest.fixture(scope="session")
def ray_address():
    """A real cluster on loopback, which reports nothing and asks no cloud where it is."""
    # Not pytest's folder: a socket's path must be short.
    with pytest.MonkeyPatch.context() as patch, tempfile.TemporaryDirectory() as home:
        patch.setenv("RAY_USAGE_STATS_ENABLED", "0")
        patch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
        patch.setenv("RAY_AUTH_MODE", "token")
        patch.setenv("RAY_AUTH_TOKEN", secrets.token_hex())
        # Without this file, Ray asks the clouds' metadata addresses even with its reports off.
        Path(home, "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
        with subprocess.Popen(
            [sys.executable, "-c", _START, home],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | {"HOME": home},
        ) as head:
            address = head.stdout.readline().strip()
            assert address.startswith("127.0.0.1:")
            yield address
