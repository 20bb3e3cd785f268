"""The OpenAPI document of a set of routes."""

from importlib.metadata import version
from typing import Any

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi

from isogloss.schemas.operations import Problem
from isogloss_services.kit.http import problems

_PROBLEM = {problems.MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
_FAILURES = {
    "4XX": {"description": "The request cannot be met as it is.", "content": _PROBLEM},
    "5XX": {"description": "A service is down or overloaded, or at fault.", "content": _PROBLEM},
}
_LOCATION = {"Location": {"description": "The operation's URL.", "schema": {"type": "string"}}}


def describe_api(app: FastAPI, title: str) -> dict[str, Any]:
    """FastAPI's document, with our errors and keys in place of its defaults."""
    document = get_openapi(
        title=title,
        version=version("isogloss"),
        summary="Measure how language varies by place.",
        routes=app.routes,
        separate_input_output_schemas=False,
    )
    components = document.setdefault("components", {})
    schemas = components.setdefault("schemas", {})
    schemas["Problem"] = Problem.model_json_schema()
    for unused in ("HTTPValidationError", "ValidationError"):
        schemas.pop(unused, None)
    components["securitySchemes"] = {"key": {"type": "http", "scheme": "bearer"}}
    for path, operations in document["paths"].items():
        for operation in operations.values():
            responses = operation["responses"]
            responses.pop("422", None)
            responses |= _FAILURES
            if "202" in responses:
                responses["202"]["headers"] = _LOCATION
            if path.startswith("/health/"):
                del operation["x-scope"]
            else:
                operation["security"] = [{"key": []}]
    return document
