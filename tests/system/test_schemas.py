"""Schemathesis sends each route what its description allows, and what it does not."""

import subprocess
import sys
from pathlib import Path

import pytest

from isogloss import Client
from isogloss_services.kit.discovery import SERVICES, prefixes
from tests.support import workload
from tests.support.servers import Servers

pytestmark = [pytest.mark.system, pytest.mark.timeout(600)]

KEY = "an-invented-admin-key-for-tests"
CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_headers_conformance,response_schema_conformance"
)


@pytest.fixture(scope="module")
def stocked(tmp_path_factory):
    """A server that holds a result of every kind, each named `base`."""
    folder = tmp_path_factory.mktemp("stocked")
    with Servers(folder, admin_key=KEY) as servers:
        server = servers.serve()
        with Client(server.url, KEY) as client:
            for job in [start(name="base") for start in workload.prepare(client, folder).values()]:
                job.wait()
        yield server


@pytest.mark.parametrize("service", [*SERVICES, "kit"])
def test_no_route_fails_or_strays_from_its_description(stocked, service, tmp_path):
    # Most routes take a name, and would only ever say 404 to one that was made up.
    (tmp_path / "schemathesis.toml").write_text('[parameters]\n"path.name" = "base"\n')
    command = [
        Path(sys.executable).with_name("schemathesis"),
        *("run", f"{stocked.url}/openapi.json", "--header", f"Authorization: Bearer {KEY}"),
        *("--include-path-regex", f"^/v1/({'|'.join(prefixes(service))})(/|$)"),
        *("--exclude-method", "DELETE") * (service != "kit"),  # one handler serves every kind
        *("--checks", CHECKS, "--phases", "examples,fuzzing", "--max-examples", "12"),
        *("--seed", "1", "--request-timeout", "60", "--suppress-health-check", "all"),
    ]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-6000:]
