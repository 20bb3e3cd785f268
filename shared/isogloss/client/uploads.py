"""Sending files."""

from collections.abc import Iterator
from contextlib import suppress

from isogloss.client.http import Connection, path
from isogloss.errors import IsoglossError
from isogloss.files import FileLike, as_source
from isogloss.schemas.resources import Page, Upload


class Uploads:
    """`client.uploads`. Methods that take files call this for you."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def create(self, file: FileLike) -> Upload:
        """Stream a file to the store."""
        source = as_source(file)
        self._connection.inputs.read(source.path)
        with source.path.open("rb") as stream:
            return self._connection.post(
                path("uploads"),
                None,
                Upload,
                params={"filename": source.name},
                content=iter(lambda: stream.read(1 << 20), b""),
            )

    def list(self) -> Iterator[Upload]:
        return self._connection.pages(path("uploads"), Page[Upload])

    def delete(self, identifier: str) -> None:
        self._connection.send("DELETE", path("uploads", identifier))

    def discard(self, *identifiers: str) -> None:
        """Delete uploads that have served, if that can be done. What is left expires."""
        with suppress(IsoglossError):
            for identifier in identifiers:
                self.delete(identifier)
