"""Stored results: immutable folders, found by id or by name."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import TypeVar

import orjson
from pydantic import BaseModel

from isogloss.errors import InputError, NotFoundError
from isogloss.formats import FORMAT, format_of, require_format
from isogloss.schemas.operations import Link
from isogloss.schemas.resources import AUTO, Listed, Origin, Page, Resource
from isogloss.store import ids
from isogloss.store.objects import Store

RESULT = "result.json"
"""The file in a result's folder that holds what the API returns for it."""

_BUNDLED = Path(__file__).parents[1] / "bundled"
"""Results that come with the package, as `KIND/NAME/`. One that the first release let a
user store under such a name comes first."""

_Stored = TypeVar("_Stored", bound=Resource)
_Loaded = TypeVar("_Loaded")
_Result = TypeVar("_Result", bound=BaseModel)


class Record(BaseModel):
    """A result's identity, and where its files are."""

    format: int = FORMAT
    kind: str
    id: str
    name: str | None
    created: datetime
    folder: str | None
    """The prefix of its files in the store, or None if it comes with the package."""
    uploads: list[str] = []
    """The files that it was made from."""
    origin: Origin | None = None
    """How it was asked for, if it is a job's main result."""
    left_over: bool = False
    """Whether it was stored for a result that is deleted, and stays only while others need it."""

    def link(self) -> Link:
        return Link(kind=self.kind, id=self.id, name=self.name, url=f"/v1/{self.kind}/{self.id}")

    def brief(self) -> Resource:
        return Resource(id=self.id, name=self.name, created=self.created)

    def listed(self) -> Listed:
        return Listed(**dict(self.brief()), files=self.origin.files if self.origin else [])


class Catalog:
    """Finds, reads, publishes and deletes results of every kind."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.workspace = store.workspace

    def publish(self, record: Record) -> None:
        """Make a result visible, once its files are stored. Repeating this is harmless."""
        self._store.create(f"results/{record.kind}/{record.id}", record)
        if record.name is not None:
            self._store.create(f"{_versions(record.kind, record.name)}/{record.id}")

    def resolve(self, schema: type[Resource], reference: str) -> str:
        """The id that a reference means now. It is cheaper than `find`, for callers that cache."""
        starter = _starter(schema.kind, reference)
        if not ids.is_id(reference) and not (starter and starter.id == reference):
            if versions := self._store.names(_versions(schema.kind, reference)):
                return versions[-1]
            if starter:
                return starter.id
        return self.find(schema, reference).id

    def find(self, schema: type[Resource], reference: str) -> Record:
        """The result with this id, or else the newest with this name."""
        kind, starter = schema.kind, _starter(schema.kind, reference)
        if starter and starter.id == reference:  # which needs no store
            return starter
        record = self._record(kind, reference) if ids.is_id(reference) else None
        record = record or next(self._named(kind, reference), None)
        record = record or starter
        if record is None:
            raise _unknown(schema, reference)
        return record

    def get(self, schema: type[_Stored], reference: str) -> _Stored:
        record = self.find(schema, reference)
        result = orjson.loads(b"".join(self.stream(record, RESULT)))
        return schema.model_validate(result | record.brief().model_dump())

    def load(
        self, schema: type[Resource], reference: str, loader: Callable[[Path], _Loaded]
    ) -> _Loaded:
        """A library object from a result's folder: `load(StoredModel, "news", Model.load)`."""
        with self.folder(self.find(schema, reference)) as folder:
            return loader(folder)

    @contextmanager
    def folder(self, record: Record) -> Iterator[Path]:
        if record.folder is None:
            yield _BUNDLED / record.kind / str(record.name)
        else:
            with self._store.folder(record.folder) as folder:
                yield folder

    def stream(self, record: Record, filename: str) -> Iterator[bytes]:
        """One of a result's files, in chunks."""
        if record.folder is None:
            with self.folder(record) as folder:
                yield (folder / filename).read_bytes()
        else:
            yield from self._store.stream(f"{record.folder}/{filename}")

    def page(self, schema: type[Resource], limit: int, after: str | None) -> Page[Listed]:
        """Results of one kind, newest first. Those that come with the package end the last page."""
        chosen, cursor = ids.page(self._store.names(f"results/{schema.kind}"), limit, after)
        records = [self._record(schema.kind, identifier) for identifier in chosen]
        records += [] if cursor else _bundled(schema.kind)
        return Page[Listed](items=[r.listed() for r in records if r], next=cursor)

    def records(self) -> Iterator[Record]:
        """Every stored result, of every kind."""
        for key in self._store.names("results"):
            kind, _, identifier = key.partition("/")
            if ids.is_id(identifier) and (record := self._record(kind, identifier)):
                yield record

    def versions(self, schema: type[Resource], reference: str) -> list[Record]:
        """The version with this id, or every version with this name, newest first."""
        newest = self.find(schema, reference)
        alone = newest.id == reference or newest.folder is None
        return [newest] if alone else list(self._named(schema.kind, reference))

    def amend(self, record: Record) -> None:
        self._store.write(f"results/{record.kind}/{record.id}", record)

    def remove(self, record: Record) -> None:
        """Delete one result and no more. `deletion.delete` also sees to what it was made from."""
        if record.name is not None:
            self._store.delete(f"{_versions(record.kind, record.name)}/{record.id}")
        self._store.delete(f"results/{record.kind}/{record.id}")
        self._store.delete_folder(str(record.folder))
        self._store.delete_folder(f"kept/{record.id}")

    def size(self, record: Record) -> int:
        """The bytes of a result's files in the store."""
        return sum(file.size for file in self._store.entries(record.folder)) if record.folder else 0

    def _record(self, kind: str, identifier: str) -> Record | None:
        record = self._store.load(f"results/{kind}/{identifier}", Record)
        if record:
            require_format(record.format, f"{kind}/{identifier}", format_of(kind))
        return record

    def _named(self, kind: str, name: str) -> Iterator[Record]:
        for identifier in reversed(self._store.names(_versions(kind, name))):
            if record := self._record(kind, identifier):
                yield record


