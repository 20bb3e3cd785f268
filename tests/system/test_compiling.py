"""Nobody waits for the compiler without being told."""

import os
import pty
import subprocess

import httpx
import pytest

from tests.support.servers import ISOGLOSS, environment

pytestmark = pytest.mark.system


def test_a_server_is_live_but_not_ready_while_it_compiles(servers, tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "kernels"))
    url = servers.serve("auditor", warm_up=True).url
    assert httpx.get(f"{url}/health/live").is_success
    assert httpx.get(f"{url}/health/ready").json()["code"] == "compiling"


def test_a_command_says_that_it_is_compiling_the_first_time_only(tmp_path):
    env = environment(home=tmp_path) | {"NUMBA_CACHE_DIR": str(tmp_path / "kernels")}

    def on_a_terminal():
        ours, theirs = pty.openpty()
        command = [ISOGLOSS, "align", "ab", "ac"]
        subprocess.run(command, env=env, stdout=subprocess.DEVNULL, stderr=theirs, check=True)
        os.write(theirs, b".")
        said = os.read(ours, 1 << 16).decode()
        os.close(ours), os.close(theirs)
        return said

    assert on_a_terminal().count("Compiling") == 1
    assert "Compiling" not in on_a_terminal()
