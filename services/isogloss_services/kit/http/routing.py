"""What route modules are made of."""

import re
from collections.abc import AsyncIterator, Callable, Coroutine
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.routing import APIRoute

from isogloss import limits
from isogloss.errors import ForbiddenError, OutOfMemoryError
from isogloss.schemas.keys import Key, Scope
from isogloss.schemas.workspaces import DEFAULT, HEADER
from isogloss.tables import parse_json
from isogloss_services.kit.http.weight import Weight, heavy, light
from isogloss_services.kit.runtime import Runtime

_JSON = b"content-type", b"application/json"
_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)

Handler = Callable[[Request], Coroutine[Any, Any, Response]]
Lane = Callable[[Request, Weight, AsyncIterator[bytes]], Coroutine[Any, Any, Response]]


def needs(scope: Scope) -> dict[str, Any]:
    """A route's `openapi_extra`, where its key needs another scope than the usual one.

    The usual one is `read` for GET, and `write` for any other method.
    """
    return {"x-scope": scope}


class GuardedRoute(APIRoute):
    """Checks the key's scope, and reads a JSON body within the limits, whatever its media type.

    On a server, it hands a heavy request to the lane that the server has put in the scope.
    """

    def get_route_handler(self) -> Handler:
        return self.guarded(super().get_route_handler())

    def guarded(self, handle: Handler) -> Handler:
        usual = needs("read" if self.methods == {"GET"} else "write")
        self.openapi_extra = usual | (self.openapi_extra or {})
        scope, has_body = self.openapi_extra["x-scope"], self.body_field is not None
        weight = self._weight(scope)

        async def guard(request: Request) -> Response:
            key: Key | None = request.scope.get("key")
            if key is not None and not key.allows(scope):
                raise ForbiddenError("scope_needed", f"This needs a key with the scope `{scope}`.")
            lane: Lane | None = request.scope.get("heavy")
            body = bytearray()
            chunks = limited(request, limits.REQUEST_BYTES) if has_body else None
            if chunks:
                async for chunk in chunks:
                    body += chunk
                    if lane and len(body) > weight.over:
                        break
            value = None if not body or (lane and len(body) > weight.over) else _parse(body)
            if lane and weight.is_heavy(value, len(body)):
                return await lane(request, weight, _resumed(body, chunks))
            sent = bytearray(body if lane else b"")
            try:
                return await handle(_parsed(request, body, value) if has_body else request)
            except OutOfMemoryError:  # its result is too large to load beside other requests
                if not lane:
                    raise
            return await lane(request, heavy, _resumed(sent, None))

        return guard

    def _weight(self, scope: Scope) -> Weight:
        if self.methods == {"GET"}:
            computes = "}/" in self.path
        else:
            computes = bool(self.body_field) and self.status_code != 202
        usual = heavy if computes and scope in ("read", "write") else light
        return getattr(self.endpoint, "weight", usual)


async def _resumed(start: bytearray, rest: AsyncIterator[bytes] | None) -> AsyncIterator[bytes]:
    yield bytes(start)
    if rest:
        async for chunk in rest:
            yield chunk


def _parse(body: bytearray) -> Any:
    """Values are counted first, since each takes far more memory than the bytes that spell it."""
    if len(body) > limits.REQUEST_VALUES:
        bare = _STRING.sub(b"", body, 2 * limits.REQUEST_VALUES)
        count = sum(map(bare.count, (b",", b"[", b"{")))
        limits.check(count, limits.REQUEST_VALUES, "values in the request", "Send it in parts.")
    return parse_json(bytes(body), "The body")


def _parsed(request: Request, body: bytearray, value: Any) -> Request:
    if _JSON not in request.scope["headers"]:
        others = [pair for pair in request.scope["headers"] if pair[0] != b"content-type"]
        request.scope["headers"] = [*others, _JSON]
    parsed = _ParsedRequest(request.scope, request.receive)
    parsed.content, parsed.value = bytes(body[:1]), value  # FastAPI asks only whether there is any
    body.clear()
    return parsed


class _ParsedRequest(Request):
    content: bytes
    value: Any

    async def body(self) -> bytes:
        return self.content

    async def json(self) -> Any:
        return self.value


async def limited(request: Request, limit: int) -> AsyncIterator[bytes]:
    """A request's body, refused as soon as it is known to be past `limit` bytes."""
    declared, size = request.headers.get("content-length", ""), 0
    refusal = "bytes in the request", "Send it in parts."
    limits.check(int(declared) if declared.isdigit() else 0, limit, *refusal)
    async for chunk in request.stream():
        size += len(chunk)
        limits.check(size, limit, *refusal)
        yield chunk


def new_router(prefix: str) -> APIRouter:
    """The router of `/v1/PREFIX`."""
    return APIRouter(prefix=f"/v1/{prefix}", tags=[prefix], route_class=GuardedRoute)


def runtime_of(request: Request) -> Runtime:
    """All that a request can see: its key's workspace, or another that it names and may enter."""
    runtime: Runtime = request.app.state.runtime
    key: Key | None = request.scope.get("key")
    workspace = request.headers.get(HEADER) or (key.workspace if key else DEFAULT)
    if key and not key.may_enter(workspace):
        detail = f"This key acts only in the workspace {key.workspace!r}."
        raise ForbiddenError("foreign_workspace", detail)
    return runtime.within(workspace)


async def _runtime(request: Request) -> Runtime:  # async, or FastAPI would use a thread for it
    return runtime_of(request)


CurrentRuntime = Annotated[Runtime, Depends(_runtime)]
Limit = Annotated[int, Query(ge=1, le=1000, description="The most items on a page.")]
After = Annotated[str | None, Query(description="The `next` of the page before.")]
