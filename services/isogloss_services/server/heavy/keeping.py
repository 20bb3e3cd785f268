"""Answers that are kept with their result, and made by a worker if that result is large."""

import asyncio
import time
from contextlib import suppress
from urllib.parse import parse_qsl

from fastapi import Response

from isogloss.client.http import request_id
from isogloss.errors import NotFoundError, UnavailableError
from isogloss.schemas.workspaces import HEADER
from isogloss.store import ids
from isogloss.store.catalog import Record
from isogloss.store.ledger import Queue, Spec
from isogloss_services.kit.http.answers import Call, respond
from isogloss_services.kit.kept import Keeping
from isogloss_services.kit.runtime import Runtime

LARGE_BYTES = 16 << 20
"""A result of more bytes than this is analysed by a worker."""
_LONG_BYTES = 64 << 20
_PATIENCE_SECONDS = 60


def to_keep(call: Call, record: Record, workspace: str) -> Call:
    """The same call, about one version of its result, and with a key for its answer."""
    _, version, kind, _, rest = call.path.split("/", 4)
    query = sorted(parse_qsl(call.query, keep_blank_values=True), key=lambda pair: pair[0])
    return Call(
        method=call.method,
        path=f"/{version}/{kind}/{record.id}/{rest}",
        query=call.query,
        headers=[(HEADER, workspace)],
        keeping=Keeping.of(record, rest, query),
    )


def recall(runtime: Runtime, keeping: Keeping) -> Response | None:
    with suppress(FileNotFoundError):
        return respond(runtime.store.stream(keeping.key))
    return None


async def from_worker(runtime: Runtime, call: Call, size: int) -> Response:
    """Wait for the job that makes an answer. Those who ask at once share one job.

    If the caller goes, a job that has not started is dropped. One that has started is finished,
    since a caller who timed out will ask again.
    """
    assert call.keeping
    while not (answer := await asyncio.to_thread(recall, runtime, call.keeping)):
        job = await asyncio.to_thread(_submit, runtime, call, size)
        try:
            await _finished(runtime, job)
        except NotFoundError as error:
            if error.code != "unknown_operation":  # which another caller has cleared away
                raise
        except asyncio.CancelledError:
            await asyncio.to_thread(_drop_unstarted, runtime, job)
            raise
    return answer


def _submit(runtime: Runtime, call: Call, size: int) -> str:
    assert call.keeping
    queue: Queue = "long" if size > _LONG_BYTES else "short"
    spec = Spec(
        task="kit.answer",
        queue=queue,
        incidental=True,
        request=call.model_dump(mode="json"),
        request_id=request_id.get(),
        idempotency=ids.digest(call.keeping.key),
    )
    return runtime.submit(spec).id


async def _finished(runtime: Runtime, job: str) -> None:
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


def _drop_unstarted(runtime: Runtime, job: str) -> None:
    with suppress(NotFoundError, UnavailableError):
        if not runtime.ledger.standing(job).attempts:
            runtime.ledger.cancel(job)
            runtime.ledger.forget(job)
