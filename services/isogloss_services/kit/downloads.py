"""Answering with a file to save."""

from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any
from urllib.parse import quote

from fastapi.responses import StreamingResponse

from isogloss.scratch import scratch_folder

_MEDIA_TYPES = {
    "csv": "text/csv",
    "geojson": "application/geo+json",
    "jsonl": "application/jsonl",
    "l04": "text/plain",
    "npz": "application/octet-stream",
    "pdf": "application/pdf",
    "png": "image/png",
    "svg": "image/svg+xml",
    "tsv": "text/tab-separated-values",
    "wav": "audio/wav",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "xml": "application/xml",
    "zip": "application/zip",
}


def file_route(*endings: str) -> dict[str, Any]:
    """The options of a route that answers with a file: `@router.get(path, **file_route("csv"))`."""
    binary = {"schema": {"type": "string", "format": "binary"}}
    # Generators of clients go by the first type that they know, and all know this one for a file.
    content = dict.fromkeys(["application/octet-stream", *map(_MEDIA_TYPES.get, endings)], binary)
    if "geojson" in endings:
        content[_MEDIA_TYPES["geojson"]] = {"schema": {"type": "object"}}
    return {"response_class": StreamingResponse, "responses": {200: {"content": content}}}


def download(filename: str, chunks: Iterator[bytes]) -> StreamingResponse:
    """Answer with these chunks. A failure before the first is reported as a problem."""
    first = next(chunks, b"")
    disposition = f"attachment; filename*=UTF-8''{quote(filename, safe='')}"
    return StreamingResponse(
        chain([first], chunks),
        headers={"Content-Disposition": disposition},
        media_type=_MEDIA_TYPES[_ending(filename)],
    )


def download_written(filename: str, write: Callable[[Path], object]) -> StreamingResponse:
    """Answer with what `write` saves to a path that has the same ending."""

    def chunks() -> Iterator[bytes]:
        with scratch_folder() as scratch:
            path = scratch / f"file.{_ending(filename)}"
            write(path)
            with path.open("rb") as file:
                yield from iter(lambda: file.read(1 << 20), b"")

    return download(filename, chunks())


def _ending(filename: str) -> str:
    return filename.rpartition(".")[2]
