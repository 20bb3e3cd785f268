"""Everything stored, as one file."""

from fastapi.responses import StreamingResponse

from isogloss.schemas.backups import Restored, RestoreRequest
from isogloss.store import backups
from isogloss_services.kit.downloads import download, file_route
from isogloss_services.kit.http.routing import CurrentRuntime, needs, new_router

router = new_router("backup")


@router.get("", openapi_extra=needs("admin"), **file_route("zip"))
def back_up(runtime: CurrentRuntime) -> StreamingResponse:
    """Every result and key. Jobs may go on meanwhile: each result is whole, or absent."""
    return download("isogloss-backup.zip", backups.back_up(runtime.store))


@router.post("/restore", openapi_extra=needs("admin"))
def restore(request: RestoreRequest, runtime: CurrentRuntime) -> Restored:
    """Add what a backup holds, with its ids. Nothing that is stored is changed or deleted."""
    with runtime.uploads.source(request.upload) as source:
        return backups.restore(runtime.store, source)
