"""The client for applications on asyncio."""

from collections.abc import AsyncIterator, Callable, Iterator
from copy import copy
from functools import partial, wraps
from inspect import ismethod
from typing import TYPE_CHECKING, Any, Self, get_origin

import httpx

from isogloss.client import bridge
from isogloss.client.api import Client
from isogloss.client.operations import Job

if TYPE_CHECKING:
    from isogloss.client.signatures import AsyncParts
else:
    AsyncParts = object

_END = object()


class AsyncClient(AsyncParts):
    """As `Client`, with every method awaited. One that gives an iterator gives an asynchronous one.

    Example:
        async with AsyncClient("http://127.0.0.1:8000") as client:
            job = await client.models.train("news.csv", name="news")
            await job.wait()
            await client.models.predict("news", ["A equipa apanhou o comboio."])
    """

    def __init__(
        self,
        url: str | None = None,
        key: str | None = None,
        *,
        workspace: str | None = None,
        timeout: float = 120.0,
        transport: httpx.AsyncBaseTransport | None = None,
    ) -> None:
        # A waiting job holds a connection, and no request should have to queue behind those.
        http = httpx.AsyncClient(
            transport=transport,
            limits=httpx.Limits(max_connections=None, max_keepalive_connections=100),
        )
        self._client = Client(
            url, key, workspace=workspace, timeout=timeout, transport=bridge.Transport(http)
        )

    def within(self, workspace: str) -> Self:
        """A client that acts in another workspace. It shares this one's connections."""
        other = copy(self)
        other._client = self._client.within(workspace)
        return other

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name.startswith("_"):
                raise AttributeError(name)
            return _Awaited(getattr(self._client, name))

        def results(self, kind):
            return _Awaited(self._client.results(kind))

    async def close(self) -> None:
        await bridge.run(self._client.close)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()


class _Awaited:
    """A part of the client, or a job, whose methods are awaited."""

    def __init__(self, plain: object) -> None:
        self._plain = plain

    def __dir__(self) -> list[str]:
        return dir(self._plain)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if not ismethod(found := getattr(self._plain, name)):
            return found
        iterates = get_origin(found.__annotations__.get("return")) is Iterator
        return _iterated(found) if iterates else _called(found)


def _called(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    async def call(*args: Any, **options: Any) -> Any:
        result = await bridge.run(partial(method, *args, **options))
        return _Awaited(result) if isinstance(result, Job) else result

    return call


def _iterated(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    async def iterate(*args: Any, **options: Any) -> AsyncIterator[Any]:
        items = await bridge.run(partial(method, *args, **options))
        while (item := await bridge.run(partial(next, items, _END))) is not _END:
            yield item

    return iterate
