"""Kernels are compiled once, wherever the package is installed, and again if they change."""

import os
import subprocess
import sys

import pytest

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


PACKAGE = {
    "constants": "OFFSET = 100",
    "operations": """
from numba.extending import intrinsic

@intrinsic
def combine(typing, left, right):
    return left(left, right), lambda context, builder, signature, pair: builder.add(*pair)
""",
    "inner": """
from isogloss.compiled import inline
from package import operations

@inline
def double(x):
    return operations.combine(2 * x, 1)
""",
    "outer": """
from isogloss.compiled import kernel
from package.constants import OFFSET
from package.inner import double

@kernel
def answer(x):
    return double(x) + OFFSET

print(answer(10), sum(answer.stats.cache_hits.values()))
""",
}


@pytest.mark.parametrize(
    ("module", "old", "new", "expected"),
    [
        ("constants", "100", "200", ["221", "0"]),
        ("inner", "2 * x", "3 * x", ["131", "0"]),
        ("operations", "builder.add", "builder.sub", ["119", "0"]),
        ("constants", "100", "100\nUNUSED = 1", ["121", "1"]),
    ],
)
def test_a_kernel_is_compiled_again_when_what_it_uses_changes(tmp_path, module, old, new, expected):
    (tmp_path / "package").mkdir()
    for name, source in PACKAGE.items():
        (tmp_path / "package" / f"{name}.py").write_text(source)

    def run():
        command = [sys.executable, "-B", "-c", "import package.outer"]
        return subprocess.check_output(command, cwd=tmp_path, text=True).split()

    assert run() == ["121", "0"]
    (tmp_path / "package" / f"{module}.py").write_text(PACKAGE[module].replace(old, new))
    assert run() == expected
