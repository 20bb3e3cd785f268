"""Sending files."""

import os
from collections.abc import Iterator
from contextlib import suppress

from isogloss.client.http import Connection, path
from isogloss.errors import IsoglossError
from isogloss.files import FileLike, as_source
from isogloss.schemas.resources import Page, Upload


def send_file(connection: Connection, url: str, file: FileLike) -> Upload:
    source = as_source(file)
    connection.inputs.read(source.path)
    with source.path.open("rb") as stream:
        size = os.fstat(stream.fileno()).st_size  # which is 0 for a pipe
        return connection.post(
            url,
            None,
            Upload,
            params={"filename": source.name},
            headers={"Content-Length": str(size)} if size else {},
            content=iter(lambda: stream.read(1 << 20), b""),
        )


class Uploads:
    """`client.uploads`. Methods that take files call this for you."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def create(self, file: FileLike) -> Upload:
        """Stream a file to the store."""
        return send_file(self._connection, path("uploads"), file)

    def list(self) -> Iterator[Upload]:
        return self._connection.pages(path("uploads"), Page[Upload])

    def delete(self, identifier: str) -> None:
        self._connection.send("DELETE", path("uploads", identifier))

    def discard(self, *identifiers: str) -> None:
        """Delete uploads that have served, if that can be done. What is left expires."""
        with suppress(IsoglossError):
            for identifier in identifiers:
                self.delete(identifier)
