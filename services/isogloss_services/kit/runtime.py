"""What a process needs to serve requests or run jobs."""

import threading
from collections.abc import Callable
from typing import Literal, Protocol

from isogloss.client import Client
from isogloss.store.catalog import Catalog
from isogloss.store.ledger import Ledger, Spec
from isogloss.store.objects import Store
from isogloss.store.uploads import Uploads
from isogloss_services.kit.cache import ResultCache
from isogloss_services.kit.settings import Settings

Peer = Literal["featurizer", "classifier", "similarity"]


class Dispatcher(Protocol):
    """Gets accepted jobs to whatever runs them."""

    def send(self, spec: Spec) -> None:
        """Offer a job, without blocking or failing. The sweep offers it again if need be."""


class Runtime:
    def __init__(self, settings: Settings, connect: Callable[["Runtime"], Client]) -> None:
        """`connect` makes the client of a service that has no URL, and so runs in this process."""
        self._connect_here = connect
        self.settings = settings
        self.store = Store(settings.store_location)
        self.catalog = Catalog(self.store)
        self.uploads = Uploads(self.store)
        self.ledger = Ledger(self.store, settings.lease_seconds)
        self.cache = ResultCache(self.catalog, settings.cache_megabytes << 20)
        self.dispatcher: Dispatcher | None = None
        self._peers: dict[Peer, Client] = {}
        self._lock = threading.Lock()

    def peer(self, service: Peer) -> Client:
        """A client of another service: over the network if it has a URL, else in this process."""
        with self._lock:
            if service not in self._peers:
                self._peers[service] = self._connect(service)
            return self._peers[service]

    def close(self) -> None:
        for client in self._peers.values():
            client.close()

    def _connect(self, service: Peer) -> Client:
        url, key = getattr(self.settings, f"{service}_url"), self.settings.service_key
        if url is None:
            return self._connect_here(self)
        return Client(url, key.get_secret_value() if key else None, peer=f"the {service}")
