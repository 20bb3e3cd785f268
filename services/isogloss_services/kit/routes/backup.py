"""Everything stored, as one file."""

from typing import Annotated

from fastapi import Depends, Header, Query, Request
from fastapi.responses import StreamingResponse

from isogloss.schemas.backups import Restored, RestoreRequest
from isogloss.schemas.resources import Upload
from isogloss.schemas.workspaces import HEADER, Workspace
from isogloss.store import backups
from isogloss_services.kit.downloads import download, file_route
from isogloss_services.kit.http.routing import CurrentRuntime, needs, new_router
from isogloss_services.kit.routes.uploads import FILE_BODY, Filename

router = new_router("backup")


def _chosen(
    workspace: Annotated[
        Workspace | None, Query(description="Cover this one, and not all.")
    ] = None,
    acting_in: Annotated[str | None, Header(alias=HEADER, include_in_schema=False)] = None,
) -> str | None:
    return workspace or acting_in or None


Chosen = Annotated[str | None, Depends(_chosen)]


@router.get("", openapi_extra=needs("admin"), **file_route("zip"))
def back_up(runtime: CurrentRuntime, workspace: Chosen) -> StreamingResponse:
    """Every result and key. Jobs may go on meanwhile: each result is whole, or absent."""
    return download("isogloss-backup.zip", backups.back_up(runtime.store, workspace))


@router.post("/upload", status_code=201, openapi_extra=needs("admin") | FILE_BODY)
async def upload_backup(filename: Filename, request: Request, runtime: CurrentRuntime) -> Upload:
    """As `POST /v1/uploads`, with no limit on its size."""
    declared = request.headers.get("content-length", "")
    expected = int(declared) if declared.isdigit() else 0
    return await runtime.uploads.receive(filename, request.stream(), expected)


@router.post("/restore", openapi_extra=needs("admin"))
def restore(request: RestoreRequest, runtime: CurrentRuntime, workspace: Chosen) -> Restored:
    """Add what a backup holds, with its ids. Nothing that is stored is changed or deleted."""
    upload = runtime.uploads.get(request.upload)
    with runtime.uploads.open(upload) as file:
        return backups.restore(runtime.store, file, upload.filename, workspace, keys=request.keys)
