"""Admits heavy requests by their size."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

from isogloss.errors import UnavailableError

_WAITING_BUDGETS = 16
"""The requests in hand may need this many times the budget."""
_SMALLEST_SHARE = 1 / 4
_PATIENCE_SECONDS = 60


class Room:
    """Runs requests in order of arrival, as many at once as its slots and its memory allow."""

    def __init__(self, slots: int, budget: int) -> None:
        self._slots = slots
        self.budget = budget
        self._in_hand = 0.0
        self._running: list[int] = []
        self._waiting: deque[tuple[int, asyncio.Event]] = deque()

    @contextmanager
    def place(self, size: int) -> Iterator[None]:
        """Hold a place for a request that needs `size` bytes, or refuse it."""
        share = min(max(size / self.budget, _SMALLEST_SHARE), 1)
        if self._in_hand + share > _WAITING_BUDGETS:
            raise no_room()
        self._in_hand += share
        try:
            yield
        finally:
            self._in_hand -= share

    @asynccontextmanager
    async def turn(self, size: int) -> AsyncIterator[None]:
        """Wait until it fits. One that needs more than the budget runs alone."""
        size, called = ticket = min(size, self.budget), asyncio.Event()
        self._waiting.append(ticket)
        self._call()
        try:
            try:
                await asyncio.wait_for(called.wait(), _PATIENCE_SECONDS)
            except TimeoutError:
                raise no_room() from None
            yield
        finally:
            if called.is_set():
                self._running.remove(size)
            else:
                self._waiting.remove(ticket)
            self._call()

    def _call(self) -> None:
        while self._waiting and len(self._running) < self._slots:
            if sum(self._running) + self._waiting[0][0] > self.budget:
                return
            size, called = self._waiting.popleft()
            self._running.append(size)
            called.set()


def no_room() -> UnavailableError:
    return UnavailableError(
        "overloaded", "There is no room for another large request now. Try again shortly."
    )
