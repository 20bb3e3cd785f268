"""Merges requests that arrive together, since a batch costs little more than one text."""

import asyncio
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from isogloss.errors import UnavailableError

_Item = TypeVar("_Item")
_Answer = TypeVar("_Answer")
_Request = tuple[list[_Item], asyncio.Future[list[_Answer]]]

_MOST_CHARACTERS = 32_000
"""So that a batch stays a light request for the featurizer."""


class Batcher(Generic[_Item, _Answer]):
    """No request waits for company: a batch is whatever arrived while the last one was running."""

    def __init__(self, most_items: int) -> None:
        self._most_items = most_items
        self._waiting: dict[Hashable, list[_Request[_Item, _Answer]]] = {}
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
            batch = self._take(waiting)
            groups = [items for items, _ in batch]
            answers = await asyncio.to_thread(_answer_together, groups, work)
            if isinstance(answers[0], UnavailableError):  # those behind would wait to hear the same
                answers += answers[:1] * len(waiting)
                batch += waiting
                waiting.clear()
            for (_, future), answer in zip(batch, answers, strict=True):
                if future.cancelled():
                    continue
                if isinstance(answer, Exception):
                    future.set_exception(answer)
                else:
                    future.set_result(answer)
        del self._waiting[key]

    def _take(self, waiting: list[_Request[_Item, _Answer]]) -> list[_Request[_Item, _Answer]]:
        count = items = size = 0
        while count < len(waiting) and items < self._most_items and size < _MOST_CHARACTERS:
            texts = waiting[count][0]
            count, items = count + 1, items + len(texts)
            size += sum(len(text) for text in texts if isinstance(text, str))
        batch, waiting[:count] = waiting[:count], []
        return batch


def _answer_together(
    groups: list[list[_Item]], work: Callable[[list[_Item]], list[_Answer]]
) -> list[list[_Answer] | Exception]:
    try:
        answers = iter(work([item for group in groups for item in group]))
    except Exception as error:
        if len(groups) == 1 or isinstance(error, UnavailableError):
            return [error] * len(groups)
        # One caller's bad input must not fail the others, nor be shown to them.
        return [_answer_together([group], work)[0] for group in groups]
    return [[next(answers) for _ in group] for group in groups]
