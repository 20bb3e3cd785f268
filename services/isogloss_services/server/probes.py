"""The routes that an orchestrator and Prometheus call."""

from typing import Literal

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from isogloss.errors import UnavailableError
from isogloss.schemas.base import Schema
from isogloss_services.kit.http.routing import GuardedRoute

router = APIRouter(tags=["health"], route_class=GuardedRoute)


class Health(Schema):
    status: Literal["ok"] = "ok"


@router.get("/health/live")
async def live() -> Health:
    """The process answers."""
    return Health()


@router.get("/health/ready")
async def ready(request: Request) -> Health:
    """The routes are loaded, the kernels are compiled and the store has been opened.

    A later outage of Redis or the store leaves a replica ready, since it can still predict.
    """
    if request.app.state.runtime.is_compiling():
        raise UnavailableError(
            "compiling", "The server is compiling its kernels. Try again shortly."
        )
    return Health()


@router.get("/metrics", response_class=PlainTextResponse)
def metrics() -> Response:
    """Counts and timings in Prometheus's text format."""
    return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)
