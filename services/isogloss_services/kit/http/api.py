"""The API as an ASGI app, before anything that a network needs is put round it."""

import warnings
from collections.abc import Iterable

from fastapi import FastAPI
from fastapi.routing import APIRoute
from pydantic.warnings import UnsupportedFieldAttributeWarning

from isogloss_services.kit import discovery
from isogloss_services.kit.http import problems
from isogloss_services.kit.runtime import Runtime


def _operation_id(route: APIRoute) -> str:
    return "_".join([*map(str, route.tags[:1]), route.name]).replace("-", "_")


def create_api(runtime: Runtime, prefixes: Iterable[str]) -> FastAPI:
    """An app with the routes of these prefixes."""
    # FastAPI silences this as it declares a body, but our schemas are built later, on first use.
    warnings.filterwarnings("ignore", "The '.*alias' attribute", UnsupportedFieldAttributeWarning)
    app = FastAPI(
        title="isogloss",
        openapi_url=None,  # and so no docs pages, which would load scripts from elsewhere
        telemetry={"tracing": False, "metrics": False, "logs": False},
        redirect_slashes=False,
        separate_input_output_schemas=False,
        generate_unique_id_function=_operation_id,
    )
    app.state.runtime = runtime
    problems.install(app)
    for prefix in prefixes:
        if service := discovery.owner(prefix):
            app.include_router(discovery.route_module(service, prefix).router)
    return app
