"""Calls the API with no server, so that one client serves a laptop and a deployment."""

import asyncio
import threading
from tempfile import SpooledTemporaryFile

import httpx
from starlette.types import ASGIApp, Receive, Scope, Send

from isogloss.client import Client
from isogloss_services.kit import discovery
from isogloss_services.kit.http.answers import Call, chunks_of, read_answer, write_answer
from isogloss_services.kit.http.api import create_api
from isogloss_services.kit.runtime import Runtime


class LazyApi:
    """The API as an ASGI app that imports each prefix when it is first used."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._apps: dict[str | None, ASGIApp] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        asked = scope["path"].removeprefix("/v1/").partition("/")[0]
        prefix = asked if asked in self._apps or discovery.owner(asked) else None
        if prefix not in self._apps:
            self._apps[prefix] = create_api(self._runtime, [prefix] if prefix else [])
        await self._apps[prefix](scope, receive, send)


class InProcessTransport(httpx.BaseTransport):
    """As `httpx.ASGITransport`, which would hold the whole of a large download in memory."""

    def __init__(self, runtime: Runtime) -> None:
        self._api = LazyApi(runtime)
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        assert isinstance(request.stream, httpx.SyncByteStream)
        url, headers = request.url, request.headers.multi_items()
        call = Call(method=request.method, path=url.path, query=url.query.decode(), headers=headers)
        file = SpooledTemporaryFile(16 << 20)  # noqa: SIM115 - closed once it has been read
        answering = write_answer(self._api, call, iter(request.stream), file)
        asyncio.run_coroutine_threadsafe(answering, self._loop).result()
        status, answered, body = read_answer(chunks_of(file))
        return httpx.Response(status, headers=answered, content=body)

    def close(self) -> None:
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
            self._loop.close()


def connect(runtime: Runtime) -> Client:
    return Client("http://localhost", transport=InProcessTransport(runtime))
