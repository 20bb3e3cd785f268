"""Settings as deployments really give them."""

from isogloss_services.kit.settings import read_settings


def test_systems_may_keep_the_quotes_of_an_env_file(monkeypatch):
    monkeypatch.setenv(
        "ISOGLOSS_SYSTEMS", """'{"filter": {"url": "http://127.0.0.1:1", "preset": "tei"}}'"""
    )
    assert read_settings().systems["filter"].preset == "tei"
