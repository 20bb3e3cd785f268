"""What a process needs to serve requests or run jobs."""

import copy
import threading
from collections.abc import Callable
from typing import Any, Literal, Protocol

from isogloss.client import Client
from isogloss.store.catalog import Catalog
from isogloss.store.ledger import Ledger, Spec
from isogloss.store.objects import Store
from isogloss.store.uploads import Uploads
from isogloss_services.kit.batching import Batcher
from isogloss_services.kit.cache import ResultCache
from isogloss_services.kit.hangs import HopTransport, Lookout
from isogloss_services.kit.settings import Settings

Peer = Literal["featurizer", "classifier", "similarity"]

_HOP_SECONDS = {"featurizer": (1.3, 20), "classifier": (5, 120), "similarity": (5, 120)}
"""How long each may give no sign of life, and how long it may take over an answer."""


class Dispatcher(Protocol):
    """Gets accepted jobs to whatever runs them."""

    @property
    def command(self) -> str | None:
        """The command that runs them itself, if it is one."""

    def send(self, spec: Spec) -> None:
        """Offer a job, without blocking or failing. The sweep offers it again if need be."""


class Runtime:
    """The store, the caches and the other services, as one workspace sees them.

    A process makes that of `default`. Each request and job is handed its own by `within`, so it
    needs no care to keep workspaces apart, so long as it keeps nothing in a global.
    """

    def __init__(self, settings: Settings, connect: Callable[["Runtime"], Client]) -> None:
        """`connect` makes the client of a service that has no URL, and so runs in this process."""
        self._connect_here = connect
        self.settings = settings
        self.top = self
        """The process's own runtime. The dispatcher is set on this one."""
        self.dispatcher: Dispatcher | None = None
        self.is_compiling: Callable[[], bool] = lambda: False
        self._peers: dict[Peer, Client] = {}
        self._lock = threading.Lock()
        self._open(Store(settings.store_location))
        self.lookout = Lookout(remote=not self.store.is_local)
        self.cache = ResultCache(self.catalog, settings.cache_megabytes << 20, self.lookout)
        self._workspaces = {self.workspace: self}

    def _open(self, store: Store) -> None:
        self.workspace = store.workspace
        self.store = store
        self.catalog = Catalog(store)
        self.uploads = Uploads(store)
        self.ledger = Ledger(store, self.settings.lease_seconds)
        self.batcher: Batcher[Any, Any] = Batcher(most_items=256)

    def within(self, workspace: str) -> "Runtime":
        if workspace not in self._workspaces:
            view = copy.copy(self.top)
            view._open(self.store.within(workspace))
            view.cache = self.cache.within(view.catalog)
            self._workspaces.setdefault(workspace, view)
        return self._workspaces[workspace]

    def submit(self, spec: Spec) -> Spec:
        """Accept a job, and offer it to whatever runs jobs. See `Ledger.submit`."""
        spec = self.ledger.submit(spec)
        if self.top.dispatcher:
            self.top.dispatcher.send(spec)
        return spec

    def peer(self, service: Peer) -> Client:
        """A client of another service: over the network if it has a URL, else in this process."""
        with self._lock:
            if service not in self._peers:
                self._peers[service] = self.top._connect(service)
            return self._peers[service].within(self.workspace)

    def close(self) -> None:
        for client in self._peers.values():
            client.close()

    def _connect(self, service: Peer) -> Client:
        url, key = getattr(self.settings, f"{service}_url"), self.settings.service_key
        if url is None:
            return self._connect_here(self)
        silence, deadline = _HOP_SECONDS[service]
        return Client(
            url,
            key.get_secret_value() if key else None,
            timeout=deadline,
            transport=HopTransport(silence),
            peer=f"the {service}",
        )
