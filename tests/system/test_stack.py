"""Every service through Traefik, each with only its image's dependencies and its own command."""

import json
import subprocess
import sys
from functools import partial
from pathlib import Path

import httpx
import pytest

from deploy.stack import PROGRAMS, Stack
from isogloss import Client
from isogloss_services.kit.discovery import SERVICES
from tests.audit.fake_system import FakeSystem
from tests.support import invented, workload
from tests.support.images import COMMANDS, PINS, ROOT
from tests.support.servers import free_port, program

pytestmark = [pytest.mark.system, pytest.mark.timeout(600)]

UV = [Path(sys.executable).with_name("uv"), "--quiet", "--system-certs"]


@pytest.fixture(scope="module")
def systems():
    model = FakeSystem(lambda body: [{"token_str": "rude", "score": 1 / len(body["inputs"])}])
    yield json.dumps({"masked": {"url": model.url, "preset": "huggingface", "rate": 1000}})
    model.stop()


@pytest.fixture(scope="module")
def stack(tmp_path_factory, systems):
    folder = tmp_path_factory.mktemp("stack")
    for name in PROGRAMS:
        program(name)
    for image, pins in PINS.items():
        install = [*UV, "pip", "install", "--python", folder / image]
        subprocess.run([*UV, "venv", "--python", sys.executable, folder / image], check=True)
        subprocess.run([*install, "--require-hashes", "-r", pins], check=True)
        # Editable, so that the kernels which other tests compiled serve here too.
        subprocess.run([*install, "--no-deps", "--editable", ROOT], check=True)
    with Stack(folder) as started:
        # The stack adds a host and a port, on loopback, which replace the image's.
        started.launch(
            free_port(),
            lambda image: [folder / image / "bin/isogloss", *COMMANDS[image]],
            systems=systems,
        )
        yield started


@pytest.fixture(scope="module")
def client(stack):
    with Client(stack.proxy_url, stack.key) as connected:
        yield connected


@pytest.fixture(scope="module")
def http(stack):
    headers = {"Authorization": f"Bearer {stack.key}"}
    with httpx.Client(base_url=stack.proxy_url, headers=headers, timeout=120) as connected:
        yield connected


@pytest.fixture(scope="module")
def kinds(client, stack):
    """The kinds of result. Workers have made one of each, named `base`."""
    starters = workload.prepare(client, stack.folder)
    pairs = workload.EXAMPLES / "review_pairs.csv"
    starters["guises"] = partial(client.guises.create, pairs, "masked", trait=["rude"], pairs=2)
    for job in [start(name="base") for start in starters.values()]:
        job.wait()
    return list(starters)


@pytest.fixture(scope="module")
def paths(http):
    documents = [http.get(f"/openapi/{service}.json").json() for service in SERVICES]
    return {path: item for document in documents for path, item in document["paths"].items()}


def test_the_workload_has_every_kind_of_result(kinds, paths):
    assert set(kinds) == {path.split("/")[2] for path in paths if path.endswith("/export")}


def test_everything_that_can_be_fetched_of_a_result_is(http, kinds, paths):
    urls = [path.replace("{name}", "base") for path in paths if "get" in paths[path]]
    statuses = {url: http.get(url).status_code for url in urls if "/base" in url and "{" not in url}
    # Some of these need a parameter, or another sort of result, and say so.
    assert {url: status for url, status in statuses.items() if status >= 500} == {}
    reports = [url for url in statuses if url.endswith("/report")]
    assert len(reports) >= 5
    assert {statuses[url] for url in [*reports, *(f"/v1/{kind}/base" for kind in kinds)]} == {200}


def test_every_result_can_be_exported_and_imported(client, kinds, tmp_path):
    for results in map(client.results, kinds):
        copy = results.import_(results.export("base", tmp_path / "result.zip"), name="copy")
        assert results.get("copy") == copy


@pytest.mark.usefixtures("kinds")
def test_both_replicas_of_the_classifier_predict(client, stack):
    for variety in [*invented.MARKERS] * 2:
        assert client.models.predict("base", [invented.text(variety)])[0].variety == variety
    assert all("predict 200" in replica.log.read_text() for replica in stack.services["classifier"])
    assert "POST /v1/features 200" in stack.services["featurizer"][0].log.read_text()


@pytest.mark.usefixtures("kinds")
def test_every_call_that_is_not_a_job(client, http):
    text = "Apanhei o autocarro e fui tomar o pequeno-almoço com a equipa."
    assert client.models.predict("auto", [text], explain=True)[0].spans
    assert client.features.count([text], features="function-words", language="pt").words[0] > 5
    assert client.grammars.match("base", ["The farmer walked to the bridge."])[0]
    assert len(client.taggers.tag("base", ["The farmer walked"])[0]) == 3
    assert client.rewrites.texts(["He doesn't mind."], ["US-AAE"])[0][0].text == "He don't mind."
    assert client.similarities.measure("base").varieties == sorted(invented.MARKERS)
    assert client.alignments.align("mɛlk", "mɔlk").distance == 0.25
    assert client.alignments.align("mɔlk", "mɛlk", "mɛlk").convergence == 0.25
    assert "<title>" in http.get("/").text


def test_only_the_page_and_the_probes_are_open(stack):
    statuses = {
        path: httpx.get(stack.proxy_url + path).status_code
        for path in ("/", "/health/live", "/metrics", "/v1/models", "/v1/operations")
    }
    assert [path for path, status in statuses.items() if status != 401] == ["/", "/health/live"]
