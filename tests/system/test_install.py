"""isogloss as a user installs it: in a clean environment, away from the checkout."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.support.servers import environment, free_port
from tests.support.workload import EXAMPLES, ROOT

pytestmark = [pytest.mark.system, pytest.mark.timeout(600)]

UV = [Path(sys.executable).with_name("uv"), "--quiet", "--system-certs"]


def call(*command, status=0, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == status, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def place(tmp_path_factory):
    """Both installations go here in turn, so that the second finds the kernels compiled."""
    return tmp_path_factory.mktemp("installed")


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installation_does_each_main_task(source, place, invented_corpus, servers, tmp_path):
    shutil.rmtree(place / "env", ignore_errors=True)
    call(*UV, "venv", "--python", sys.executable, place / "env")
    if source == "wheel":
        call(*UV, "build", "--wheel", "--out-dir", tmp_path, ROOT)
    package = next(tmp_path.glob("*.whl"), f"git+{ROOT.as_uri()}")
    pins = "--constraints", ROOT / "requirements/run.txt"
    call(*UV, "pip", "install", "--compile-bytecode", "--python", place / "env", *pins, package)
    files = [path for path in (place / "env").rglob("*") if not path.is_symlink()]
    assert sum(path.stat().st_size for path in files) < 810 << 20
    assert list(place.glob("env/lib/*/site-packages/isogloss-*.dist-info/licenses/NOTICE"))
    isogloss = place / "env/bin/isogloss"
    env = environment() | {"HOME": str(tmp_path), "NUMBA_CACHE_DIR": str(place / "kernels")}

    def run(*words, status=0):
        return json.loads(call(isogloss, *words, "--json", status=status, env=env, cwd=tmp_path))

    text = "A equipa está a treinar no relvado, mas o guarda-redes não apanhou o comboio."
    assert run("predict", "pt", text)["variety"] == "PT"
    assert run("train", invented_corpus, "--name", "made")["evaluation"]["macro_f1"] > 0.9
    run("distances", EXAMPLES / "valley.tsv", "--output", "distances.csv")
    assert (tmp_path / "distances.csv").read_text().count("\n") > 5
    outputs = EXAMPLES / "filter_outputs.csv"
    assert run("audit", outputs, "--threshold", "0.5", status=3)["gaps"]  # 3 is for a gap
    assert run("map", EXAMPLES / "located_posts.csv")["countries"]

    port = free_port()
    server = servers.start([isogloss, "serve", "--port", port], port, env).ready()
    body = {"inputs": ["The lorry had no petrol whilst it was there."]}
    answer = httpx.post(f"{server.url}/v1/models/made/predict", json=body, timeout=120)
    assert answer.json()["predictions"][0]["variety"] == "Hill"
    assert httpx.get(server.url).is_success
    assert "<svg" in httpx.get(f"{server.url}/v1/models/made/report", timeout=120).text
