"""Managing API keys."""

from collections.abc import Iterator
from typing import Any

from isogloss.client.http import Connection, path
from isogloss.schemas.base import checked
from isogloss.schemas.keys import Key, KeyRequest, NewKey
from isogloss.schemas.resources import Page


class Keys:
    """`client.keys`, which needs the scope `admin`."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def create(self, name: str, **options: Any) -> NewKey:
        """Make a key. `options` are `scopes` and `rate_limit`."""
        request = checked(KeyRequest, options | {"name": name})
        return self._connection.post(path("keys"), request, NewKey)

    def list(self) -> Iterator[Key]:
        return self._connection.pages(path("keys"), Page[Key])

    def revoke(self, reference: str) -> Key:
        """Stop the key with this id or name."""
        return self._connection.post(path("keys", reference, "revoke"), None, Key)
