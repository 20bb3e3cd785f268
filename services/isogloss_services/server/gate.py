"""What happens round every request: its id, admission, overload, metrics and log line."""

import logging
import random
import re
import time
from collections import Counter

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from isogloss.client.http import request_id
from isogloss.errors import UnavailableError
from isogloss_services.kit import metrics
from isogloss_services.kit.http import problems
from isogloss_services.server.access import Access
from isogloss_services.server.heavy.lane import HeavyLane

_log = logging.getLogger(__name__)

_PUBLIC = re.compile(r"/|/static/.*|/health/(live|ready)")
_REQUEST_ID = re.compile(rb"[\w.:-]{1,100}")
_HEADERS = [(b"x-content-type-options", b"nosniff")]


class Gate:
    """One plain ASGI layer, since each layer of middleware costs as much as a prediction."""

    def __init__(self, app: ASGIApp, access: Access, heavy: HeavyLane, most_requests: int) -> None:
        self._heavy = heavy
        self._app = app
        self._access = access
        self._most_requests = most_requests
        self._in_hand: Counter[str] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        started, status = time.perf_counter(), 0
        headers = dict(scope["headers"])
        identifier = headers.get(b"x-request-id", b"")
        if not _REQUEST_ID.fullmatch(identifier):
            identifier = b"%016x" % random.getrandbits(64)
        request_id.set(identifier.decode())

        async def answer(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                message["headers"] = [*message["headers"], (b"x-request-id", identifier), *_HEADERS]
            await send(message)

        lane = _lane(scope)
        self._in_hand[lane] += 1
        try:
            if self._in_hand[lane] > self._most_requests:
                raise UnavailableError(
                    "overloaded", "Too many requests are in hand. Try again shortly."
                )
            public = _PUBLIC.fullmatch(scope["path"]) is not None
            scope["key"] = await self._access.admit(headers, public=public)
            scope["needs_keys"] = self._access.needs_keys
            scope["heavy"] = self._heavy
            await self._app(scope, receive, answer)
        except Exception as error:
            problem = problems.of(error)
            if not status:
                await problems.respond(problem)(scope, receive, answer)
        finally:
            self._in_hand[lane] -= 1
            _record(scope, status, time.perf_counter() - started, quiet=lane == "probes")


def _lane(scope: Scope) -> str:
    """Probes and callers who wait for jobs are counted apart, so that neither crowds out work."""
    if scope["path"].startswith(("/health/", "/metrics")):
        return "probes"
    return "waiting" if scope["path"].startswith("/v1/operations/") else "work"


def _record(scope: Scope, status: int, seconds: float, *, quiet: bool) -> None:
    # The route's pattern stands for the path, which may hold a user's words.
    route = getattr(scope.get("route"), "path", "none")
    metrics.count_request(scope["method"], route, status, seconds)
    if not quiet or status >= 400:
        key = scope.get("key")
        caller = f" for key {key.id}" if key else ""
        _log.info("%s %s %d in %.1f ms%s", scope["method"], route, status, seconds * 1000, caller)
