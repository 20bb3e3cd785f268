"""The proxies and the manual list the prefixes that the services own."""

from deploy import routes
from isogloss_services.kit import discovery


def stale():
    return {path.name for path, text in routes.current().items() if path.read_text() != text}


def test_the_proxies_and_the_manual_have_every_prefix():
    assert not stale(), "Run `make routes`, which is `python -m deploy.routes`."


def test_a_new_prefix_makes_each_of_them_stale(monkeypatch):
    owned = discovery.prefixes
    monkeypatch.setattr(discovery, "prefixes", lambda service: [*owned(service), "new"])
    assert stale() == {"traefik.yml", "ingress.yaml", "architecture.md"}
