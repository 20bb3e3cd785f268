"""Following jobs."""

import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Generic, TypeVar

from pydantic import BaseModel

from isogloss.client.http import Connection, path
from isogloss.errors import TRANSIENT
from isogloss.progress import Progress, silent
from isogloss.schemas.operations import Operation
from isogloss.schemas.resources import Page, Resource

Stored = TypeVar("Stored", bound=Resource)

pause: ContextVar[Callable[[float], None]] = ContextVar("pause", default=lambda s: time.sleep(s))
"""How a method waits. On asyncio it must not hold up the loop."""

_PATIENCE = 60.0
"""How many seconds of outage a wait sits through. The job goes on without the waiter."""
_PAUSES = (0.3, 1.0)
"""The seconds between the tries of a submission."""


class Operations:
    """`client.operations`"""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def start(self, url: str, request: BaseModel) -> Operation:
        """Submit a job. If the answer is lost it is asked for again, which makes no second job."""
        headers = {"Idempotency-Key": secrets.token_hex(16)}
        for seconds in _PAUSES:
            with suppress(*TRANSIENT):
                return self._connection.post(url, request, Operation, headers=headers)
            pause.get()(seconds)
        return self._connection.post(url, request, Operation, headers=headers)

    def list(self) -> Iterator[Operation]:
        return self._connection.pages(path("operations"), Page[Operation])

    def get(self, identifier: str, *, wait: float = 0) -> Operation:
        """The operation as it is when it finishes, or after `wait` seconds (30 at most)."""
        return self._connection.get(path("operations", identifier), Operation, wait=wait)

    def cancel(self, identifier: str) -> Operation:
        return self._connection.post(path("operations", identifier, "cancel"), None, Operation)

    def delete(self, identifier: str) -> None:
        """Forget a finished operation. Its results stay."""
        self._connection.send("DELETE", path("operations", identifier))

    def wait(
        self, identifier: str, progress: Progress = silent, timeout: float | None = None
    ) -> Operation:
        """Return the operation once it has finished, or raise `TimeoutError`."""
        started = answered = time.monotonic()
        stretch = 10.0 if progress is silent else 0.5
        while True:
            left = stretch if timeout is None else started + timeout - time.monotonic()
            try:
                operation = self.get(identifier, wait=max(0.0, min(stretch, left)))
            except TRANSIENT:
                if time.monotonic() - answered > _PATIENCE or left <= 0:
                    raise
                pause.get()(1)
                continue
            answered = time.monotonic()
            progress(operation.progress, operation.step)
            if operation.done:
                return operation
            if left <= 0:
                raise TimeoutError(f"Operation {identifier} is still {operation.state}.")


@dataclass
class Job(Generic[Stored]):
    """An accepted job. It runs whether or not anyone waits for it."""

    operation: Operation
    """As it was last seen."""
    _operations: Operations
    _fetch: Callable[[str], Stored]
    _clean_up: Callable[[], None]

    def wait(self, progress: Progress = silent, timeout: float | None = None) -> Stored:
        """Return the job's result, or raise its error."""
        self.operation = self._operations.wait(self.operation.id, progress, timeout)
        self._clean_up()
        return self._fetch(self.operation.require_result().id)

    def cancel(self) -> Operation:
        self.operation = self._operations.cancel(self.operation.id)
        self._clean_up()
        return self.operation
