"""Deletes a result, with the text that only it needed.

A result refers to another by having its id anywhere in what the API returns for it, so a new kind
of result declares nothing.
"""

import re
from collections.abc import Iterator
from contextlib import suppress

from isogloss.errors import ConflictError, NotFoundError, listed
from isogloss.schemas.deletion import Deletion, Item, Kept
from isogloss.schemas.resources import Resource
from isogloss.scratch import clear_abandoned
from isogloss.store import ids
from isogloss.store.catalog import RESULT, Catalog, Record
from isogloss.store.ledger import Ledger, Spec
from isogloss.store.objects import Store
from isogloss.store.uploads import Uploads

_ID = re.compile(rb'"([0-9a-f]{24}(?:-[0-9]{1,6})?)"')

_READ_AGAIN = {"corpora"}
"""The kinds that results go on reading. Of any other, a result has a copy of what it needs."""


def delete(
    store: Store,
    ledger: Ledger,
    schema: type[Resource],
    reference: str,
    *,
    force: bool = False,
    keep_uploads: bool = False,
) -> Deletion:
    """Delete the version with this id, or every version with this name.

    What another result or an unfinished job needs is refused, unless by `force`.
    """
    catalog, uploads = Catalog(store), Uploads(store)
    doomed = catalog.versions(schema, reference)
    if doomed[0].folder is None:
        detail = f"The {schema.noun} {reference!r} comes with isogloss, and stays."
        raise ConflictError("read_only", detail)
    links = _Links(store, ledger, doomed)
    users = dict.fromkeys(user for record in doomed for user in links.users(record.id))
    needy = [user for user in users if schema.kind in _READ_AGAIN or user.kind == "operations"]
    if needy and not force:
        raise ConflictError(
            "in_use",
            f"The {schema.noun} {reference!r} is needed by {listed(list(map(str, needy)))}. "
            "Delete those first, or set `force` to leave them without it.",
        )
    kept = [Kept(**dict(user), reason="made_from_it") for user in users]
    for record in links.sources():
        by_product = _is_by_product(record, doomed)
        if others := links.users(record.id):
            kept.append(Kept(**dict(_item(record)), reason="needed", needed_by=others))
            if by_product:
                catalog.amend(record.model_copy(update={"left_over": True}))
        elif by_product:
            doomed.append(record)
        else:
            kept.append(Kept(**dict(_item(record)), reason="stored_separately"))
    files = []
    for file in links.uploads(doomed):
        if not ids.is_id(file.id):
            kept.append(Kept(**dict(file), reason="in_inbox"))
        elif others := links.readers(file.id, doomed):
            kept.append(Kept(**dict(file), reason="needed", needed_by=others))
        elif keep_uploads:
            kept.append(Kept(**dict(file), reason="stored_separately"))
        else:
            files.append(file)
    # What was asked for goes last, so that a deletion that breaks off can be repeated.
    for file in files:
        uploads.delete(file.id)
    for record in reversed(doomed):
        catalog.remove(record)
    clear_abandoned()
    return Deletion(deleted=[*map(_item, doomed), *files], kept=kept)


def _is_by_product(record: Record, doomed: list[Record]) -> bool:
    """Whether a job stored it on the way to one of these, and gave it no name of its own."""
    job = _job(record)
    return record.left_over or any(
        job == main.id and record.name in (None, main.name) for main in doomed
    )


class _Links:
    """How the results that are to go are tied to the rest of their workspace."""

    def __init__(self, store: Store, ledger: Ledger, doomed: list[Record]) -> None:
        self._store, self._doomed = store, list(doomed)
        going = {record.id for record in doomed}
        self._others = [record for record in Catalog(store).records() if record.id not in going]
        specs = [store.load(f"jobs/{job}/spec", Spec) for job in ledger.open_jobs()]
        self._jobs = [s.id for s in specs if s and not s.incidental and not ledger.settle(s.id)]
        self._found: dict[str, set[str]] = {}

    def users(self, identifier: str) -> list[Item]:
        """The other results, and the unfinished jobs, that refer to this result."""
        later = [record for record in self._others if _job(record) >= identifier[:24]]
        users = [_item(record) for record in later if identifier in self._refers_to(record)]
        return users + self._jobs_with(identifier)

    def sources(self) -> list[Record]:
        """What the doomed results were made from or with, and may hold their text."""
        named = {identifier for record in self._doomed for identifier in self._refers_to(record)}
        going = {record.id for record in self._doomed}
        return [
            record
            for record in self._others
            if _job(record) in going
            or (record.id in named and (record.left_over or record.kind in _READ_AGAIN))
        ]

    def uploads(self, doomed: list[Record]) -> Iterator[Item]:
        """The files that these results were made from, and that are still there."""
        uploads = Uploads(self._store)
        for identifier in sorted({file for record in doomed for file in self._read_by(record)}):
            with suppress(NotFoundError):
                yield Item(kind="uploads", id=identifier, name=uploads.get(identifier).filename)

    def readers(self, upload: str, doomed: list[Record]) -> list[Item]:
        """The other results that were made from an upload, and the jobs yet to read it."""
        going = {_job(record) for record in doomed}
        later = [r for r in self._others if _job(r) > upload and _job(r) not in going]
        return [_item(r) for r in later if upload in self._read_by(r)] + self._jobs_with(upload)

    def _refers_to(self, record: Record) -> set[str]:
        return self._ids(f"{record.folder}/{RESULT}")

    def _read_by(self, record: Record) -> set[str]:
        """The first release recorded no uploads, but they are in the job's request."""
        return set(record.uploads) or self._ids(f"jobs/{_job(record)}/spec")

    def _jobs_with(self, identifier: str) -> list[Item]:
        jobs = [job for job in self._jobs if identifier in self._ids(f"jobs/{job}/spec")]
        return [Item(kind="operations", id=job, name=None) for job in jobs]

    def _ids(self, key: str) -> set[str]:
        if key not in self._found:
            self._found[key] = set(map(bytes.decode, _ID.findall(self._store.read(key) or b"")))
        return self._found[key]


def _job(record: Record) -> str:
    return record.id.partition("-")[0]


def _item(record: Record) -> Item:
    return Item(kind=record.kind, id=record.id, name=record.name)
