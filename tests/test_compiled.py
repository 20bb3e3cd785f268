"""Kernels are compiled once, wherever the package is installed."""

import os
import subprocess
import sys

MODULE = """
from isogloss.compiled import kernel

@kernel
def double(x):
    return 2 * x

print(double(21), sum(double.stats.cache_hits.values()))
"""


def run_twice(tmp_path, cache):
    (tmp_path / "module.py").write_text(MODULE)
    (tmp_path / "__pycache__").touch()  # so that not even root can write beside the source
    env = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    env["XDG_CACHE_HOME"] = env["HOME"] = str(cache)
    command = [sys.executable, tmp_path / "module.py"]
    return [subprocess.check_output(command, env=env, text=True).split() for _ in range(2)]


def test_a_read_only_install_caches_in_the_users_folder(tmp_path):
    assert run_twice(tmp_path, tmp_path / "cache") == [["42", "0"], ["42", "1"]]


def test_kernels_still_run_when_nothing_can_be_written(tmp_path):
    assert run_twice(tmp_path, tmp_path / "module.py" / "cache") == [["42", "0"]] * 2
