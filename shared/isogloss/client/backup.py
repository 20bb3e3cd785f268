"""Backing up and restoring."""

from pathlib import Path

from isogloss.client.http import Connection, path
from isogloss.client.uploads import Uploads
from isogloss.files import FileLike
from isogloss.schemas.backups import Restored, RestoreRequest


class Backup:
    """`client.backup`, which needs the scope `admin`."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def save(self, target: str | Path) -> Path:
        """Write every result and key to one zip file."""
        return self._connection.download(path("backup"), target)

    def restore(self, file: FileLike) -> Restored:
        """Add what a backup holds and the store lacks."""
        uploads = Uploads(self._connection)
        request = RestoreRequest(upload=uploads.create(file).id)
        try:
            url = path("backup", "restore")
            return self._connection.post(url, request, Restored, timeout=None)
        finally:
            uploads.discard(request.upload)
