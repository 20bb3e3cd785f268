"""A whole store as one zip file: its results and keys, without uploads and jobs."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import orjson

from isogloss.files import Source
from isogloss.formats import FORMAT, require_format
from isogloss.schemas.backups import Restored
from isogloss.store.archives import extract, reading
from isogloss.store.catalog import RESULT, Catalog, Record
from isogloss.store.keys import StoredKey
from isogloss.store.objects import Store

_FOLDER = re.compile(r"artifacts/[0-9a-f]{24}/\d+/\d+")


class _Spout(io.RawIOBase):
    """Takes what `zipfile` writes, so that a backup streams and needs no room on the server."""

    def __init__(self) -> None:
        self._chunks: list[bytes] = []

    def write(self, chunk: bytes) -> int:  # type: ignore[override]
        self._chunks.append(bytes(chunk))
        return len(chunk)

    def drain(self) -> bytes:
        chunks, self._chunks = self._chunks, []
        return b"".join(chunks)


def back_up(store: Store) -> Iterator[bytes]:
    spout = _Spout()
    with zipfile.ZipFile(spout, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, chunks in _members(store):
            with archive.open(name, "w", force_zip64=True) as member:
                for chunk in chunks:
                    member.write(chunk)
                    yield spout.drain()
    yield spout.drain()


def _members(store: Store) -> Iterator[tuple[str, Iterable[bytes]]]:
    yield "format", [orjson.dumps({"format": FORMAT})]
    for name in store.names("keys"):
        yield f"keys/{name}", store.stream(f"keys/{name}")
    for record in Catalog(store).records():
        for name in store.names(str(record.folder)):
            yield f"{record.folder}/{name}", _unless_deleted(store, f"{record.folder}/{name}")
        # A record is deleted before its files, so if it is still there, all of them were.
        key = f"results/{record.kind}/{record.id}"
        if (content := store.read(key)) is not None:
            yield key, [content]


def _unless_deleted(store: Store, key: str) -> Iterator[bytes]:
    try:
        yield from store.stream(key)
    except FileNotFoundError:
        return


def restore(store: Store, source: Source) -> Restored:
    """Add the results and keys that the store lacks. A damaged backup adds nothing."""
    catalog = Catalog(store)
    with TemporaryDirectory(prefix="isogloss-", ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        with reading(source, "a backup"):
            with zipfile.ZipFile(source.path) as archive:
                extract(archive, source.name, folder)
            require_format(orjson.loads((folder / "format").read_bytes())["format"], source.name)
            records = [_record(path, folder) for path in sorted(folder.glob("results/*/*"))]
            keys = {
                path.name: StoredKey.model_validate_json(path.read_bytes())
                for path in folder.glob("keys/*")
            }
        held = {(record.kind, record.id) for record in catalog.records()}
        missing = [record for record in records if (record.kind, record.id) not in held]
        for record in missing:
            store.write_folder(str(record.folder), folder / str(record.folder))
        for record in records:  # all of them, to finish the naming of a restore that broke off
            catalog.publish(record)
    added = sum(store.create(f"keys/{name}", key) for name, key in keys.items())
    return Restored(results=len(missing), api_keys=added)


def _record(path: Path, root: Path) -> Record:
    record = Record.model_validate_json(path.read_bytes())
    in_place = (record.kind, record.id) == (path.parent.name, path.name)
    if not (in_place and _FOLDER.fullmatch(str(record.folder))):
        raise ValueError(f"{path.name} is out of place")
    (root / str(record.folder) / RESULT).stat()
    return record
