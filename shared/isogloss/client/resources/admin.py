"""Managing API keys and backups."""

from collections.abc import Iterator
from pathlib import Path
from typing import Unpack

from isogloss.client.http import Connection, path
from isogloss.client.uploads import Uploads, send_file
from isogloss.files import FileLike
from isogloss.schemas import keywords
from isogloss.schemas.backups import Restored, RestoreRequest
from isogloss.schemas.base import checked
from isogloss.schemas.keys import Key, KeyRequest, NewKey
from isogloss.schemas.resources import Page


class Keys:
    """`client.keys`, which needs the scope `admin`."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def create(self, name: str, **options: Unpack[keywords.KeyRequest]) -> NewKey:
        """Make a key."""
        request = checked(KeyRequest, {**options, "name": name})
        return self._connection.post(path("keys"), request, NewKey)

    def list(self) -> Iterator[Key]:
        return self._connection.pages(path("keys"), Page[Key])

    def revoke(self, reference: str) -> Key:
        """Stop the key with this id or name."""
        return self._connection.post(path("keys", reference, "revoke"), None, Key)


class Backup:
    """`client.backup`, which needs the scope `admin`."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def save(self, target: str | Path) -> Path:
        """Write the results and keys to one zip file, which only its owner can read.

        It covers every workspace, unless the client names one.
        """
        return self._connection.download(path("backup"), target, private=True)

    def restore(self, file: FileLike, *, keys: bool = False) -> Restored:
        """Add the results that the store lacks and, if asked, the backup's `keys`."""
        uploads = Uploads(self._connection)
        request = RestoreRequest(
            upload=send_file(self._connection, path("backup", "upload"), file).id, keys=keys
        )
        try:
            url = path("backup", "restore")
            return self._connection.post(url, request, Restored, timeout=None)
        finally:
            uploads.discard(request.upload)
