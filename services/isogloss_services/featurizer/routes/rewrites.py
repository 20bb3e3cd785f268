"""Rewriting standard text with the features of a variety."""

from isogloss import rewriting
from isogloss.schemas.text.rewrites import RewriteRequest, Rewrites, RewriteVarieties
from isogloss_services.kit.http.routing import needs, new_router

router = new_router("rewrites")


@router.post("", openapi_extra=needs("predict"))
def rewrite(request: RewriteRequest) -> Rewrites:
    """Give texts the features of varieties. The result is synthetic, and not how anyone speaks."""
    return Rewrites(rewrites=rewriting.rewrite(request.inputs, request, request.spans))


@router.get("/varieties", openapi_extra=needs("predict"))
def list_varieties() -> RewriteVarieties:
    """The varieties that have rules, with each rule's example and how often it applies."""
    return rewriting.list_varieties()
