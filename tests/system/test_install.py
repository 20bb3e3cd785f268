"""isogloss as a user installs it: in a clean environment, away from the checkout."""

import json
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.support.servers import environment, free_port

pytestmark = [pytest.mark.system, pytest.mark.timeout(600)]

ROOT = Path(__file__).parents[2]
UV = [str(Path(sys.executable).with_name("uv")), "--quiet", "--system-certs"]


def call(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def install(source, folder):
    call(*UV, "venv", "--python", sys.executable, folder)
    pins = "--constraints", ROOT / "requirements/run.txt"
    call(*UV, "pip", "install", "--python", folder / "bin/python", *pins, source)
    return folder / "bin/isogloss"


@pytest.fixture(scope="module")
def from_wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    call(*UV, "build", "--wheel", "--out-dir", folder, ROOT)
    return install(next(folder.glob("*.whl")), folder / "env")


def test_a_wheel_trains_predicts_and_serves(from_wheel, invented_corpus, servers, tmp_path):
    env = environment(home=tmp_path / "home")
    call(from_wheel, "train", invented_corpus, "--name", "made", env=env, cwd=tmp_path)
    port = free_port()
    server = servers.start([from_wheel, "serve", "--port", port], port, env).ready()
    body = {"inputs": ["The lorry had no petrol whilst it was there."]}
    answer = httpx.post(f"{server.url}/v1/models/made/predict", json=body, timeout=120)
    assert answer.json()["predictions"][0]["variety"] == "Hill"


def test_a_git_url_installs(tmp_path):
    isogloss = install(f"git+{ROOT.as_uri()}", tmp_path / "env")
    env = environment(home=tmp_path / "home")
    assert isinstance(json.loads(call(isogloss, "list", "--json", env=env, cwd=tmp_path)), list)
