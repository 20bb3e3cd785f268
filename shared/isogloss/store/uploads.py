"""Files that users send for jobs to read."""

import asyncio
import time
from collections.abc import AsyncIterable, AsyncIterator, Iterator
from contextlib import contextmanager
from typing import IO

from isogloss.errors import NotFoundError
from isogloss.files import Source
from isogloss.schemas.resources import Page, Upload
from isogloss.store import ids
from isogloss.store.objects import Entry, Store

INBOX = "inbox/"
"""Operators put large files under this prefix themselves, and requests name them by their key."""


class Uploads:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._inbox: tuple[float, dict[str, Entry]] = 0.0, {}

    async def receive(
        self, filename: str, chunks: AsyncIterable[bytes], expected: int = 0
    ) -> Upload:
        """Store a file of about `expected` bytes as it arrives, without holding it in memory."""
        identifier = ids.new_id()
        size = 0
        failure: Exception | None = None

        async def counted() -> AsyncIterator[bytes]:
            nonlocal size, failure
            try:
                async for chunk in chunks:
                    size += len(chunk)
                    yield chunk
            except Exception as error:  # raised below, since the store would wrap it as its own
                failure = error

        await self._store.write_stream(f"files/{identifier}", counted(), expected)
        if failure:
            await asyncio.to_thread(self._store.delete, f"files/{identifier}")
            raise failure
        upload = Upload(
            id=identifier, filename=filename, size=size, created=ids.made_at(identifier)
        )
        await asyncio.to_thread(self._store.write, f"uploads/{identifier}", upload)
        return upload

    def get(self, identifier: str) -> Upload:
        upload = None
        if ids.is_id(identifier):
            upload = self._store.load(f"uploads/{identifier}", Upload)
        elif identifier.startswith(INBOX):
            upload = self._in_inbox(identifier)
        if upload is None:
            raise NotFoundError(
                "unknown_upload",
                f"There is no upload {identifier!r}. POST the file to /v1/uploads first.",
            )
        return upload

    @contextmanager
    def source(self, identifier: str) -> Iterator[Source]:
        """An upload as a file for the library's readers."""
        upload = self.get(identifier)
        with self._store.file(_key(upload)) as path:
            yield Source(path, upload.filename)

    def open(self, upload: Upload) -> IO[bytes]:
        """An upload as an open file. From a bucket, it is fetched only as it is read."""
        return self._store.open(_key(upload), upload.size)

    def page(self, limit: int, after: str | None) -> Page[Upload]:
        chosen, cursor = ids.page(self._store.names("uploads"), limit, after)
        found = [self._store.load(f"uploads/{identifier}", Upload) for identifier in chosen]
        return Page[Upload](items=[upload for upload in found if upload], next=cursor)

    def delete(self, identifier: str) -> None:
        """Delete an upload. Files in the inbox are the operator's, and stay."""
        if ids.is_id(identifier):
            self._store.delete(f"uploads/{identifier}")
            self._store.delete(f"files/{identifier}")

    def _in_inbox(self, identifier: str) -> Upload | None:
        """A request's text is matched against a listing, so that it is never used as a path."""
        name, (listed_at, entries) = identifier.removeprefix(INBOX), self._inbox
        if name not in entries or time.monotonic() - listed_at > 2:  # one request may name many
            entries = {entry.name: entry for entry in self._store.entries(INBOX.rstrip("/"))}
            self._inbox = time.monotonic(), entries
        if (entry := entries.get(name)) is None:
            return None
        return Upload(id=identifier, filename=name, size=entry.size, created=entry.modified)


def _key(upload: Upload) -> str:
    return f"files/{upload.id}" if ids.is_id(upload.id) else upload.id
