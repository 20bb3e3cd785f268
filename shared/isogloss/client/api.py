"""The client's front door."""

import os
from typing import TYPE_CHECKING, Self

import httpx

from isogloss.client import resources
from isogloss.client.collection import Results
from isogloss.client.http import Connection
from isogloss.client.operations import Operations
from isogloss.client.uploads import Uploads
from isogloss.errors import InputError


class Client:
    """Calls a running isogloss.

        with Client("http://127.0.0.1:8000") as client:
            client.models.train("news.csv", name="news").wait()
            client.models.predict("news", ["A equipa apanhou o comboio."])

    `url` and `key` default to `ISOGLOSS_URL` and `ISOGLOSS_API_KEY`. Failures are raised as the
    errors of `isogloss.errors`, with the server's code and message. A key acts in its own
    workspace. An admin key can name another as `workspace`, which defaults to `ISOGLOSS_WORKSPACE`.
    """

    alignments: "resources.Alignments"
    audits: "resources.Audits"
    backup: "resources.Backup"
    changes: "resources.Changes"
    comparisons: "resources.Comparisons"
    corpora: "resources.Corpora"
    cost_tables: "resources.CostTables"
    distance_matrices: "resources.DistanceMatrices"
    densities: "resources.Densities"
    evaluations: "resources.Evaluations"
    features: "resources.Features"
    grammars: "resources.Grammars"
    guises: "resources.Guises"
    keys: "resources.Keys"
    language_maps: "resources.LanguageMaps"
    models: "resources.Models"
    predictions: "resources.FilePredictions"
    rewrites: "resources.Rewrites"
    similarities: "resources.Similarities"
    taggers: "resources.Taggers"
    unmaskings: "resources.Unmaskings"
    wordlists: "resources.WordLists"

    def __init__(
        self,
        url: str | None = None,
        key: str | None = None,
        *,
        workspace: str | None = None,
        timeout: float = 120.0,
        transport: httpx.BaseTransport | None = None,
        peer: str | None = None,
    ) -> None:
        address = _address(url or os.environ.get("ISOGLOSS_URL") or "http://127.0.0.1:8000")
        key = (key or os.environ.get("ISOGLOSS_API_KEY", "")).strip()
        if not (key.isascii() and key.isprintable()):
            raise InputError("bad_key", "The API key holds characters that no key has.")
        http = httpx.Client(
            base_url=address,
            headers={"Authorization": f"Bearer {key}"} if key else {},
            timeout=httpx.Timeout(timeout, connect=2.0),
            transport=transport,
        )
        known_as = f"{peer or 'isogloss'} at {address.netloc.decode()}"
        workspace = workspace or os.environ.get("ISOGLOSS_WORKSPACE") or None
        self._use(Connection(http, known_as, on_behalf=peer is not None, workspace=workspace))

    def within(self, workspace: str) -> Self:
        """A client that acts in another workspace. It shares this one's connections."""
        other = object.__new__(type(self))
        other._use(self.connection.within(workspace))
        return other

    def _use(self, connection: Connection) -> None:
        self.connection = connection
        self.operations = Operations(self.connection)
        self.uploads = Uploads(self.connection)

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name not in Client.__annotations__:
                raise AttributeError(f"The client has no attribute {name!r}.")
            part = getattr(resources, Client.__annotations__[name].removeprefix("resources."))
            return self.__dict__.setdefault(name, part(self.connection))

    def results(self, kind: str) -> Results:
        """The stored results of any kind, such as `models`, for tools that treat all alike."""
        return Results(self.connection, kind)

    def close(self) -> None:
        self.connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _address(url: str) -> httpx.URL:
    try:
        address = httpx.URL(url)
    except httpx.InvalidURL:
        address = httpx.URL()
    if address.scheme not in ("http", "https") or not address.host:
        raise InputError("bad_url", f"{url!r} is not a URL like http://127.0.0.1:8000.")
    return address
