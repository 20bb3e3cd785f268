"""Runs the client's plain methods on asyncio, so that each request is written once.

A method runs in a greenlet. Where it would block, it hands an awaitable to the task that called it,
and goes on when that has a result. No thread is used, and cancelling the task stops the method.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator
from contextvars import copy_context
from typing import Any, TypeVar

import httpx
from greenlet import getcurrent, greenlet

from isogloss.client.operations import pause

_Result = TypeVar("_Result")


async def run(method: Callable[[], _Result]) -> _Result:
    """Call a method that may use `wait`."""
    running = greenlet(method)
    running.gr_context = context = copy_context()
    context.run(pause.set, lambda seconds: wait(asyncio.sleep(seconds)))
    handed: Any = running.switch()
    while not running.dead:
        try:
            answer = await handed
        except BaseException as error:
            handed = running.throw(error)
        else:
            handed = running.switch(answer)
    result: _Result = handed
    return result


def wait(awaitable: Awaitable[_Result]) -> _Result:
    """Await something from plain code that `run` has called."""
    caller: Any = getcurrent().parent
    result: _Result = caller.switch(awaitable)
    return result


class Transport(httpx.BaseTransport):
    """Sends a plain client's requests through an asynchronous one."""

    def __init__(self, http: httpx.AsyncClient) -> None:
        self._http = http

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        if not isinstance(request.stream, httpx.AsyncByteStream):
            request.stream = _Sent(request.stream)
        answer = wait(self._http.send(request, stream=True))
        return httpx.Response(answer.status_code, headers=answer.headers, stream=_Received(answer))

    def close(self) -> None:
        wait(self._http.aclose())


class _Sent(httpx.AsyncByteStream):
    def __init__(self, pieces: Iterable[bytes]) -> None:
        self._pieces = pieces

    async def __aiter__(self) -> AsyncIterator[bytes]:
        for piece in self._pieces:
            yield piece


class _Received(httpx.SyncByteStream):
    def __init__(self, answer: httpx.Response) -> None:
        self._answer = answer

    def __iter__(self) -> Iterator[bytes]:
        pieces = self._answer.aiter_raw()
        while (piece := wait(anext(pieces, None))) is not None:
            yield piece

    def close(self) -> None:
        wait(self._answer.aclose())
