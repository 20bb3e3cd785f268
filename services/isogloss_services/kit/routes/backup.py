"""Everything stored, as one file."""

from typing import Annotated

from fastapi import Depends, Header, Query
from fastapi.responses import StreamingResponse

from isogloss.schemas.backups import Restored, RestoreRequest
from isogloss.schemas.workspaces import HEADER, Workspace
from isogloss.store import backups
from isogloss_services.kit.downloads import download, file_route
from isogloss_services.kit.http.routing import CurrentRuntime, needs, new_router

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


@router.post("/restore", openapi_extra=needs("admin"))
def restore(request: RestoreRequest, runtime: CurrentRuntime, workspace: Chosen) -> Restored:
    """Add what a backup holds, with its ids. Nothing that is stored is changed or deleted."""
    with runtime.uploads.source(request.upload) as source:
        return backups.restore(runtime.store, source, workspace, keys=request.keys)
