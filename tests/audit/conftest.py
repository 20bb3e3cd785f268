import pytest

from tests.audit.fake_system import FakeSystem


@pytest.fixture
def fake(monkeypatch):
    """Starts systems on loopback, each from a function of a request. Retries wait very little."""
    monkeypatch.setattr("isogloss.audit.systems.pacing._FIRST_BACKOFF", 0.002)
    started = []

    def start(respond):
        started.append(FakeSystem(respond))
        return started[-1]

    yield start
    for system in started:
        system.stop()
