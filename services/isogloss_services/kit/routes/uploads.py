"""Receiving files."""

from typing import Annotated

from fastapi import Query, Request

from isogloss import limits, tables
from isogloss.schemas.refusals import shaped
from isogloss.schemas.resources import Exported, Page, Upload
from isogloss.schemas.tables import TableOptions, TablePreview, TableProfile
from isogloss.store.archives import exported_kind
from isogloss.tables.profiles import profile
from isogloss_services.kit.http.routing import After, CurrentRuntime, Limit, limited, new_router

router = new_router("uploads")

Filename = Annotated[
    str,
    Query(
        pattern=shaped(r"^[^\x00-\x1f]+$", "a name with no control characters"),
        max_length=1000,
        description="Its ending tells the format. Start it with the folder, as in `GB/one.txt`, "
        "where that is the variety.",
        examples=["news.csv"],
    ),
]
_BINARY = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
FILE_BODY = {"requestBody": {"content": _BINARY}}


@router.post("", status_code=201, openapi_extra=FILE_BODY)
async def upload_file(filename: Filename, request: Request, runtime: CurrentRuntime) -> Upload:
    """Store the request's body as a file, and give its id to a job. Unused uploads expire."""
    return await runtime.uploads.receive(filename, limited(request, limits.UPLOAD_BYTES))


@router.get("")
def list_uploads(runtime: CurrentRuntime, limit: Limit = 100, after: After = None) -> Page[Upload]:
    return runtime.uploads.page(limit, after)


@router.get("/{id}")
def get_upload(id: str, runtime: CurrentRuntime) -> Upload:
    return runtime.uploads.get(id)


@router.post("/{id}/preview")
def preview_upload(id: str, options: TableOptions, runtime: CurrentRuntime) -> TablePreview:
    """Show how a table's columns and first rows are read with these options."""
    with runtime.uploads.source(id) as source, tables.open_table(source, options) as table:
        return table.preview()


@router.post("/{id}/profile")
def profile_upload(id: str, options: TableOptions, runtime: CurrentRuntime) -> TableProfile:
    """Count a table's rows, and the values of each column that has few, such as labels."""
    with runtime.uploads.source(id) as source, tables.open_table(source, options) as table:
        return profile(table)


@router.get("/{id}/exported")
def get_exported_kind(id: str, runtime: CurrentRuntime) -> Exported:
    """The kind of result in an exported file, which says where to import it."""
    with runtime.uploads.source(id) as source:
        return Exported(kind=exported_kind(source))


@router.delete("/{id}", status_code=204)
def delete_upload(id: str, runtime: CurrentRuntime) -> None:
    runtime.uploads.delete(runtime.uploads.get(id).id)
