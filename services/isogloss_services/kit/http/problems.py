"""Every failure of a request, as RFC 9457 problem details."""

import logging
from collections.abc import Mapping
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from isogloss.client.http import request_id
from isogloss.errors import IsoglossError
from isogloss.schemas.operations import Problem
from isogloss.schemas.refusals import describe

MEDIA_TYPE = "application/problem+json"

_HEADERS = {
    401: {"WWW-Authenticate": "Bearer"},
    429: {"Retry-After": "1"},
    503: {"Retry-After": "1"},
}


def respond(problem: Problem, headers: Mapping[str, str] | None = None) -> Response:
    headers = {**_HEADERS.get(problem.status, {}), **(headers or {})}
    return Response(problem.model_dump_json(), problem.status, headers, MEDIA_TYPE)


async def _handle(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        found = [each | {"loc": each["loc"][1:]} for each in error.errors()]  # after "body"
        return respond(Problem.of(422, "invalid_request", describe(found)))
    if isinstance(error, HTTPException):
        code = HTTPStatus(error.status_code).name.lower()
        detail = f"{error.detail}: {request.method} {request.url.path}"
        return respond(Problem.of(error.status_code, code, detail), error.headers)
    return respond(of(error))


def unexpected() -> Problem:
    detail = f"A fault in isogloss. The log has more under the request id {request_id.get()}."
    return Problem.of(500, "internal_error", detail)


def of(error: Exception) -> Problem:
    """The problem that an exception is, while it is being handled. A fault is logged."""
    if isinstance(error, IsoglossError):
        return Problem.from_error(error)
    if isinstance(error, ClientDisconnect):
        return Problem.of(400, "request_cut_short", "The request ended before its body did.")
    logging.getLogger(__name__).exception("The request failed")
    return unexpected()


def install(app: FastAPI) -> None:
    # Starlette raises the exception again after this answer, for the server to log.
    app.add_exception_handler(Exception, lambda *_: respond(unexpected()))
    for kind in (IsoglossError, RequestValidationError, HTTPException, ClientDisconnect):
        app.add_exception_handler(kind, _handle)
