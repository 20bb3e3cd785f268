"""Waiting for the store or another service, which may hang rather than fail."""

import contextvars
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import partial
from typing import Any, TypeVar

import httpx

from isogloss.errors import UnavailableError

_Value = TypeVar("_Value")

_LOOKUP_SECONDS = 0.3
_RETRY_SECONDS, _FORGET_SECONDS = 1.0, 5.0
_QUIET_SECONDS = 0.4


def _in_background(work: Callable[[], _Value]) -> Future[_Value]:
    """On a thread of its own, which can be left behind."""
    future: Future[_Value] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=contextvars.copy_context().run, args=(run,), daemon=True).start()
    return future


class Lookout:
    """Asks a bucket whether something already known still holds, such as what a name means.

    The first caller to find the bucket silent waits a moment. No other waits until it is back.
    """

    def __init__(self, *, remote: bool) -> None:
        self._remote = remote
        self._overdue: Future[Any] | None = None
        self._ended = 0.0

    def ask(self, look: Callable[[], _Value]) -> _Value:
        """`look()`, or `UnavailableError` if that would mean waiting."""
        if not self._remote:
            return look()
        if not self._is_down(look):
            asked = _in_background(look)
            if wait([asked], _LOOKUP_SECONDS).done and not _failed(asked):
                return asked.result()
            self._follow(asked)
        raise UnavailableError("store_unavailable", "The store does not answer. Try again shortly.")

    def _is_down(self, look: Callable[[], object]) -> bool:
        overdue, since = self._overdue, time.monotonic() - self._ended
        if overdue is None or (
            overdue.done() and (not _failed(overdue) or since > _FORGET_SECONDS)
        ):
            return False
        if overdue.done() and since > _RETRY_SECONDS:
            self._follow(_in_background(look))
        return True

    def _follow(self, asked: Future[Any]) -> None:
        self._overdue = asked
        asked.add_done_callback(lambda _: setattr(self, "_ended", time.monotonic()))


def _failed(asked: Future[Any]) -> bool:
    return isinstance(asked.exception(), UnavailableError)


class HopTransport(httpx.HTTPTransport):
    """Waits for a service that is busy, but not for one that hangs.

    While an answer is late, it sends OPTIONS to the same address. A live service refuses that at
    once, whatever else it is doing.
    """

    def __init__(self, silence_seconds: float) -> None:
        super().__init__(limits=httpx.Limits(max_connections=None, max_keepalive_connections=20))
        self._patience = {"timeout": httpx.Timeout(silence_seconds).as_dict()}
        self._silent = False

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        if self._silent:
            self._check(request.url)
        answer = _in_background(partial(super().handle_request, request))
        try:
            while not wait([answer], _QUIET_SECONDS).done:
                self._check(request.url)
        except httpx.TransportError:
            answer.add_done_callback(_discard)
            raise
        return answer.result()

    def _check(self, url: httpx.URL) -> None:
        try:
            answer = super().handle_request(
                httpx.Request("OPTIONS", url, extensions=self._patience)
            )
            answer.read()
            self._silent = False
        except httpx.TimeoutException:
            self._silent = True
            raise
        except httpx.TransportError:  # it is shutting down, and finishes what it has in hand
            self._silent = False


def _discard(late: Future[httpx.Response]) -> None:
    if not late.exception():
        late.result().close()
