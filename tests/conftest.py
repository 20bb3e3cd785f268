"""Fixtures for every test. docs/contributing.md says which to use when."""

import json
import os
from pathlib import Path

import httpx
import pytest
from click.testing import CliRunner
from hypothesis import settings

from isogloss import Client
from isogloss_services.cli.main import isogloss
from isogloss_services.kit.settings import Settings
from isogloss_services.worker.foreground import local_client
from tests.support import invented
from tests.support.servers import Servers

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")

DATA = Path(__file__).parents[2] / "shared" / "data"

for variable in [name for name in os.environ if name.startswith("ISOGLOSS_")]:
    del os.environ[variable]  # so that no test reaches the developer's own store or server


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Fail a test that would be skipped.")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", str(report.longrepr)
    return report


@pytest.fixture(scope="session")
def data():
    """The folder of public reference data, which lies beside the checkout."""
    if not DATA.is_dir():
        pytest.skip("the reference data is not at ../shared/data")
    return DATA


@pytest.fixture(scope="session")
def invented_corpus(tmp_path_factory):
    """A small CSV file of the varieties in `tests.support.invented`."""
    return invented.write_corpus(tmp_path_factory.mktemp("corpus") / "invented.csv")


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """The store that a module's `client` and `cli` share."""
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="module")
def client(home):
    """A client that calls the real routes, and runs their jobs, in this process."""
    with local_client(Settings(home=home)) as connected:
        yield connected


@pytest.fixture(scope="module")
def cli(home):
    """Run a command in this process. Return what it printed, parsed if that is `--json`.

    A failure raises `IsoglossError`, and any exit status but `status` fails the test.
    """

    def run(*words, status=0):
        words = [str(word) for word in words]
        result = CliRunner().invoke(
            isogloss, words, env={"ISOGLOSS_HOME": str(home)}, catch_exceptions=False
        )
        assert result.exit_code == status, result.output
        if "--json" not in words:
            return result.output
        lines = [json.loads(line) for line in result.stdout.split("\n") if line]
        return lines[0] if len(lines) == 1 else lines

    return run


@pytest.fixture
def servers(tmp_path):
    """Starts Redis, services and workers for one test."""
    with Servers(tmp_path) as started:
        yield started


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One `isogloss serve`, shared by many tests: give what you store a name of its own."""
    with Servers(tmp_path_factory.mktemp("server")) as started:
        yield started.serve()


@pytest.fixture(scope="session")
def http(server):
    """Plain HTTP to `server`."""
    with httpx.Client(base_url=server.url, timeout=120) as connected:
        yield connected


@pytest.fixture(scope="session")
def remote(server):
    """A client of `server`."""
    with Client(server.url) as connected:
        yield connected
