"""Calls the API with no server, so that one client serves a laptop and a deployment."""

import asyncio
import threading
from collections.abc import Iterator
from tempfile import SpooledTemporaryFile
from typing import IO

import httpx
from starlette.types import ASGIApp, Message

from isogloss.client import Client
from isogloss_services.kit import discovery
from isogloss_services.kit.http.api import create_api
from isogloss_services.kit.runtime import Runtime


class InProcessTransport(httpx.BaseTransport):
    """Hands requests to the routes directly, importing each prefix when it is first used."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._apps: dict[str | None, ASGIApp] = {}
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        asked = request.url.path.removeprefix("/v1/").partition("/")[0]
        prefix = asked if asked in self._apps or discovery.owner(asked) else None
        if prefix not in self._apps:
            self._apps[prefix] = create_api(self._runtime, [prefix] if prefix else [])
        answer = _answer(self._apps[prefix], request)
        return asyncio.run_coroutine_threadsafe(answer, self._loop).result()

    def close(self) -> None:
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
            self._loop.close()


def connect(runtime: Runtime) -> Client:
    return Client("http://localhost", transport=InProcessTransport(runtime))


async def _answer(app: ASGIApp, request: httpx.Request) -> httpx.Response:
    """As `httpx.ASGITransport`, which would hold the whole of a large download in memory."""
    assert isinstance(request.stream, httpx.SyncByteStream)
    chunks = iter(request.stream)
    start: Message = {}
    body = SpooledTemporaryFile(16 << 20)  # noqa: SIM115 - closed once it has been read

    async def receive() -> Message:
        chunk = next(chunks, None)
        return {"type": "http.request", "body": chunk or b"", "more_body": chunk is not None}

    async def send(message: Message) -> None:
        if message["type"] == "http.response.start":
            start.update(message)
        body.write(message.get("body", b""))

    scope = {
        "type": "http",
        "asgi": {"version": "3.0", "spec_version": "2.4"},
        "method": request.method,
        "path": request.url.path,
        "query_string": request.url.query,
        "headers": [(name.lower(), value) for name, value in request.headers.raw],
    }
    await app(scope, receive, send)
    return httpx.Response(start["status"], headers=start["headers"], content=_chunks(body))


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        yield from iter(lambda: file.read(1 << 20), b"")
