"""A store as one zip file: the results and keys of its workspaces, without uploads and jobs."""

import io
import re
import zipfile
from collections.abc import Iterator
from functools import partial
from typing import IO

import orjson

from isogloss.errors import ConflictError, NotFoundError
from isogloss.formats import FORMAT, WITH_WORKSPACES, require_format
from isogloss.schemas.backups import Restored
from isogloss.schemas.workspaces import DEFAULT
from isogloss.store.catalog import Catalog, Record
from isogloss.store.keys import Keys, StoredKey
from isogloss.store.objects import Store
from isogloss.store.packing import Packed, own_files, pack, read_json, read_record, reading

_RECORD = re.compile(r"(workspaces/([^/]+)/)?results/([a-z-]+)/([0-9a-f]{24}(?:-\d+)?)")
_FOLDER = re.compile(r"artifacts/[0-9a-f]{24}/\d+/\d+")
_KEY = re.compile(r"keys/[0-9a-f]{24}")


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


def back_up(store: Store, workspace: str | None = None) -> Iterator[bytes]:
    """One workspace, or all. An empty one is refused, since it could replace a good backup."""
    stores = [store.within(workspace)] if workspace else store.workspaces()
    keys = [each for each in Keys(store).stored() if workspace in (None, each.key.workspace)]
    if not keys and not any(own.names("results") for own in stores):
        what, setting = "The store", "ISOGLOSS_HOME or ISOGLOSS_STORE"
        if workspace:
            what, setting = f"The workspace {workspace!r}", f"its name, and {setting}"
        detail = f"{what} holds no results and no keys, so no backup was made. Check {setting}."
        raise ConflictError("nothing_to_back_up", detail)
    held = {own.workspace for own in stores} | {each.key.workspace for each in keys}
    spout = _Spout()
    with zipfile.ZipFile(spout, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        version = FORMAT if held == {DEFAULT} else WITH_WORKSPACES
        archive.writestr("format", orjson.dumps({"format": version}))
        for each in keys:
            archive.writestr(f"keys/{each.key.id}", each.model_dump_json())
        for own in stores:
            for record in Catalog(own).records():
                for _ in _add(archive, own, record):
                    yield spout.drain()
    yield spout.drain()


def _add(archive: zipfile.ZipFile, store: Store, record: Record) -> Iterator[None]:
    top = "" if store.workspace == DEFAULT else f"workspaces/{store.workspace}/"
    folder = f"{top}{record.folder}/"
    digests: dict[str, str] = {}
    for name in store.names(str(record.folder)):
        chunks = _unless_deleted(store, f"{record.folder}/{name}")
        yield from pack(archive, folder + name, chunks, digests)
    # A record is deleted before its files, so if it is still there, all of them were.
    key = f"results/{record.kind}/{record.id}"
    if store.read(key) is not None:
        files = {member.removeprefix(folder): digest for member, digest in digests.items()}
        archive.writestr(top + key, Packed(**dict(record), files=files).model_dump_json())


def _unless_deleted(store: Store, key: str) -> Iterator[bytes]:
    try:
        yield from store.stream(key)
    except FileNotFoundError:
        return


def restore(
    store: Store, file: IO[bytes], name: str, workspace: str | None = None, *, keys: bool = False
) -> Restored:
    """Add the results that the store lacks, to one workspace or all. A damaged backup adds nothing.

    Its `keys` are added only if asked for, since some may have been revoked after it was made.
    """
    with reading(name, "a backup"), zipfile.ZipFile(file) as archive:
        version = orjson.loads(read_json(archive, "format"))["format"]
        require_format(version, name, WITH_WORKSPACES)
        results = list(_results(archive, store, name, workspace))
        members = filter(_KEY.fullmatch, archive.namelist())
        found = [StoredKey.model_validate_json(read_json(archive, member)) for member in members]
        found = [each for each in found if workspace in (None, each.key.workspace)]
        if workspace and not results and not found:
            detail = f"{name} holds nothing of the workspace {workspace!r}."
            raise NotFoundError("unknown_workspace", detail)
        added = sum(_put_back(archive, *result) for result in results)
    held = {each.key.id for each in Keys(store).stored()}
    missing = [each for each in found if each.key.id not in held]
    if not keys:
        return Restored(results=added, api_keys=0, keys_left_out=[each.key for each in missing])
    for each in missing:
        Keys(store).add(each)
    return Restored(results=added, api_keys=len(missing), keys=[each.key for each in missing])


def _results(
    archive: zipfile.ZipFile, store: Store, name: str, workspace: str | None
) -> Iterator[tuple[Store, Record, str, list[str]]]:
    """For each result: its workspace's store, its record, its folder in the archive, its files."""
    for member in filter(None, map(_RECORD.fullmatch, sorted(archive.namelist()))):
        top, own, kind, identifier = member.groups("")
        if workspace in (None, own or DEFAULT):
            packed = read_record(archive, member[0], name)
            in_place = (packed.kind, packed.id) == (kind, identifier)
            if not (in_place and _FOLDER.fullmatch(str(packed.folder))):
                raise ValueError(f"{identifier} is out of place")
            folder = f"{top}{packed.folder}/"
            files = own_files(archive, packed, folder, name, any_size=True)
            yield store.within(own or DEFAULT), packed.record(), folder, files


def _put_back(
    archive: zipfile.ZipFile, store: Store, record: Record, folder: str, files: list[str]
) -> bool:
    if missing := store.read(f"results/{record.kind}/{record.id}") is None:
        for file in files:
            with archive.open(folder + file) as content:
                chunks = iter(partial(content.read, 1 << 20), b"")
                size = archive.getinfo(folder + file).file_size
                store.write_chunks(f"{record.folder}/{file}", chunks, size)
    Catalog(store).publish(record)  # in any case, to finish the naming of a restore that broke off
    return missing
