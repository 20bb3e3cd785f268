"""The way that a heavy request takes, from its admission to its answer."""

import asyncio
from collections.abc import AsyncIterator, Coroutine
from contextlib import ExitStack, suppress
from tempfile import TemporaryFile
from typing import IO, Any

from fastapi import Request, Response
from starlette.requests import ClientDisconnect

from isogloss import limits
from isogloss.client.http import HOP_HEADER, request_id
from isogloss.errors import OutOfMemoryError
from isogloss.schemas.resources import Resource
from isogloss.schemas.workspaces import HEADER
from isogloss.scratch import naming_full_disk
from isogloss.store.catalog import Record
from isogloss_services.kit import build
from isogloss_services.kit.http.answers import Call, chunks_of, respond
from isogloss_services.kit.http.routing import runtime_of
from isogloss_services.kit.http.weight import Weight, light
from isogloss_services.kit.runtime import Runtime
from isogloss_services.server.heavy import keeping, workers
from isogloss_services.server.heavy.pool import Pool
from isogloss_services.server.heavy.room import Room

# About the most memory that a request takes. If it takes more, the pool still stops it in time.
_FIXED_BYTES = 200 << 20
_PER_BODY_BYTE = 30
_PER_STORED_BYTE = 10
_BYTES_A_SECOND = 100e6
"""A body is read no faster than this, which leaves the event loop time for light requests."""
_SHARE_TO_LOAD, _SHARE_BEFORE_WORKERS, _SHARE_AT_MOST = 0.4, 0.5, 0.85
"""Of the server's memory."""


class HeavyLane:
    def __init__(self, runtime: Runtime) -> None:
        settings = runtime.settings
        build.fingerprint()  # now, while the files are those that this process runs
        self._pool = Pool(settings)
        runtime.cache.limit_loading(int(_SHARE_TO_LOAD * self._pool.memory))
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
                if stored > workers.LARGE_BYTES and runtime.top.dispatcher:
                    return await _while_there(request, workers.kept_answer(runtime, call, stored))
                if answer := await _recall(runtime, call):
                    return answer
        with room.place(size), naming_full_disk(), TemporaryFile() as file:
            file.write(call.model_dump_json().encode() + b"\n")
            start = file.tell()
            async for chunk in body:
                file.write(chunk)
                await asyncio.sleep(len(chunk) / _BYTES_A_SECOND)
            file.flush()
            movable = _suits_worker(request, runtime, file.tell() - start)
            work = self._answer_or_move if movable else self._answer
            answer = await _while_there(request, work(runtime, call, file, room, size))
        if answer.status_code == 202 and runtime.top.dispatcher:
            job = answer.headers["location"].rpartition("/")[2]
            runtime.top.dispatcher.send(await asyncio.to_thread(runtime.ledger.spec, job))
        return answer

    async def _answer_or_move(
        self, runtime: Runtime, call: Call, request: IO[bytes], room: Room, size: int
    ) -> Response:
        """Give a request that outgrows half of the server to a worker."""
        with suppress(OutOfMemoryError):
            return await self._in_helper(runtime, call, request, room, size, _SHARE_BEFORE_WORKERS)
        if call.keeping:
            return await workers.kept_answer(runtime, call, size)
        request.seek(0)
        body = request.read().partition(b"\n")[2].decode(errors="replace")
        return await workers.own_answer(runtime, call.model_copy(update={"body": body}))

    async def _answer(
        self, runtime: Runtime, call: Call, request: IO[bytes], room: Room, size: int
    ) -> Response:
        """Try a request that outgrows the server again, alone."""
        if size < room.budget:
            with suppress(OutOfMemoryError):
                return await self._in_helper(runtime, call, request, room, size, _SHARE_AT_MOST)
        return await self._in_helper(runtime, call, request, room, room.budget, _SHARE_AT_MOST)

    async def _in_helper(
        self, runtime: Runtime, call: Call, request: IO[bytes], room: Room, size: int, share: float
    ) -> Response:
        async with room.turn(size):
            if answer := await _recall(runtime, call):  # made while this one waited
                return answer
            with ExitStack() as unless_whole:
                file = unless_whole.enter_context(TemporaryFile())
                await self._pool.answer(request, file, share)
                unless_whole.pop_all()
            return respond(chunks_of(file))


def _suits_worker(request: Request, runtime: Runtime, body_bytes: int) -> bool:
    """Whether a request may go to a worker, which it would reach through the store.

    Texts to judge are never stored. Another service may be calling from the only worker.
    """
    stores_nothing = request.scope["route"].openapi_extra["x-scope"] == "predict"
    stays = stores_nothing or HOP_HEADER in request.headers or body_bytes > light.over
    return bool(runtime.settings.redis_url) and not stays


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
    return record, runtime.catalog.size(record)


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
