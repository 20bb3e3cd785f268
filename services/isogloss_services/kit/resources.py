"""The routes that every kind of stored result has."""

from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote

from fastapi import APIRouter
from fastapi.responses import StreamingResponse

from isogloss.schemas.resources import ImportRequest, Page, Resource
from isogloss.store import archives
from isogloss_services.kit.routing import After, CurrentRuntime, Limit, new_router


def file_route(*media_types: str) -> dict[str, Any]:
    """The options of a route that answers with a file: `@router.get(path, **file_route(...))`."""
    content = {media: {"schema": {"type": "string", "format": "binary"}} for media in media_types}
    return {"response_class": StreamingResponse, "responses": {200: {"content": content}}}


def download(chunks: Iterator[bytes], filename: str, media_type: str) -> StreamingResponse:
    """Answer with a file to save. A failure before its first chunk is reported as a problem."""
    first = next(chunks, b"")
    disposition = f"attachment; filename*=UTF-8''{quote(filename, safe='')}"
    return StreamingResponse(
        chain([first], chunks), headers={"Content-Disposition": disposition}, media_type=media_type
    )


def written(filename: str, write: Callable[[Path], object]) -> Iterator[bytes]:
    """The chunks of a temporary file that `write` makes, for `download`."""
    with TemporaryDirectory(prefix="isogloss-") as scratch:
        path = Path(scratch, "file" + "".join(Path(filename).suffixes[-2:]))
        write(path)
        with path.open("rb") as file:
            yield from iter(lambda: file.read(1 << 20), b"")


def resource_router(
    schema: type[Resource], *, verify: Callable[[Path], object] | None = None
) -> APIRouter:
    """A router that lists, gets, deletes, exports and imports. Its owner adds the rest.

    `verify` opens an imported folder, and raises if it is not whole.
    """
    router, noun = new_router(schema.kind), schema.noun

    @router.get("", summary=f"List every {noun}")
    def list_all(
        runtime: CurrentRuntime, limit: Limit = 100, after: After = None
    ) -> Page[Resource]:
        return runtime.catalog.page(schema, limit, after)

    @router.post("/import", status_code=201, response_model=schema, summary=f"Import one {noun}")
    def import_one(request: ImportRequest, runtime: CurrentRuntime) -> Resource:
        """Store what an upload of an exported file holds."""
        with runtime.uploads.source(request.upload) as source:
            record = archives.import_result(runtime.store, schema, source, request.name, verify)
        return runtime.catalog.get(schema, record.id)

    @router.get("/{name}", response_model=schema, summary=f"Get one {noun}")
    def get_one(name: str, runtime: CurrentRuntime) -> Resource:
        """A name means its newest version. An id works wherever a name does."""
        return runtime.catalog.get(schema, name)

    @router.delete("/{name}", status_code=204, summary=f"Delete one {noun}")
    def delete_one(name: str, runtime: CurrentRuntime) -> None:
        """An id deletes one version, and a name all of its versions."""
        runtime.catalog.delete(schema, name)

    @router.get("/{name}/export", summary=f"Export one {noun}", **file_route("application/zip"))
    def export_one(name: str, runtime: CurrentRuntime) -> StreamingResponse:
        record = runtime.catalog.find(schema, name)
        chunks = written("export.zip", lambda to: archives.export_result(runtime.store, record, to))
        return download(chunks, f"{record.name or record.id}.zip", "application/zip")

    return router
