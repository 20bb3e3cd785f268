"""Bytes under keys, in a folder or a bucket. A write appears whole or not at all."""

import asyncio
import copy
import logging
import os
import re
import shutil
import time
from collections.abc import AsyncIterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import IO, TYPE_CHECKING, TypeVar

import orjson
from obstore.exceptions import AlreadyExistsError, BaseError, PermissionDeniedError
from obstore.store import LocalStore, ObjectStore, from_url
from pydantic import BaseModel

from isogloss.errors import ConflictError, InputError, UnavailableError
from isogloss.formats import FORMAT, WITH_WORKSPACES, require_format
from isogloss.schemas.workspaces import DEFAULT, WORKSPACE_PATTERN, WORKSPACE_SHAPE
from isogloss.scratch import scratch_folder
from isogloss.store import ids
from isogloss.store.streams import as_seekable

if TYPE_CHECKING:
    from obstore.store import ClientConfig

_Record = TypeVar("_Record", bound=BaseModel)
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Entry:
    """An object in a listing."""

    name: str
    """Its key, without the prefix that was listed."""
    size: int
    modified: datetime

    @property
    def age(self) -> float:
        """Seconds since it was written."""
        return (datetime.now(UTC) - self.modified).total_seconds()


@contextmanager
def _reaching() -> Iterator[None]:
    try:
        yield
    except (BaseError, PermissionError, FileNotFoundError) as error:
        if "NoSuchBucket" in str(error):
            detail = "The bucket in ISOGLOSS_STORE does not exist. Create it, or check its name."
            raise UnavailableError("store_unavailable", detail) from error
        if isinstance(error, FileNotFoundError):
            raise
        _log.warning("The store failed: %s", str(error).partition("\n")[0])
        detail = f"The store cannot be read or written now{_cause(error)}"
        raise UnavailableError("store_unavailable", detail) from error


def _cause(error: Exception) -> str:
    """What the disk or the bucket said, without the paths and addresses that come with it."""
    found = re.search(r"\(os error (\d+)\)", str(error))
    if found and "LocalFileSystem" in str(error):
        return f": {os.strerror(int(found[1]))}. Check the disk and the folder that hold it."
    if isinstance(error, PermissionError | PermissionDeniedError):
        return ": Permission denied. Check what its credentials allow."
    return ". Try again shortly."


def _bucket(url: str, timeouts: "ClientConfig") -> ObjectStore:
    return from_url(
        url,
        # Plain HTTP is used only if the operator's endpoint is http://.
        client_options={"allow_http": True, "connect_timeout": "2s", **timeouts},
        retry_config={"max_retries": 2, "retry_timeout": timedelta(seconds=3)},
    )


