"""Merges requests that arrive together, since a batch costs little more than one text."""

import asyncio
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

_Item = TypeVar("_Item")
_Answer = TypeVar("_Answer")


class Batcher(Generic[_Item, _Answer]):
    """No request waits for company: a batch is whatever arrived while the last one was running."""

    def __init__(self, most_items: int) -> None:
        self._most_items = most_items
        self._waiting: dict[Hashable, list[tuple[list[_Item], asyncio.Future[list[_Answer]]]]] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    async def run(
        self, key: Hashable, items: list[_Item], work: Callable[[list[_Item]], list[_Answer]]
    ) -> list[_Answer]:
        """Return `work(items)`, run off the event loop. Calls with equal keys have equal `work`."""
        loop = asyncio.get_running_loop()
        key = loop, key
        if key not in self._waiting:
            self._waiting[key] = []
            task = loop.create_task(self._drain(key, work))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        future: asyncio.Future[list[_Answer]] = loop.create_future()
        self._waiting[key].append((items, future))
        return await future

    async def _drain(self, key: Hashable, work: Callable[[list[_Item]], list[_Answer]]) -> None:
        waiting = self._waiting[key]
        while waiting:
            batch, size = [waiting.pop(0)], 0
            while waiting and (size := size + len(batch[-1][0])) < self._most_items:
                batch.append(waiting.pop(0))
            groups = [items for items, _ in batch]
            answers = await asyncio.to_thread(_answer_together, groups, work)
            for (_, future), answer in zip(batch, answers, strict=True):
                if future.cancelled():
                    continue
                if isinstance(answer, Exception):
                    future.set_exception(answer)
                else:
                    future.set_result(answer)
        del self._waiting[key]


def _answer_together(
    groups: list[list[_Item]], work: Callable[[list[_Item]], list[_Answer]]
) -> list[list[_Answer] | Exception]:
    try:
        answers = iter(work([item for group in groups for item in group]))
    except Exception as error:
        if len(groups) == 1 or getattr(error, "status", None) == 503:
            return [error] * len(groups)
        # One caller's bad input must not fail the others, nor be shown to them.
        return [_answer_together([group], work)[0] for group in groups]
    return [[next(answers) for _ in group] for group in groups]
