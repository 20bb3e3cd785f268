"""What is worked out from a result and stored beside it, under `kept/ID/`, until either expires."""

from collections.abc import Callable
from contextlib import suppress
from typing import IO, Self, TypeVar

from pydantic import BaseModel

from isogloss.errors import UnavailableError
from isogloss.schemas.resources import Resource
from isogloss.store import ids
from isogloss.store.catalog import Record
from isogloss_services.kit import build
from isogloss_services.kit.runtime import Runtime

_Value = TypeVar("_Value", bound=BaseModel)


class Keeping(BaseModel):
    """Where something is kept, and the result that it goes with."""

    key: str
    record: Record

    @classmethod
    def of(cls, record: Record, *question: object) -> Self:
        digest = ids.digest(repr((build.fingerprint(), record.kind, *question)))
        return cls(key=f"kept/{record.id}/{digest}", record=record)

    def write(self, runtime: Runtime, content: BaseModel | IO[bytes]) -> None:
        if not isinstance(content, BaseModel):
            content.seek(0)
        runtime.store.write(self.key, content)
        if runtime.store.read(f"results/{self.record.kind}/{self.record.id}") is None:
            runtime.store.delete(self.key)  # the result was deleted meanwhile


def kept_value(
    runtime: Runtime,
    schema: type[Resource],
    identifier: str,
    options: BaseModel,
    kind: type[_Value],
    make: Callable[[], _Value],
) -> _Value:
    """What `make` works out from one result with these options, made only once."""
    record = runtime.catalog.find(schema, identifier)
    keeping = Keeping.of(record, kind.__name__, options.model_dump_json())
    if (value := runtime.store.load(keeping.key, kind)) is None:
        value = make()
        with suppress(UnavailableError):  # a store that is full or read-only can still be used
            keeping.write(runtime, value)
    return value
