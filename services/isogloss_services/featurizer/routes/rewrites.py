"""Rewriting standard text with the features of a variety."""

from functools import partial
from typing import get_args

from fastapi.responses import StreamingResponse

from isogloss import limits, rewriting
from isogloss.schemas.audits.rewrite_requests import RewriteTableRequest
from isogloss.schemas.base import narrowed
from isogloss.schemas.tables import RowFormat
from isogloss.schemas.text.rewrites import (
    RewriteOptions,
    RewriteRequest,
    Rewrites,
    RewriteVarieties,
)
from isogloss_services.kit.downloads import download_written, file_route
from isogloss_services.kit.http.routing import CurrentRuntime, needs, new_router
from isogloss_services.kit.http.weight import Weight

router = new_router("rewrites")


@router.post("", openapi_extra=needs("predict"))
@Weight(over=4096)
def rewrite(request: RewriteRequest) -> Rewrites:
    """Give texts the features of varieties. The result is synthetic, and not how anyone speaks."""
    return Rewrites(rewrites=rewriting.rewrite(request.inputs, request, request.spans))


@router.post("/table", **file_route(*get_args(RowFormat)), openapi_extra=needs("read"))
def rewrite_table(
    request: RewriteTableRequest, runtime: CurrentRuntime, format: RowFormat = "csv"
) -> StreamingResponse:
    """Each row of a file and its synthetic rewrites, as a table for an audit."""
    size, remedy = runtime.uploads.get(request.upload).size, "Use the command or the client."
    limits.check(size, limits.REQUEST_BYTES, "bytes to rewrite in one request", remedy)
    with runtime.uploads.source(request.upload) as source:
        options = narrowed(request, RewriteOptions)
        write = partial(rewriting.write_rewritten, source, options, request.reading)
        return download_written(f"rewrites.{format}", write)


@router.get("/varieties", openapi_extra=needs("predict"))
def list_varieties() -> RewriteVarieties:
    """The varieties that have rules, with each rule's example and how often it applies."""
    return rewriting.list_varieties()
