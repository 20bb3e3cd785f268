"""How a route starts a job."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, Literal

from fastapi import Depends, Header, Request, Response
from pydantic import BaseModel

from isogloss.client.http import request_id
from isogloss.schemas.operations import Operation
from isogloss.schemas.resources import Origin
from isogloss.store import ids
from isogloss.store.ledger import Queue, Spec
from isogloss_services.kit.http.routing import CurrentRuntime

_SMALL_BYTES = 1 << 20
_NAMED_FILES = 5


@dataclass
class _Submitter:
    runtime: CurrentRuntime
    http: Request
    response: Response
    idempotency_key: Annotated[
        str | None,
        Header(max_length=200, description="Send the same key again to get the same operation."),
    ] = None

    def __call__(
        self,
        task: str,
        request: BaseModel,
        *,
        queue: Queue | Literal["by size"] = "long",
        uploads: Sequence[str | None] = (),
        stored: Mapping[str, Any] | None = None,
    ) -> Operation:
        """Accept the job `SERVICE.MODULE`.

        With the queue "by size", a job is short if it has files and they are small.

        `stored` lists the fields of the request that name stored results, with the schema of each.
        The job gets ids in their place, so that every attempt sees the same versions. If one of
        those or of the `uploads` is missing, the answer is 404 and there is no job.
        """
        fields = request.model_dump(mode="json", exclude_unset=True)
        key = ids.digest(f"0 {self.idempotency_key}") if self.idempotency_key else None
        files, found, sent = list(filter(None, uploads)), [], dict(fields)
        if key is None or not self.runtime.ledger.has_seen(key):
            found = [self.runtime.uploads.get(upload) for upload in files]
            for field, schema in (stored or {}).items():
                resolve = partial(self.runtime.catalog.resolve, schema)
                if isinstance(named := fields.get(field), list):
                    fields[field] = list(map(resolve, named))
                elif named is not None:
                    fields[field] = resolve(named)
        if queue == "by size":
            queue = "short" if 0 < sum(file.size for file in found) <= _SMALL_BYTES else "long"
        names = [file.filename for file in found[:_NAMED_FILES]]
        dispatcher = self.runtime.top.dispatcher
        spec = Spec(
            task=task,
            queue=queue,
            request=fields,
            uploads=files,
            origin=Origin(route=self.http.scope["path"], request=sent, files=names),
            command=dispatcher.command if dispatcher else None,
            request_id=request_id.get(),
            idempotency=key,
            fingerprint=ids.digest(task + request.model_dump_json()),
        )
        identifier = self.runtime.submit(spec).id
        self.response.headers["Location"] = f"/v1/operations/{identifier}"
        return self.runtime.ledger.operation(identifier)


Submit = Annotated[_Submitter, Depends()]
"""Starts a job from a route that answers 202 with an `Operation`."""
