"""Answers that a worker makes, since they would take too much of a server."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import suppress

from fastapi import Response

from isogloss.client.http import request_id
from isogloss.errors import NotFoundError, UnavailableError
from isogloss.store import ids
from isogloss.store.ledger import Outcome, Queue, Spec
from isogloss_services.kit.http.answers import Call, respond
from isogloss_services.kit.runtime import Runtime
from isogloss_services.server.heavy.keeping import recall

LARGE_BYTES = 16 << 20
"""A result of more bytes than this is analysed by a worker."""
_LONG_BYTES = 32 << 20
_PATIENCE_SECONDS = 60


async def kept_answer(runtime: Runtime, call: Call, size: int) -> Response:
    """Wait for the job that makes and keeps an answer. Those who ask at once share one job.

    If the caller goes, a job that has not started is dropped. One that has started is finished,
    since a caller who timed out will ask again.
    """
    assert call.keeping
    queue: Queue = "long" if size > _LONG_BYTES else "short"
    while not (answer := await asyncio.to_thread(recall, runtime, call.keeping)):
        job = await asyncio.to_thread(_submit, runtime, call, queue)
        try:
            await _finished(runtime, job)
        except NotFoundError as error:
            if error.code != "unknown_operation":  # which another caller has cleared away
                raise
        except asyncio.CancelledError:
            await asyncio.to_thread(_drop, runtime, job, even_started=False)
            raise
    return answer


async def own_answer(runtime: Runtime, call: Call) -> Response:
    """Wait for a job that answers this caller alone. Its answer is deleted as it is sent."""
    job = await asyncio.to_thread(_submit, runtime, call, "long")
    try:
        outcome = await _finished(runtime, job)
    except (asyncio.CancelledError, UnavailableError):
        await asyncio.to_thread(_drop, runtime, job, even_started=True)
        raise
    if outcome.state == "cancelled":
        raise UnavailableError("overloaded", "The job that was making this answer was cancelled.")

    def chunks() -> Iterator[bytes]:
        try:
            yield from runtime.store.stream(f"artifacts/{job}/{outcome.attempt}/answer")
        finally:
            runtime.store.delete_folder(f"artifacts/{job}")

    return await asyncio.to_thread(respond, chunks())


def _submit(runtime: Runtime, call: Call, queue: Queue) -> str:
    spec = Spec(
        task="kit.answer",
        queue=queue,
        incidental=True,
        request=call.model_dump(mode="json"),
        request_id=request_id.get(),
        idempotency=ids.digest(call.keeping.key) if call.keeping else None,
    )
    return runtime.submit(spec).id


async def _finished(runtime: Runtime, job: str) -> Outcome:
    ledger, deadline, pause = runtime.ledger, time.monotonic() + _PATIENCE_SECONDS, 0.05
    while not (outcome := await asyncio.to_thread(ledger.outcome, job)):
        await asyncio.to_thread(ledger.spec, job)
        if time.monotonic() > deadline:
            if not (await asyncio.to_thread(ledger.standing, job)).attempts:
                detail = "A worker makes this answer, and none has been free. Try again shortly."
                raise UnavailableError("overloaded", detail)
            deadline = float("inf")
        await asyncio.sleep(pause := min(pause * 1.2, 0.5))
    await asyncio.to_thread(ledger.forget, job)
    if outcome.error:
        raise outcome.error.to_error()
    return outcome


def _drop(runtime: Runtime, job: str, *, even_started: bool) -> None:
    with suppress(NotFoundError, UnavailableError):
        if even_started or not runtime.ledger.standing(job).attempts:
            runtime.ledger.cancel(job)
            runtime.ledger.forget(job)