def read_result(folder: Path, schema: type[_Result]) -> _Result:
    """The result in a stored folder, without its id, name and date."""
    return schema.model_validate_json((folder / RESULT).read_bytes())


def require_free(schema: type[Resource], name: str | None) -> None:
    """Refuse a name for a new result that every caller already knows as something else."""
    if name and ((schema.kind, name) == ("models", AUTO) or _starter(schema.kind, name)):
        raise InputError(
            "reserved_name",
            f"{name!r} stands for a starter {schema.noun}, which yours would replace for every "
            f"caller. Set `name` to another, such as {f'my-{name}'!r}.",
        )


def _versions(kind: str, name: str) -> str:
    return f"names/{kind}/{ids.digest(name)}"


def _unknown(schema: type[Resource], reference: str) -> NotFoundError:
    kind, cause = schema.kind, f"There is no {schema.noun} {reference!r}."
    if (kind, reference) == ("models", AUTO):
        cause = "'auto' only picks a model to predict with. Name one model here, such as 'en'."
    return NotFoundError(
        f"unknown_{schema.noun.replace(' ', '_')}",
        f"{cause} List them to see what there is (`GET /v1/{kind}`).",
    )


def _starter(kind: str, reference: str) -> Record | None:
    return next((r for r in _bundled(kind) if reference in (r.id, r.name)), None)


@cache
def _bundled(kind: str) -> list[Record]:
    return [
        Record(
            format=format_of(kind),
            kind=kind,
            id=f"starter-{result.parent.name}",
            name=result.parent.name,
            created=datetime.fromtimestamp(result.stat().st_mtime, UTC),
            folder=None,
        )
        for result in sorted((_BUNDLED / kind).glob(f"*/{RESULT}"))
    ]
