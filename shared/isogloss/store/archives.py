"""One result as one zip file, to move it between stores."""

import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import orjson

from isogloss import limits
from isogloss.errors import InputError
from isogloss.files import Source
from isogloss.formats import require_format
from isogloss.schemas.resources import Naming, Resource
from isogloss.store import ids
from isogloss.store.catalog import RESULT, Catalog, Record
from isogloss.store.objects import Store

_RECORD = "record.json"

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, LookupError, TypeError, ValueError)


@contextmanager
def reading(source: Source, what: str) -> Iterator[None]:
    """Report whatever a damaged or foreign archive raises as one error."""
    try:
        yield
    except _DAMAGE as error:
        detail = f"{source.name} is damaged, or is not {what} that isogloss wrote."
        raise InputError("bad_archive", detail) from error


def exported_kind(source: Source) -> str:
    """The kind of result that an exported file holds."""
    with (
        reading(source, "an export"),
        zipfile.ZipFile(source.path) as archive,
        archive.open(_RECORD) as record,
    ):
        return str(orjson.loads(record.read(1 << 20))["kind"])


def export_result(store: Store, record: Record, target: Path) -> None:
    with (
        Catalog(store).folder(record) as folder,
        zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        archive.writestr(_RECORD, record.model_copy(update={"folder": None}).model_dump_json())
        for path in sorted(folder.rglob("*")):
            if path.is_file():
                archive.write(path, path.relative_to(folder))


def import_result(
    store: Store,
    schema: type[Resource],
    source: Source,
    name: str | None,
    verify: Callable[[Path], object] | None,
) -> Record:
    """Store an exported result as a new version, if `verify` can open its folder."""
    identifier = ids.new_id()
    with TemporaryDirectory(prefix="isogloss-", ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        with reading(source, "an export"):
            old = _unpack(source, schema, folder)
            record = Record(
                kind=schema.kind,
                id=identifier,
                name=Naming(name=name or old.name).name,
                created=datetime.now(UTC),
                folder=f"artifacts/{identifier}/0/0",
            )
            result = orjson.loads((folder / RESULT).read_bytes())
            schema.model_validate(result | record.brief().model_dump())
            if verify:
                verify(folder)
        store.write_folder(str(record.folder), folder)
    Catalog(store).publish(record)
    return record


def extract(archive: zipfile.ZipFile, name: str, folder: Path) -> None:
    """Unpack within the size limit. `zipfile` keeps members inside the folder and their size."""
    size = sum(member.file_size for member in archive.infolist())
    limits.check(size, limits.DECOMPRESSED_BYTES, f"bytes in {name}", "Check the file.")
    archive.extractall(folder)


def _unpack(source: Source, schema: type[Resource], folder: Path) -> Record:
    with zipfile.ZipFile(source.path) as archive:
        extract(archive, source.name, folder)
    fields = orjson.loads((folder / _RECORD).read_bytes())
    (folder / _RECORD).unlink()
    require_format(fields["format"], source.name)
    record = Record.model_validate(fields)
    if record.kind != schema.kind:
        raise InputError(
            "wrong_kind", f"{source.name} holds one of the {record.kind}, not a {schema.noun}."
        )
    return record
