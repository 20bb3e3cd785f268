"""A request as a value, and its answer as a file, so that another process can make it.

The file starts with a line of JSON, which holds the status and the headers. The body follows.
"""

from collections.abc import Iterator
from itertools import chain
from typing import IO

import orjson
from fastapi.responses import StreamingResponse
from pydantic import BaseModel
from starlette.types import ASGIApp, Message

from isogloss_services.kit.kept import Keeping


class Call(BaseModel):
    """A request that has been let in."""

    method: str
    path: str
    query: str
    headers: list[tuple[str, str]]
    keeping: Keeping | None = None
    body: str = ""
    """For a worker, which can be sent nothing else. A helper gets the body as a file."""


async def write_answer(app: ASGIApp, call: Call, body: Iterator[bytes], file: IO[bytes]) -> int:
    """Answer a call into an empty file, and return the status."""
    status = 0

    async def receive() -> Message:
        chunk = next(body, None)
        return {"type": "http.request", "body": chunk or b"", "more_body": chunk is not None}

    async def send(message: Message) -> None:
        nonlocal status
        if message["type"] == "http.response.start":
            status = message["status"]
            headers = [[part.decode("latin-1") for part in pair] for pair in message["headers"]]
            file.write(orjson.dumps([status, headers], option=orjson.OPT_APPEND_NEWLINE))
        file.write(message.get("body", b""))

    scope = {
        "type": "http",
        "asgi": {"version": "3.0", "spec_version": "2.4"},
        "method": call.method,
        "path": call.path,
        "query_string": call.query.encode("latin-1"),
        "headers": [(k.lower().encode("latin-1"), v.encode("latin-1")) for k, v in call.headers],
    }
    await app(scope, receive, send)
    file.flush()
    return status


def read_answer(chunks: Iterator[bytes]) -> tuple[int, dict[str, str], Iterator[bytes]]:
    """The status, headers and body."""
    head, _, start = next(chunks).partition(b"\n")
    status, headers = orjson.loads(head)
    return status, dict(headers), chain([start], chunks)


def respond(chunks: Iterator[bytes]) -> StreamingResponse:
    status, headers, body = read_answer(chunks)
    return StreamingResponse(body, status, headers)


def chunks_of(file: IO[bytes]) -> Iterator[bytes]:
    """A file from its start. It is closed at the end."""
    with file:
        file.seek(0)
        yield from iter(lambda: file.read(1 << 18), b"")
