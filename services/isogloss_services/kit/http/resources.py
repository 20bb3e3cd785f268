"""The routes that every kind of stored result has."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import StreamingResponse

from isogloss.errors import NotFoundError
from isogloss.schemas.deletion import DeleteOptions, Deletion
from isogloss.schemas.resources import ImportRequest, Listed, Origin, Page, Resource
from isogloss.store import archives, deletion
from isogloss.store.catalog import Record
from isogloss_services.kit.downloads import download_written, file_route
from isogloss_services.kit.http.routing import After, CurrentRuntime, Limit, new_router
from isogloss_services.kit.http.weight import light
from isogloss_services.kit.runtime import Runtime


def resource_router(
    schema: type[Resource],
    *,
    verify: Callable[[Path], object] | None = None,
    completed: Callable[[Runtime, Record], Mapping[str, Iterator[bytes]]] | None = None,
) -> APIRouter:
    """A router that lists, gets, deletes, exports and imports. Its owner adds the rest.

    `verify` opens an imported folder, and raises if it is not whole. `completed` gives any
    files that an export needs in place of the stored ones, so that it stands alone.
    """
    router, noun = new_router(schema.kind), schema.noun

    @router.get("", summary=f"List every {noun}")
    def list_all(runtime: CurrentRuntime, limit: Limit = 100, after: After = None) -> Page[Listed]:
        return runtime.catalog.page(schema, limit, after)

    @router.post("/import", status_code=201, response_model=schema, summary=f"Import one {noun}")
    def import_one(request: ImportRequest, runtime: CurrentRuntime) -> Resource:
        """Store what an upload of an exported file holds."""
        with runtime.uploads.source(request.upload) as source:
            record = archives.import_result(
                runtime.store, schema, source, request.name, verify, request.upload
            )
        return runtime.catalog.get(schema, record.id)

    @router.get("/{name}", response_model=schema, summary=f"Get one {noun}")
    def get_one(name: str, runtime: CurrentRuntime) -> Resource:
        """A name means its newest version. An id works wherever a name does."""
        return runtime.catalog.get(schema, name)

    @router.delete("/{name}", summary=f"Delete one {noun}")
    def delete_one(
        name: str, runtime: CurrentRuntime, options: Annotated[DeleteOptions, Query()]
    ) -> Deletion:
        """An id deletes one version, and a name all of them. Text that only they need goes too."""
        return deletion.delete(runtime.store, runtime.ledger, schema, name, **dict(options))

    @router.get("/{name}/origin", summary=f"Get the request that made one {noun}")
    @light
    def get_origin(name: str, runtime: CurrentRuntime) -> Origin:
        """Send it again, with other settings, while its uploads have not expired."""
        if origin := runtime.catalog.find(schema, name).origin:
            return origin
        raise NotFoundError(
            "unknown_origin",
            f"It is not known how this {noun} was asked for. It was imported, made by an earlier "
            "release, or stored on the way to another result.",
        )

    @router.get("/{name}/export", summary=f"Export one {noun}", **file_route("zip"))
    def export_one(name: str, runtime: CurrentRuntime) -> StreamingResponse:
        record = runtime.catalog.find(schema, name)
        replaced = completed(runtime, record) if completed else {}
        write = partial(archives.export_result, runtime.store, record, replaced=replaced)
        return download_written(f"{record.name or record.id}.zip", write)

    return router
