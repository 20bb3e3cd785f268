"""One service, or all of them, as an ASGI app."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from fastapi import FastAPI
from starlette.types import ASGIApp

from isogloss.errors import NotFoundError
from isogloss_services.kit import discovery
from isogloss_services.kit.http.api import create_api
from isogloss_services.kit.runtime import Runtime
from isogloss_services.server import probes
from isogloss_services.server.description import describe_api
from isogloss_services.server.shortcut import with_shortcut


def create_app(runtime: Runtime, services: Sequence[str]) -> ASGIApp:
    """The routes of these services, with their probes and descriptions."""
    app = _routes(runtime, services)

    @cache
    def document(*chosen: str) -> dict[str, Any]:
        title = f"isogloss {chosen[0]}" if len(chosen) == 1 else "isogloss"
        return describe_api(_routes(runtime, chosen), title)

    @app.get("/openapi.json", include_in_schema=False)
    def describe_all() -> dict[str, Any]:
        return document(*services)

    @app.get("/openapi/{service}.json", include_in_schema=False)
    def describe_one(service: str) -> dict[str, Any]:
        """Behind one address, this is how each service's own document is reached."""
        if service not in services:
            raise NotFoundError("unknown_service", "That service does not run here.")
        return document(service)

    if "web" in services:
        from isogloss_services.web.routes import router

        app.include_router(router)
    return with_shortcut(app) if "classifier" in services else app


def _routes(runtime: Runtime, services: Sequence[str]) -> FastAPI:
    owners = [service for service in discovery.SERVICES if service in services]
    if owners:
        owners.append("kit")
    prefixes = [prefix for owner in owners for prefix in discovery.prefixes(owner)]
    app = create_api(runtime, prefixes)
    app.include_router(probes.router)
    return app
