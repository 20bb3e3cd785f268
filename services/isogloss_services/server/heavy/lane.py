"""The way that a heavy request takes, from its admission to its answer."""

import asyncio
from collections.abc import AsyncIterator, Coroutine
from contextlib import ExitStack
from tempfile import TemporaryFile
from typing import IO, Any

from fastapi import Request, Response
from starlette.requests import ClientDisconnect

from isogloss import limits
from isogloss.client.http import HOP_HEADER, request_id
from isogloss.schemas.resources import Resource
from isogloss.schemas.workspaces import HEADER
from isogloss.scratch import naming_full_disk
from isogloss.store.catalog import Record
from isogloss_services.kit import build
from isogloss_services.kit.http.answers import Call, chunks_of, respond
from isogloss_services.kit.http.routing import runtime_of
from isogloss_services.kit.http.weight import Weight
from isogloss_services.kit.runtime import Runtime
from isogloss_services.kit.settings import Settings
from isogloss_services.server.heavy import keeping
from isogloss_services.server.heavy.pool import OutOfMemoryError, Pool
from isogloss_services.server.heavy.room import Room

# About the most memory that a request takes. If it takes more, the pool still stops it in time.
_FIXED_BYTES = 200 << 20
_PER_BODY_BYTE = 30
_PER_STORED_BYTE = 10


class HeavyLane:
    def __init__(self, settings: Settings) -> None:
        build.fingerprint()  # now, while the files are those that this process runs
        self._pool = Pool(settings)
        # Calls from other services wait apart, since a request that holds a slot may wait for one.
        self._rooms = [Room(settings.heavy_slots, self._pool.memory // 2) for _ in range(2)]

    def close(self) -> None:
        self._pool.close()

    async def __call__(
        self, request: Request, weight: Weight, body: AsyncIterator[bytes]
    ) -> Response:
        runtime, room = runtime_of(request), self._rooms[HOP_HEADER in request.headers]
        call, size = _call(request, runtime), _FIXED_BYTES
        if call.method != "GET":
            declared = request.headers.get("content-length", "")
            size += _PER_BODY_BYTE * (int(declared) if declared.isdigit() else limits.REQUEST_BYTES)
        elif subject := await asyncio.to_thread(_subject, request, runtime):
            record, stored = subject
            size += _PER_STORED_BYTE * stored
            if weight.kept and record.folder:
                call = keeping.to_keep(call, record, runtime.workspace)
                if stored > keeping.LARGE_BYTES and runtime.top.dispatcher:
                    return await _while_there(request, keeping.from_worker(runtime, call, stored))
                if answer := await _recall(runtime, call):
                    return answer
        with room.place(size), naming_full_disk(), TemporaryFile() as file:
            file.write(call.model_dump_json().encode() + b"\n")
            async for chunk in body:
                file.write(chunk)
            file.flush()
            answer = await _while_there(request, self._answer(runtime, call, file, room, size))
        if answer.status_code == 202 and runtime.top.dispatcher:
            job = answer.headers["location"].rpartition("/")[2]
            runtime.top.dispatcher.send(await asyncio.to_thread(runtime.ledger.spec, job))
        return answer

    async def _answer(
        self, runtime: Runtime, call: Call, request: IO[bytes], room: Room, size: int
    ) -> Response:
        try:
            async with room.turn(size):
                if answer := await _recall(runtime, call):  # made while this one waited
                    return answer
                with ExitStack() as unless_whole:
                    file = unless_whole.enter_context(TemporaryFile())
                    await self._pool.answer(request, file)
                    unless_whole.pop_all()
                return respond(chunks_of(file))
        except OutOfMemoryError:
            if size >= room.budget:
                raise
            return await self._answer(runtime, call, request, room, room.budget)  # now alone


def _call(request: Request, runtime: Runtime) -> Call:
    headers = {k: v for k, v in request.headers.items() if k in ("accept", "idempotency-key")}
    headers |= {HEADER: runtime.workspace, "x-request-id": request_id.get() or ""}
    return Call(
        method=request.method,
        path=request.scope["path"],
        query=request.scope["query_string"].decode("latin-1"),
        headers=list(headers.items()),
    )


def _subject(request: Request, runtime: Runtime) -> tuple[Record, int] | None:
    """The stored result that a request is about, and its bytes."""
    name, kinds = request.path_params.get("name"), Resource.__subclasses__()
    kind = request.scope["path"].split("/")[2]
    schema = next((each for each in kinds if getattr(each, "kind", None) == kind), None)
    if name is None or schema is None:
        return None
    record = runtime.catalog.find(schema, name)
    files = runtime.store.entries(record.folder) if record.folder else []
    return record, sum(file.size for file in files)


async def _recall(runtime: Runtime, call: Call) -> Response | None:
    return await asyncio.to_thread(keeping.recall, runtime, call.keeping) if call.keeping else None


async def _while_there(request: Request, work: Coroutine[Any, Any, Response]) -> Response:
    """Do the work, unless its caller hangs up."""

    async def gone() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    answering, watching = asyncio.create_task(work), asyncio.create_task(gone())
    try:
        await asyncio.wait([answering, watching], return_when=asyncio.FIRST_COMPLETED)
    finally:
        watching.cancel()
        answering.cancel()
    await asyncio.wait([answering])
    if answering.cancelled():
        raise ClientDisconnect
    return answering.result()
