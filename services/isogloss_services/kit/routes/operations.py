"""Following, cancelling and forgetting jobs."""

import asyncio
import time
from typing import Annotated

from fastapi import Query

from isogloss.schemas.operations import Operation
from isogloss.schemas.resources import Page
from isogloss_services.kit.http.routing import After, CurrentRuntime, Limit, new_router

router = new_router("operations")

Wait = Annotated[float, Query(ge=0, le=30, description="Seconds to wait for it to finish.")]


@router.get("")
def list_operations(
    runtime: CurrentRuntime, limit: Limit = 50, after: After = None
) -> Page[Operation]:
    return runtime.ledger.page(limit, after)


@router.get("/{id}")
async def get_operation(id: str, runtime: CurrentRuntime, wait: Wait = 0) -> Operation:
    """The operation as it is now or, with `wait`, as soon as it has finished."""
    ledger, deadline = runtime.ledger, time.monotonic() + wait
    pause = 0.02 if runtime.store.is_local else 0.2
    await asyncio.to_thread(ledger.spec, id)
    while time.monotonic() < deadline and not await asyncio.to_thread(ledger.outcome, id):
        await asyncio.sleep(pause)
    return await asyncio.to_thread(ledger.operation, id)


@router.post("/{id}/cancel")
def cancel_operation(id: str, runtime: CurrentRuntime) -> Operation:
    """Stop the job and store nothing of it. One that has finished stays as it is."""
    runtime.ledger.cancel(runtime.ledger.spec(id).id)
    return runtime.ledger.operation(id)


@router.delete("/{id}", status_code=204)
def delete_operation(id: str, runtime: CurrentRuntime) -> None:
    """Forget a finished operation. Its results stay."""
    runtime.ledger.forget(id)