class Store:
    """A folder, or a bucket named by a URL such as `s3://bucket/prefix`.

    It shows one workspace. The keys of `default` lie at the top, and those of any other under
    `workspaces/NAME/`, so whatever is built on `within(NAME)` is private to that workspace.
    """

    def __init__(self, location: str | Path) -> None:
        self.workspace = DEFAULT
        self.top = self
        """The default workspace's store, which also has what is common to all: keys and markers."""
        self._prefix = ""
        self._established = {DEFAULT}
        self._objects: ObjectStore
        self._bulk: ObjectStore
        self._root: Path | None = None
        if "://" in str(location):
            self._objects = _bucket(str(location), {"read_timeout": "5s", "timeout": "6h"})
            # A read timeout also runs while a request is being sent, so it would cut slow uploads.
            self._bulk = _bucket(str(location), {"timeout": "5m"})
        else:
            self._root = Path(location).expanduser().resolve()
            try:
                self._root.mkdir(mode=0o700, parents=True, exist_ok=True)
            except OSError as error:
                raise UnavailableError(
                    "store_unavailable",
                    f"The store {self._root} cannot be made: {error.strerror}. "
                    "Set ISOGLOSS_HOME to a folder that can be written.",
                ) from error
            self._objects = self._bulk = LocalStore(self._root)

    @property
    def is_local(self) -> bool:
        return self._root is not None

    def within(self, workspace: str) -> "Store":
        """The same store, as another workspace sees it. Nothing is made until it writes."""
        if not re.fullmatch(WORKSPACE_PATTERN, workspace):
            detail = f"{workspace[:80]!r} is not a workspace's name, which is {WORKSPACE_SHAPE}."
            raise InputError("bad_workspace", detail)
        view = copy.copy(self.top)
        view.workspace = workspace
        view._prefix = "" if workspace == DEFAULT else f"workspaces/{workspace}/"
        return view

    def workspaces(self) -> list["Store"]:
        """The store of each workspace that there is, `default` first."""
        with _reaching():
            folders = self._objects.list_with_delimiter("workspaces")["common_prefixes"]
        names = {folder.rpartition("/")[2] for folder in folders} - {DEFAULT}
        valid = sorted(name for name in names if re.fullmatch(WORKSPACE_PATTERN, name))
        return [self.top, *map(self.within, valid)]

    def establish(self) -> None:
        """Before a workspace's first write, shut out releases that would overlook it."""
        if self.workspace not in self._established:
            stamp = orjson.dumps({"format": WITH_WORKSPACES})
            if self.top.read("format") != stamp:
                self.top.check()
                self.top.write("format", stamp)
            self._established.add(self.workspace)

    def check_writable(self) -> None:
        """A store that is full or read-only can still be listed, so only a write finds that out."""
        probe = f"probe-{ids.new_id()}"
        self.top.write(probe, bytes(4096))
        self.top.delete(probe)

    def check(self) -> None:
        """Mark a new store with its format, and refuse one that cannot be used safely."""
        stamp = self.read("format")
        if stamp is not None:
            require_format(orjson.loads(stamp)["format"], "The store", WITH_WORKSPACES)
            return
        probe = f"probe-{ids.new_id()}"  # not shared, since a contested write can take seconds
        created = [self.create(probe), self.create(probe)]
        self.delete(probe)
        if all(created):
            raise ConflictError(
                "store_unsafe",
                "The store overwrites objects on a create-only write, so jobs could publish "
                "twice. Use an S3 server that honours If-None-Match.",
            )
        with suppress(UnavailableError):  # replicas that start together race, and one is enough
            self.create("format", orjson.dumps({"format": FORMAT}))

    def read(self, key: str) -> bytes | None:
        with _reaching(), suppress(FileNotFoundError):
            return self._objects.get(self._prefix + key).bytes().to_bytes()
        return None

    def load(self, key: str, schema: type[_Record]) -> _Record | None:
        content = self.read(key)
        return None if content is None else schema.model_validate_json(content)

    def stream(self, key: str) -> Iterator[bytes]:
        with _reaching():
            for chunk in self._objects.get(self._prefix + key).stream(min_chunk_size=1 << 20):
                yield bytes(chunk)

    def write(self, key: str, content: bytes | BaseModel | Path | IO[bytes]) -> None:
        self.establish()
        payload = _payload(content)
        part = _part_bytes(payload.stat().st_size if isinstance(payload, Path) else 0)
        with _reaching():
            self._writer(payload).put(
                self._prefix + key, payload, chunk_size=part, max_concurrency=2
            )

    def write_chunks(self, key: str, chunks: Iterator[bytes], size: int) -> None:
        if size < _part_bytes(size):
            self.write(key, b"".join(chunks))
            return
        self.establish()
        with _reaching():
            self._bulk.put(
                self._prefix + key, chunks, chunk_size=_part_bytes(size), max_concurrency=2
            )

    async def write_stream(self, key: str, chunks: AsyncIterable[bytes], size: int = 0) -> None:
        """`size` is about how many bytes will come, if that is known."""
        await asyncio.to_thread(self.establish)
        with _reaching():
            await self._bulk.put_async(
                self._prefix + key, aiter(chunks), chunk_size=_part_bytes(size), max_concurrency=2
            )

    def create(self, key: str, content: bytes | BaseModel = b"") -> bool:
        """Write only if the key is new. Of several writers at once, exactly one gets True."""
        self.establish()
        payload = _payload(content)
        with _reaching(), suppress(AlreadyExistsError):
            self._writer(payload).put(self._prefix + key, payload, mode="create")
            return True
        return False

    def _writer(self, payload: object) -> ObjectStore:
        is_small = isinstance(payload, bytes) and len(payload) < 1 << 16
        return self._objects if is_small else self._bulk

    def entries(self, prefix: str) -> list[Entry]:
        """Every object under `prefix/`, at any depth, by name."""
        prefix = (self._prefix + prefix).rstrip("/")
        with _reaching():
            found = self._objects.list(prefix or None).collect()
        start = len(prefix) + 1 if prefix else 0
        listed = [
            Entry(item["path"][start:], item["size"], item["last_modified"]) for item in found
        ]
        return sorted(listed, key=lambda entry: entry.name)

    def names(self, prefix: str) -> list[str]:
        return [entry.name for entry in self.entries(prefix)]

    def delete(self, key: str) -> None:
        with _reaching(), suppress(FileNotFoundError):
            self._objects.delete(self._prefix + key)

    def delete_folder(self, prefix: str) -> None:
        if self._root:
            shutil.rmtree(self._root / self._prefix / prefix, ignore_errors=True)
            return
        if keys := [f"{self._prefix}{prefix}/{name}" for name in self.names(prefix)]:
            with _reaching(), suppress(FileNotFoundError):
                self._objects.delete(keys)

    def delete_fragments(self, prefix: str, older_than: float) -> None:
        """Delete what killed writers left in a folder. A bucket needs a lifecycle rule."""
        for path in (self._root / self._prefix / prefix).rglob("*#[0-9]*") if self._root else ():
            with suppress(OSError):
                if time.time() - path.stat().st_mtime > older_than:
                    path.unlink()

    def write_folder(self, prefix: str, folder: Path) -> None:
        for path in folder.rglob("*"):
            if path.is_file():
                self.write(f"{prefix}/{path.relative_to(folder).as_posix()}", path)

    def open(self, key: str, size: int) -> IO[bytes]:
        """An object of `size` bytes as an open file, with no copy of it made."""

        def fetch(start: int, stop: int) -> bytes:
            with _reaching():
                return bytes(self._objects.get_range(self._prefix + key, start=start, end=stop))

        return (
            (self._root / self._prefix / key).open("rb") if self._root else as_seekable(size, fetch)
        )

    @contextmanager
    def file(self, key: str) -> Iterator[Path]:
        """An object as a file to read: itself in a folder, a temporary copy from a bucket."""
        if self._root:
            yield self._root / self._prefix / key
            return
        with scratch_folder() as scratch:
            yield self._download(key, scratch / "file")

    @contextmanager
    def folder(self, prefix: str) -> Iterator[Path]:
        """The objects under a prefix as a folder to read, in the manner of `file`."""
        if self._root:
            yield self._root / self._prefix / prefix
            return
        with scratch_folder() as scratch:
            for name in self.names(prefix):
                self._download(f"{prefix}/{name}", scratch / name)
            yield scratch

    def _download(self, key: str, path: Path) -> Path:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            file.writelines(self.stream(key))
        return path


def _part_bytes(size: int) -> int:
    """S3 takes an object in up to 10,000 parts, of 5 MiB or more."""
    return max(5 << 20, size // 9000)


def _payload(content: bytes | BaseModel | Path | IO[bytes]) -> bytes | Path | IO[bytes]:
    return content.model_dump_json().encode() if isinstance(content, BaseModel) else content
