"""Answering with a table as a file."""

from collections.abc import Callable
from pathlib import Path

from fastapi.responses import StreamingResponse

from isogloss_services.kit.resources import download, file_route, written

_MEDIA_TYPES = {
    "csv": "text/csv",
    "tsv": "text/tab-separated-values",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "l04": "text/plain",
}

TABLE_ROUTE = file_route(*_MEDIA_TYPES.values())


def table_file(name: str, ending: str, write: Callable[[Path], object]) -> StreamingResponse:
    return download(written(f"table.{ending}", write), f"{name}.{ending}", _MEDIA_TYPES[ending])
