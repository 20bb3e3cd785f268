"""A server's helper processes, kept within its memory."""

import asyncio
import os
from typing import IO

from isogloss.errors import IsoglossError, OutOfMemoryError
from isogloss_services.kit.settings import Settings
from isogloss_services.server.heavy import memory
from isogloss_services.server.heavy.helper import Helper

_IDLE_SECONDS = 300
_GRACE_SECONDS = 1
"""How long abandoned work may go on, since starting a new helper takes longer than that."""


class Pool:
    """Starts helpers when they are needed, and ends those that are idle or have grown large."""

    def __init__(self, settings: Settings) -> None:
        self.memory = memory.allowed(settings)
        # Counts of a large request are too many to send, so a helper makes them itself.
        own = {"featurizer_url": None, "cache_megabytes": max(1, settings.cache_megabytes // 4)}
        self._settings = settings.model_copy(update=own)
        self._idle: dict[Helper, asyncio.TimerHandle] = {}
        self._busy: set[Helper] = set()

    async def answer(self, request: IO[bytes], answer: IO[bytes], share: float) -> None:
        """Have a helper fill `answer`, while the server is within a `share` of its memory.

        If this is cancelled, the work stops.
        """
        helper = self._take()
        work = asyncio.create_task(helper.answer(request, answer))
        try:
            while not (await asyncio.wait([work], timeout=0.02))[0]:
                self._check_memory(helper, share)
        except asyncio.CancelledError:
            await asyncio.wait([work], timeout=_GRACE_SECONDS)
            raise
        finally:
            if not work.done():
                helper.kill()
            answered = await work
            self._busy.remove(helper)
            if answered and helper.memory < self.memory / 6:
                loop = asyncio.get_running_loop()
                self._idle[helper] = loop.call_later(_IDLE_SECONDS, self._retire, helper)
            else:
                await asyncio.to_thread(helper.close)
        if not answered:
            detail = "The process that was answering this request ended. It may need more memory."
            raise IsoglossError("internal_error", detail)

    def close(self) -> None:
        for helper in (*self._idle, *self._busy):
            helper.close()

    def _take(self) -> Helper:
        for dead in [helper for helper in self._idle if not helper.is_alive]:
            self._retire(dead)
        if self._idle:
            helper, timer = self._idle.popitem()  # the last one used has the most loaded
            timer.cancel()
        else:
            helper = Helper(self._settings)
        self._busy.add(helper)
        return helper

    def _retire(self, helper: Helper) -> None:
        self._idle.pop(helper).cancel()
        helper.kill()
        asyncio.get_running_loop().run_in_executor(None, helper.close)

    def _check_memory(self, helper: Helper, share: float) -> None:
        """Near the limit, end the idle helpers, and then this one if it is the largest."""
        sizes = {each: each.memory for each in (*self._idle, *self._busy)}
        if memory.used(os.getpid()) + sum(sizes.values()) < share * self.memory:
            return
        if self._idle:
            for idle in list(self._idle):
                self._retire(idle)
        elif sizes[helper] == max(sizes.values()):
            raise OutOfMemoryError(
                "out_of_memory",
                f"This request needs more than the server's {self.memory >> 20:,} MiB of memory. "
                "Send less at a time, or give the server more.",
            )
