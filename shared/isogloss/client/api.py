"""The client's front door."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Self

import httpx

from isogloss.client.http import Connection
from isogloss.client.results import Results
from isogloss.errors import InputError

if TYPE_CHECKING:
    from isogloss.client.alignments import Alignments
    from isogloss.client.audits import Audits
    from isogloss.client.backup import Backup
    from isogloss.client.changes import Changes
    from isogloss.client.comparisons import Comparisons
    from isogloss.client.corpora import Corpora
    from isogloss.client.cost_tables import CostTables
    from isogloss.client.densities import Densities
    from isogloss.client.distance_matrices import DistanceMatrices
    from isogloss.client.evaluations import Evaluations
    from isogloss.client.features import Features
    from isogloss.client.grammars import Grammars
    from isogloss.client.keys import Keys
    from isogloss.client.language_maps import LanguageMaps
    from isogloss.client.models import Models
    from isogloss.client.operations import Operations
    from isogloss.client.predictions import Predictions
    from isogloss.client.similarities import Similarities
    from isogloss.client.taggers import Taggers
    from isogloss.client.unmaskings import Unmaskings
    from isogloss.client.uploads import Uploads
    from isogloss.client.wordlists import WordLists


class Client:
    """Calls a running isogloss.

        with Client("http://127.0.0.1:8000") as client:
            client.models.train("news.csv", name="news").wait()
            client.models.predict("news", ["A equipa apanhou o comboio."])

    `url` and `key` default to `ISOGLOSS_URL` and `ISOGLOSS_API_KEY`. Failures are raised as the
    errors of `isogloss.errors`, with the server's code and message.
    """

    # Each part lives in the module of its name, which is imported on first use.
    alignments: "Alignments"
    audits: "Audits"
    backup: "Backup"
    changes: "Changes"
    comparisons: "Comparisons"
    corpora: "Corpora"
    cost_tables: "CostTables"
    distance_matrices: "DistanceMatrices"
    densities: "Densities"
    evaluations: "Evaluations"
    features: "Features"
    grammars: "Grammars"
    keys: "Keys"
    language_maps: "LanguageMaps"
    models: "Models"
    operations: "Operations"
    predictions: "Predictions"
    similarities: "Similarities"
    taggers: "Taggers"
    unmaskings: "Unmaskings"
    uploads: "Uploads"
    wordlists: "WordLists"

    def __init__(
        self,
        url: str | None = None,
        key: str | None = None,
        *,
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
        self.connection = Connection(
            http, f"{peer or 'isogloss'} at {address.netloc.decode()}", on_behalf=peer is not None
        )

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name not in Client.__annotations__:
                raise AttributeError(f"The client has no attribute {name!r}.")
            part = getattr(import_module(f"isogloss.client.{name}"), Client.__annotations__[name])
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
