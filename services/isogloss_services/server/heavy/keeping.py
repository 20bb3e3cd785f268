"""Answers that are kept with their result."""

from contextlib import suppress
from urllib.parse import parse_qsl

from fastapi import Response

from isogloss.schemas.workspaces import HEADER
from isogloss.store.catalog import Record
from isogloss_services.kit.http.answers import Call, respond
from isogloss_services.kit.kept import Keeping
from isogloss_services.kit.runtime import Runtime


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
