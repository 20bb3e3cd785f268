"""One result as one zip file, to move it between stores."""

import zipfile
from collections.abc import Callable, Iterator, Mapping
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

import orjson

from isogloss.errors import InputError
from isogloss.files import Source
from isogloss.schemas.resources import Naming, Resource
from isogloss.scratch import scratch_folder
from isogloss.store import ids
from isogloss.store.catalog import RESULT, Catalog, Record, require_free
from isogloss.store.objects import Store
from isogloss.store.packing import Packed, own_files, pack, read_json, read_record, reading

_RECORD = "record.json"


def exported_kind(source: Source) -> str:
    """The kind of result that an exported file holds."""
    with reading(source.name, "an export"), zipfile.ZipFile(source.path) as archive:
        return str(orjson.loads(read_json(archive, _RECORD))["kind"])


def export_result(
    store: Store, record: Record, target: Path, replaced: Mapping[str, Iterator[bytes]]
) -> None:
    digests: dict[str, str] = {}
    with (
        Catalog(store).folder(record) as folder,
        zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        for path in sorted(filter(Path.is_file, folder.rglob("*"))):
            with path.open("rb") as file:
                name = path.relative_to(folder).as_posix()
                chunks = replaced.get(name) or iter(partial(file.read, 1 << 20), b"")
                list(pack(archive, name, chunks, digests))
        identity = record.model_dump(exclude={"folder", "uploads", "origin", "left_over"})
        archive.writestr(_RECORD, Packed(**identity, folder=None, files=digests).model_dump_json())


def import_result(
    store: Store,
    schema: type[Resource],
    source: Source,
    name: str | None,
    verify: Callable[[Path], object] | None,
    upload: str | None = None,
) -> Record:
    """Store an exported result as a new version, if it is whole and `verify` can open it."""
    identifier = ids.new_id()
    with scratch_folder() as folder:
        with reading(source.name, "an export"), zipfile.ZipFile(source.path) as archive:
            old = read_record(archive, _RECORD, source.name)
            if old.kind != schema.kind:
                detail = f"{source.name} holds one of the {old.kind}, not a {schema.noun}."
                raise InputError("wrong_kind", detail)
            record = Record(
                format=old.format,
                kind=schema.kind,
                id=identifier,
                name=Naming(name=name or old.name).name,
                created=datetime.now(UTC),
                folder=f"artifacts/{identifier}/0/0",
                uploads=[upload] if upload else [],
            )
            require_free(schema, record.name)
            archive.extractall(folder, own_files(archive, old, "", source.name))
            result = orjson.loads((folder / RESULT).read_bytes())
            schema.model_validate(result | record.brief().model_dump())
            if verify:
                verify(folder)
        store.write_folder(str(record.folder), folder)
    Catalog(store).publish(record)
    return record
